; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19
; FAILS-ON: 20-22 crash: Cannot emit physreg copy instruction

; LLVM 22.1.8 crashes: Cannot emit physreg copy instruction

define i8 @test(<8 x i8> %a0, <8 x i1> %mask, i8 %a1) nounwind {
  %active = call i8 @llvm.experimental.vector.extract.last.active.v8i8(<8 x i8> %a0, <8 x i1> %mask, i8 %a1)
  ret i8 %active
}

declare i8 @llvm.experimental.vector.extract.last.active.v8i8(<8 x i8>, <8 x i1>, i8)
