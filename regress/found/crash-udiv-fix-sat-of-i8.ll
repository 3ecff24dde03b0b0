; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Do not know how to widen the result of this operator

; LLVM 22.1.8 crashes: Do not know how to widen the result of this operator, on udiv.fix.sat of i8

define <3 x i8> @test(<3 x i8> %a) nounwind {
  %sat = call <3 x i8> @llvm.udiv.fix.sat.v3i8(<3 x i8> %a, <3 x i8> %a, i32 1)
  ret <3 x i8> %sat
}

declare <3 x i8> @llvm.udiv.fix.sat.v3i8(<3 x i8>, <3 x i8>, i32)
