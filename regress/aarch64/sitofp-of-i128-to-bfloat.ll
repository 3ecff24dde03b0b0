; RUN: llc -mtriple=aarch64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-20 crash: Unsupported library call operation
; FAILS-ON: 21+ crash: unsupported library call operation

; LLVM 22.1.8 crashes: unsupported library call operation

define bfloat @test(i128 %a) nounwind {
  %sitofp = sitofp i128 %a to bfloat
  ret bfloat %sitofp
}
