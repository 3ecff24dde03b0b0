; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Do not know how to soft promote this operator's operand

; LLVM 22.1.8 crashes: Do not know how to soft promote this operator's operand, on constrained.fcmp half to i1

define i1 @test(half %a0, half %a1) #0 {
  %fcmp = call i1 @llvm.experimental.constrained.fcmp.f16(half %a0, half %a1, metadata !"ueq", metadata !"fpexcept.strict") #0
  ret i1 %fcmp
}

declare i1 @llvm.experimental.constrained.fcmp.f16(half, half, metadata, metadata)

attributes #0 = { strictfp }
