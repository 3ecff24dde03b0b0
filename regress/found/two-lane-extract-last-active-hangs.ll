; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+sse4.1 < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19
; FAILS-ON: 20-22 hang: hang

; LLVM 22.1.8 hangs: The compiler does not finish, on vector.extract.last.active of i8

define i8 @test(<2 x i8> %a0, <2 x i1> %mask, i8 %a1) nounwind {
  %active = call i8 @llvm.experimental.vector.extract.last.active.v2i8(<2 x i8> %a0, <2 x i1> %mask, i8 %a1)
  ret i8 %active
}

declare i8 @llvm.experimental.vector.extract.last.active.v2i8(<2 x i8>, <2 x i1>, i8)
