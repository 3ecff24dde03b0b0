; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19
; FAILS-ON: 20-22 crash: Do not know how to split this operator's operand

; LLVM 22.1.8 crashes: Do not know how to split this operator's operand, on vector.extract.last.active of i8

define i8 @test(<32 x i8> %a0, <32 x i1> %mask, i8 %a1) nounwind {
  %active = call i8 @llvm.experimental.vector.extract.last.active.v32i8(<32 x i8> %a0, <32 x i1> %mask, i8 %a1)
  ret i8 %active
}

declare i8 @llvm.experimental.vector.extract.last.active.v32i8(<32 x i8>, <32 x i1>, i8)
