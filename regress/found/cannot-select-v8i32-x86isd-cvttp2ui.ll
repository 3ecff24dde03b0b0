; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20+ crash: Cannot select: vNi32 = X86ISD::CVTTP2UI

; LLVM 22.1.8 crashes: Cannot select: v8i32 = X86ISD::CVTTP2UI

define <8 x i16> @test(<8 x bfloat> %a) nounwind {
  %fptoui = fptoui <8 x bfloat> %a to <8 x i16>
  ret <8 x i16> %fptoui
}
