; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16 < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Cannot select: vNbf16 = X86ISD::BLENDV

; LLVM 22.1.8 crashes: Cannot select: v8bf16 = X86ISD::BLENDV

define <4 x bfloat> @test(<4 x bfloat> %a0, <4 x bfloat> %a1, <4 x i32> %a2, <4 x i32> %a3) nounwind {
  %cmp = icmp eq <4 x i32> %a2, %a3
  %sel = select <4 x i1> %cmp, <4 x bfloat> %a0, <4 x bfloat> %a1
  ret <4 x bfloat> %sel
}
