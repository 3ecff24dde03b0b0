; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20-22 crash: Cannot select: vNi32 = fp_to_uint_sat

; LLVM 22.1.8 crashes: Cannot select: v4i32 = fp_to_uint_sat

define <4 x i2> @test(<4 x float> %a) nounwind {
  %sat = call <4 x i2> @llvm.fptoui.sat.v4i2.v4f32(<4 x float> %a)
  ret <4 x i2> %sat
}

declare <4 x i2> @llvm.fptoui.sat.v4i2.v4f32(<4 x float>)
