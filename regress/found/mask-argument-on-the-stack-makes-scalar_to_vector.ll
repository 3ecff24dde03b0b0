; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s -o /dev/null
; FAILS-ON: 15+ crash: Cannot select: vNi1 = scalar_to_vector

; LLVM 22.1.8 crashes: Cannot select: v8i1 = scalar_to_vector

define intel_ocl_bicc void @test(<8 x i16> %a0, <4 x i16> %a1, <8 x i16> %a2, <8 x i1> %mask0, <4 x i1> %mask1, <4 x i16> %a3, <8 x i16> %a4, <8 x half> %a5, <8 x i1> %mask2, <8 x i1> %mask3, ptr %p) nounwind {
  store <8 x i1> %mask3, ptr %p, align 1
  ret void
}
