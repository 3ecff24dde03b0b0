; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-18 crash: Cannot select: f80 = fminimum
; FAILS-ON: 19-22 crash: Cannot select: i32 = X86ISD::FCMP

; LLVM 22.1.8 crashes: Cannot select: i32 = X86ISD::FCMP

define x86_fp80 @test(x86_fp80 %a0, x86_fp80 %a1) nounwind {
  %minimum = call x86_fp80 @llvm.minimum.f80(x86_fp80 %a0, x86_fp80 %a1)
  ret x86_fp80 %minimum
}

declare x86_fp80 @llvm.minimum.f80(x86_fp80, x86_fp80)
