; RUN: llc -mtriple=aarch64-unknown-linux-gnu -mattr=+sve < %s | FileCheck %s
; FAILS-ON: 15-18 crash: Cannot select: i32 = setcc
; FAILS-ON: 21-22 crash: Cannot select: nxvNi16 = insert_subvector

; LLVM 22.1.8 crashes: Cannot select: nxv8i16 = insert_subvector
; Assembly checks are from LLVM 19.1.7.

define <16 x i1> @test(<16 x bfloat> %a0, <16 x bfloat> %a1) #0 {
; CHECK-LABEL: test:
; CHECK:         // %bb.0:
; CHECK-NEXT:    mov h4, v2.h[1]
; CHECK-NEXT:    mov h5, v0.h[1]
; CHECK-NEXT:    fmov w10, s2
; CHECK-NEXT:    fmov w8, s4
; CHECK-NEXT:    fmov w9, s5
; CHECK-NEXT:    mov h4, v2.h[2]
; CHECK-NEXT:    mov h5, v0.h[2]
; CHECK-NEXT:    lsl w8, w8, #16
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    fmov s6, w8
; CHECK-NEXT:    fmov w8, s0
; CHECK-NEXT:    fmov s7, w9
; CHECK-NEXT:    lsl w9, w10, #16
; CHECK-NEXT:    lsl w8, w8, #16
; CHECK-NEXT:    fcmp s7, s6
; CHECK-NEXT:    fmov s16, w9
; CHECK-NEXT:    fmov w9, s5
; CHECK-NEXT:    mov h6, v2.h[3]
; CHECK-NEXT:    mov h7, v0.h[3]
; CHECK-NEXT:    fmov s17, w8
; CHECK-NEXT:    fmov w8, s4
; CHECK-NEXT:    mov h5, v2.h[4]
; CHECK-NEXT:    csetm w10, eq
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    fcmp s17, s16
; CHECK-NEXT:    lsl w8, w8, #16
; CHECK-NEXT:    mov h16, v0.h[4]
; CHECK-NEXT:    fmov s18, w9
; CHECK-NEXT:    fmov w9, s6
; CHECK-NEXT:    mov h6, v2.h[5]
; CHECK-NEXT:    fmov s17, w8
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    fmov s4, w8
; CHECK-NEXT:    fmov w8, s7
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    fcmp s18, s17
; CHECK-NEXT:    mov h7, v0.h[5]
; CHECK-NEXT:    lsl w8, w8, #16
; CHECK-NEXT:    mov v4.b[1], w10
; CHECK-NEXT:    fmov w10, s5
; CHECK-NEXT:    fmov s5, w9
; CHECK-NEXT:    fmov w9, s16
; CHECK-NEXT:    fmov s16, w8
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    lsl w10, w10, #16
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    mov v4.b[2], w8
; CHECK-NEXT:    fcmp s16, s5
; CHECK-NEXT:    mov h5, v2.h[6]
; CHECK-NEXT:    fmov s17, w10
; CHECK-NEXT:    fmov s18, w9
; CHECK-NEXT:    fmov w9, s6
; CHECK-NEXT:    fmov w10, s7
; CHECK-NEXT:    mov h16, v0.h[6]
; CHECK-NEXT:    mov h2, v2.h[7]
; CHECK-NEXT:    mov h0, v0.h[7]
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    mov v4.b[3], w8
; CHECK-NEXT:    lsl w8, w10, #16
; CHECK-NEXT:    fcmp s18, s17
; CHECK-NEXT:    fmov w10, s5
; CHECK-NEXT:    fmov s5, w9
; CHECK-NEXT:    fmov w9, s16
; CHECK-NEXT:    fmov s6, w8
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    lsl w10, w10, #16
; CHECK-NEXT:    fcmp s6, s5
; CHECK-NEXT:    mov v4.b[4], w8
; CHECK-NEXT:    lsl w8, w9, #16
; CHECK-NEXT:    fmov w9, s2
; CHECK-NEXT:    fmov s2, w10
; CHECK-NEXT:    fmov w10, s0
; CHECK-NEXT:    fmov s0, w8
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    mov v4.b[5], w8
; CHECK-NEXT:    lsl w8, w10, #16
; CHECK-NEXT:    fcmp s0, s2
; CHECK-NEXT:    fmov w10, s3
; CHECK-NEXT:    mov h0, v3.h[1]
; CHECK-NEXT:    mov h2, v1.h[1]
; CHECK-NEXT:    fmov s5, w9
; CHECK-NEXT:    fmov s6, w8
; CHECK-NEXT:    fmov w9, s1
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    lsl w10, w10, #16
; CHECK-NEXT:    fcmp s6, s5
; CHECK-NEXT:    mov v4.b[6], w8
; CHECK-NEXT:    mov h6, v1.h[2]
; CHECK-NEXT:    lsl w8, w9, #16
; CHECK-NEXT:    fmov s7, w10
; CHECK-NEXT:    fmov w9, s0
; CHECK-NEXT:    fmov w10, s2
; CHECK-NEXT:    mov h5, v3.h[2]
; CHECK-NEXT:    mov h2, v1.h[3]
; CHECK-NEXT:    fmov s0, w8
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    mov v4.b[7], w8
; CHECK-NEXT:    lsl w8, w9, #16
; CHECK-NEXT:    lsl w9, w10, #16
; CHECK-NEXT:    fcmp s0, s7
; CHECK-NEXT:    fmov w10, s5
; CHECK-NEXT:    mov h0, v3.h[3]
; CHECK-NEXT:    fmov s7, w9
; CHECK-NEXT:    fmov w9, s6
; CHECK-NEXT:    fmov s5, w8
; CHECK-NEXT:    mov h6, v1.h[4]
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    mov v4.b[8], w8
; CHECK-NEXT:    lsl w8, w10, #16
; CHECK-NEXT:    fcmp s7, s5
; CHECK-NEXT:    mov h5, v3.h[4]
; CHECK-NEXT:    fmov w10, s0
; CHECK-NEXT:    fmov s7, w9
; CHECK-NEXT:    fmov w9, s2
; CHECK-NEXT:    fmov s0, w8
; CHECK-NEXT:    mov h2, v1.h[5]
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    fcmp s7, s0
; CHECK-NEXT:    mov v4.b[9], w8
; CHECK-NEXT:    lsl w8, w10, #16
; CHECK-NEXT:    fmov w10, s5
; CHECK-NEXT:    mov h0, v3.h[5]
; CHECK-NEXT:    fmov s7, w9
; CHECK-NEXT:    fmov w9, s6
; CHECK-NEXT:    fmov s5, w8
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    mov v4.b[10], w8
; CHECK-NEXT:    lsl w8, w10, #16
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    fmov w10, s0
; CHECK-NEXT:    fcmp s7, s5
; CHECK-NEXT:    fmov s0, w8
; CHECK-NEXT:    mov h5, v3.h[6]
; CHECK-NEXT:    fmov s6, w9
; CHECK-NEXT:    fmov w9, s2
; CHECK-NEXT:    mov h3, v3.h[7]
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    fcmp s6, s0
; CHECK-NEXT:    mov v4.b[11], w8
; CHECK-NEXT:    mov h0, v1.h[6]
; CHECK-NEXT:    lsl w8, w10, #16
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    mov h1, v1.h[7]
; CHECK-NEXT:    fmov s2, w8
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    fmov s6, w9
; CHECK-NEXT:    mov v4.b[12], w8
; CHECK-NEXT:    fmov w8, s5
; CHECK-NEXT:    fmov w9, s0
; CHECK-NEXT:    fcmp s6, s2
; CHECK-NEXT:    lsl w8, w8, #16
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    fmov s0, w8
; CHECK-NEXT:    fmov s2, w9
; CHECK-NEXT:    fmov w8, s3
; CHECK-NEXT:    fmov w9, s1
; CHECK-NEXT:    csetm w10, eq
; CHECK-NEXT:    mov v4.b[13], w10
; CHECK-NEXT:    lsl w8, w8, #16
; CHECK-NEXT:    fcmp s2, s0
; CHECK-NEXT:    lsl w9, w9, #16
; CHECK-NEXT:    fmov s0, w8
; CHECK-NEXT:    fmov s1, w9
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    mov v4.b[14], w8
; CHECK-NEXT:    fcmp s1, s0
; CHECK-NEXT:    csetm w8, eq
; CHECK-NEXT:    mov v4.b[15], w8
; CHECK-NEXT:    uunpklo z0.h, z4.b
; CHECK-NEXT:    lsl z0.h, z0.h, #15
; CHECK-NEXT:    asr z0.h, z0.h, #15
; CHECK-NEXT:    uzp1 z0.b, z0.b, z0.b
; CHECK-NEXT:    // kill: def $q0 killed $q0 killed $z0
; CHECK-NEXT:    ret
  %cmp = fcmp oeq <16 x bfloat> %a0, %a1
  ret <16 x i1> %cmp
}

attributes #0 = { vscale_range(4,16) }
