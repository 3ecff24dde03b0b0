; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20-22 crash: Cannot select: vNbf16 = X86ISD::FMIN

; LLVM 22.1.8 crashes: Cannot select: v8bf16 = X86ISD::FMIN

define <2 x bfloat> @test(<2 x bfloat> %a0, <2 x bfloat> %a1) nounwind {
  %minnum = call <2 x bfloat> @llvm.minnum.v2bf16(<2 x bfloat> %a0, <2 x bfloat> %a1)
  ret <2 x bfloat> %minnum
}

declare <2 x bfloat> @llvm.minnum.v2bf16(<2 x bfloat>, <2 x bfloat>)
