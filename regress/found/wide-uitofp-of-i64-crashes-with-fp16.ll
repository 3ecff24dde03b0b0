; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s | FileCheck %s
; FAILS-ON: 21+ crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGSEGV in X86 DAG->DAG Instruction Selection, on shufflevector of double, uitofp of i64 to double
; Assembly checks are from LLVM 20.1.8.

define void @test(<8 x double> %a0, <8 x i64> %a1, ptr %p) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vcvtuqq2pd %zmm1, %zmm1
; CHECK-NEXT:    vmovaps %zmm0, (%rdi)
; CHECK-NEXT:    vmovaps %zmm1, 64(%rdi)
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retq
  %uitofp = uitofp <8 x i64> %a1 to <8 x double>
  %shuffle = shufflevector <8 x double> %a0, <8 x double> %uitofp, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  store <16 x double> %shuffle, ptr %p, align 128
  ret void
}
