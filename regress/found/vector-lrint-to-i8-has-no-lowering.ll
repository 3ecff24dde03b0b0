; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512dq < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17
; FAILS-ON: 18 crash: Cannot select: i8 = lrint
; FAILS-ON: 19+ crash: Cannot select: vNi8 = lrint

; LLVM 22.1.8 crashes: Cannot select: v16i8 = lrint

define <16 x i8> @test(<16 x float> %a) nounwind {
  %lrint = call <16 x i8> @llvm.lrint.v16i8.v16f32(<16 x float> %a)
  ret <16 x i8> %lrint
}

declare <16 x i8> @llvm.lrint.v16i8.v16f32(<16 x float>)
