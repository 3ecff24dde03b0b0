; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bw,+avx512vl -verify-machineinstrs < %s | FileCheck %s
; FAILS-ON: 22 bad-machine-code: Bad machine code: Using an undefined physical register after compress-evex

; LLVM 22.1.8 fails the machine verifier: Bad machine code: Using an undefined physical register (VPCMPGTBrr), on and of i2
; Assembly checks are from LLVM 21.1.8.

define void @test(<2 x i8> %a0, i2 %a1, ptr %p0, ptr %p1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    vpsllw $7, %xmm0, %xmm0
; CHECK-NEXT:    vpmovb2m %xmm0, %k0
; CHECK-NEXT:    kmovd %k0, %eax
; CHECK-NEXT:    andb %dil, %al
; CHECK:         vpxor %xmm1, %xmm1, %xmm1
; CHECK-NEXT:    vpcmpgtb %xmm0, %xmm1, %xmm0
; CHECK-NEXT:    vpextrw $0, %xmm0, (%rsi)
; CHECK-NEXT:    andb $3, %al
; CHECK-NEXT:    movb %al, (%rdx)
; CHECK-NEXT:    retq
  %trunc = trunc <2 x i8> %a0 to <2 x i1>
  %cast0 = bitcast <2 x i1> %trunc to i2
  %and = and i2 %cast0, %a1
  %cast1 = bitcast i2 %and to <2 x i1>
  %sext = sext <2 x i1> %trunc to <2 x i8>
  store <2 x i8> %sext, ptr %p0, align 2
  store <2 x i1> %cast1, ptr %p1, align 1
  ret void
}
