; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512vl,+avxneconvert < %s -o /dev/null
; FAILS-ON: 16+ crash: Cannot select: vNbf16,ch = X86ISD::SUBV_BROADCAST_LOAD

; LLVM 22.1.8 crashes: Cannot select: v16bf16,ch = X86ISD::SUBV_BROADCAST_LOAD

define <8 x i128> @test(ptr %p) nounwind {
  %load = load <8 x bfloat>, ptr %p, align 16
  %cast = bitcast <8 x bfloat> %load to i128
  %ins = insertelement <8 x i128> poison, i128 %cast, i64 0
  ret <8 x i128> %ins
}
