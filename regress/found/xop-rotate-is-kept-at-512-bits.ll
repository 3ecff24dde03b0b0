; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f,+xop < %s -o /dev/null
; FAILS-ON: 15-22 crash: Cannot select: vNi16 = rotl
; FAILS-ON: 23+ hang: hang

; LLVM 22.1.8 crashes: Cannot select: v32i16 = rotl

define <32 x i16> @test(<32 x i16> %a0, <32 x i16> %a1) nounwind {
  %fshr = call <32 x i16> @llvm.fshr.v32i16(<32 x i16> %a0, <32 x i16> %a0, <32 x i16> %a1)
  ret <32 x i16> %fshr
}

declare <32 x i16> @llvm.fshr.v32i16(<32 x i16>, <32 x i16>, <32 x i16>)
