; RUN: llc -mtriple=aarch64-unknown-linux-gnu -mattr=+sve,+bf16 < %s | FileCheck %s
; FAILS-ON: 18-22 crash: Cannot select: vNbf16,ch = masked_load

; LLVM 22.1.8 crashes: Cannot select: v8bf16,ch = masked_load
; Assembly checks are from LLVM 16.0.6.

define <8 x bfloat> @test(ptr %p, <8 x i1> %mask, <8 x bfloat> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:         // %bb.0:
; CHECK-NEXT:    sub sp, sp, #16
; CHECK-NEXT:    // kill: def $d0 killed $d0 def $q0
; CHECK-NEXT:    umov {{.*}}
; CHECK-NEXT:    umov {{.*}}
; CHECK-NEXT:    umov {{.*}}
; CHECK-NEXT:    umov w11, v0.b[3]
; CHECK-NEXT:    umov w12, v0.b[4]
; CHECK-NEXT:    umov {{.*}}
; CHECK:         and w8, w8, #0x1
; CHECK:         bfi {{.*}}
; CHECK:         bfi {{.*}}
; CHECK:         umov {{.*}}
; CHECK-NEXT:    bfi {{.*}}
; CHECK-NEXT:    and {{.*}}
; CHECK-NEXT:    bfi {{.*}}
; CHECK:         orr {{.*}}
; CHECK-NEXT:    orr {{.*}}
; CHECK-NEXT:    and w8, w9, #0xff
; CHECK-NEXT:    tbnz w9, #0, .LBB0_10
; CHECK-NEXT:    // %bb.1: // %else
; CHECK-NEXT:    tbnz w8, #1, .LBB0_11
; CHECK-NEXT:  .LBB0_2: // %else2
; CHECK-NEXT:    tbnz w8, #2, .LBB0_12
; CHECK-NEXT:  .LBB0_3: // %else5
; CHECK-NEXT:    tbnz w8, #3, .LBB0_13
; CHECK-NEXT:  .LBB0_4: // %else8
; CHECK-NEXT:    tbnz w8, #4, .LBB0_14
; CHECK-NEXT:  .LBB0_5: // %else11
; CHECK-NEXT:    tbnz w8, #5, .LBB0_15
; CHECK-NEXT:  .LBB0_6: // %else14
; CHECK-NEXT:    tbnz w8, #6, .LBB0_16
; CHECK-NEXT:  .LBB0_7: // %else17
; CHECK-NEXT:    tbz w8, #7, .LBB0_9
; CHECK-NEXT:  .LBB0_8: // %cond.load19
; CHECK-NEXT:    add x8, x0, #14
; CHECK-NEXT:    ld1 { v1.h }[7], [x8]
; CHECK-NEXT:  .LBB0_9: // %else20
; CHECK-NEXT:    mov v0.16b, v1.16b
; CHECK-NEXT:    add sp, sp, #16
; CHECK-NEXT:    ret
; CHECK-NEXT:  .LBB0_10: // %cond.load
; CHECK-NEXT:    ld1 { v1.h }[0], [x0]
; CHECK-NEXT:    tbz w8, #1, .LBB0_2
; CHECK-NEXT:  .LBB0_11: // %cond.load1
; CHECK-NEXT:    add x9, x0, #2
; CHECK-NEXT:    ld1 { v1.h }[1], [x9]
; CHECK-NEXT:    tbz w8, #2, .LBB0_3
; CHECK-NEXT:  .LBB0_12: // %cond.load4
; CHECK-NEXT:    add x9, x0, #4
; CHECK-NEXT:    ld1 { v1.h }[2], [x9]
; CHECK-NEXT:    tbz w8, #3, .LBB0_4
; CHECK-NEXT:  .LBB0_13: // %cond.load7
; CHECK-NEXT:    add x9, x0, #6
; CHECK-NEXT:    ld1 { v1.h }[3], [x9]
; CHECK-NEXT:    tbz w8, #4, .LBB0_5
; CHECK-NEXT:  .LBB0_14: // %cond.load10
; CHECK-NEXT:    add x9, x0, #8
; CHECK-NEXT:    ld1 { v1.h }[4], [x9]
; CHECK-NEXT:    tbz w8, #5, .LBB0_6
; CHECK-NEXT:  .LBB0_15: // %cond.load13
; CHECK-NEXT:    add x9, x0, #10
; CHECK-NEXT:    ld1 { v1.h }[5], [x9]
; CHECK-NEXT:    tbz w8, #6, .LBB0_7
; CHECK-NEXT:  .LBB0_16: // %cond.load16
; CHECK-NEXT:    add x9, x0, #12
; CHECK-NEXT:    ld1 { v1.h }[6], [x9]
; CHECK-NEXT:    tbnz w8, #7, .LBB0_8
; CHECK-NEXT:    b .LBB0_9
  %load = call <8 x bfloat> @llvm.masked.load.v8bf16.p0(ptr %p, i32 1, <8 x i1> %mask, <8 x bfloat> %a)
  ret <8 x bfloat> %load
}

declare <8 x bfloat> @llvm.masked.load.v8bf16.p0(ptr, i32, <8 x i1>, <8 x bfloat>)
