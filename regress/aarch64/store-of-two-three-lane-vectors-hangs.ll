; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s | FileCheck %s
; FAILS-ON: 18+ hang: hang

; LLVM 22.1.8 hangs: The compiler does not finish, on shufflevector of <6 x i32>
; Assembly checks are from LLVM 16.0.6.

define void @test(ptr %p0, <3 x i32> %a, ptr %p1) nounwind {
; CHECK-LABEL: test:
; CHECK:         // %bb.0:
; CHECK-NEXT:    mov v1.16b, v0.16b
; CHECK-NEXT:    fmov s0, s1
; CHECK-NEXT:    mov s6, v1.s[1]
; CHECK-NEXT:    mov s5, v1.s[2]
; CHECK-NEXT:    mov s1, v1.s[3]
; CHECK-NEXT:    ldr s4, [x0]
; CHECK-NEXT:    ldr s2, [x0, #4]
; CHECK-NEXT:    ldr s3, [x0, #8]
; CHECK-NEXT:    // implicit-def: $q1
; CHECK-NEXT:    fmov s1, s0
; CHECK-NEXT:    // implicit-def: $q0
; CHECK-NEXT:    fmov s0, s6
; CHECK-NEXT:    mov v1.s[1], v0.s[0]
; CHECK-NEXT:    // implicit-def: $q0
; CHECK-NEXT:    fmov s0, s5
; CHECK-NEXT:    mov v1.s[2], v0.s[0]
; CHECK-NEXT:    // implicit-def: $q0
; CHECK-NEXT:    fmov s0, s4
; CHECK-NEXT:    mov v1.s[3], v0.s[0]
; CHECK-NEXT:    // implicit-def: $q0
; CHECK-NEXT:    fmov s0, s2
; CHECK-NEXT:    // implicit-def: $q2
; CHECK-NEXT:    fmov s2, s3
; CHECK-NEXT:    mov v0.s[1], v2.s[0]
; CHECK-NEXT:    // kill: def $d0 killed $d0 killed $q0
; CHECK-NEXT:    str q1, [x1]
; CHECK-NEXT:    str d0, [x1, #16]
; CHECK-NEXT:    ret
  %load = load <3 x i32>, ptr %p0, align 16
  %shuffle = shufflevector <3 x i32> %a, <3 x i32> %load, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
  store <6 x i32> %shuffle, ptr %p1, align 32
  ret void
}
