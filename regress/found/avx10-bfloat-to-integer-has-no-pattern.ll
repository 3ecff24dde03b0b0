; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20-22 crash: Cannot select: vNi32 = X86ISD::CVTTP2SI

; LLVM 22.1.8 crashes: Cannot select: v8i32 = X86ISD::CVTTP2SI

define <3 x i8> @test(<3 x bfloat> %a) nounwind {
  %fptosi = fptosi <3 x bfloat> %a to <3 x i8>
  ret <3 x i8> %fptosi
}
