; RUN: llc -mtriple=x86_64-unknown-linux-gnu -verify-machineinstrs < %s -o /dev/null
; FAILS-ON: 15+ bad-machine-code: Bad machine code: Using an undefined physical register after x86-fp-stackifier

; LLVM 22.1.8 fails the machine verifier: Bad machine code: Using an undefined physical register (ARITH_FENCE), on arithmetic.fence of x86_fp80

define x86_fp80 @test(x86_fp80 %a) nounwind {
  %fence = call x86_fp80 @llvm.arithmetic.fence.f80(x86_fp80 %a)
  ret x86_fp80 %fence
}

declare x86_fp80 @llvm.arithmetic.fence.f80(x86_fp80)
