; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-18 crash: Cannot select: f128 = fmaximum
; FAILS-ON: 19-22 crash: Cannot select: i8 = setcc

; LLVM 22.1.8 crashes: Cannot select: i8 = setcc

define fp128 @test(fp128 %a0, fp128 %a1) nounwind {
  %maximum = call fp128 @llvm.maximum.f128(fp128 %a0, fp128 %a1)
  ret fp128 %maximum
}

declare fp128 @llvm.maximum.f128(fp128, fp128)
