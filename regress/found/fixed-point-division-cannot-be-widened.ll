; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Do not know how to widen the result of this operator

; LLVM 22.1.8 crashes: Do not know how to widen the result of this operator, on sdiv.fix of i8

define <2 x i8> @test(<2 x i8> %a0, <2 x i8> %a1) nounwind {
  %fix = call <2 x i8> @llvm.sdiv.fix.v2i8(<2 x i8> %a0, <2 x i8> %a1, i32 0)
  ret <2 x i8> %fix
}

declare <2 x i8> @llvm.sdiv.fix.v2i8(<2 x i8>, <2 x i8>, i32)
