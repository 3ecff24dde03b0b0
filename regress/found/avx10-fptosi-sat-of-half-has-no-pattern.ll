; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20+ crash: Cannot select: vNi32 = fp_to_sint_sat

; LLVM 22.1.8 crashes: Cannot select: v8i32 = fp_to_sint_sat

define <4 x i32> @test(<4 x half> %a) nounwind {
  %sat = call <4 x i32> @llvm.fptosi.sat.v4i32.v4f16(<4 x half> %a)
  ret <4 x i32> %sat
}

declare <4 x i32> @llvm.fptosi.sat.v4i32.v4f16(<4 x half>)
