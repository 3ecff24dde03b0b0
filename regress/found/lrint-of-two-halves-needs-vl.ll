; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17
; FAILS-ON: 18-20 crash: Cannot select: i32 = lrint
; FAILS-ON: 21+ crash: Cannot select: vNi32 = X86ISD::CVTP2SI

; LLVM 24.0.0 crashes: Cannot select: v4i32 = X86ISD::CVTP2SI

define <2 x i32> @test(<2 x half> %a) nounwind {
  %lrint = call <2 x i32> @llvm.lrint.v2i32.v2f16(<2 x half> %a)
  ret <2 x i32> %lrint
}

declare <2 x i32> @llvm.lrint.v2i32.v2f16(<2 x half>)
