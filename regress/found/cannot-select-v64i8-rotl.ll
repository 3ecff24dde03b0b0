; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f,+xop < %s -o /dev/null
; FAILS-ON: 15+ crash: Cannot select: vNi8 = rotl

; LLVM 22.1.8 crashes: Cannot select: v64i8 = rotl

define <64 x i8> @test(<64 x i8> %a0, <64 x i8> %a1) nounwind {
  %fshr = call <64 x i8> @llvm.fshr.v64i8(<64 x i8> %a0, <64 x i8> %a0, <64 x i8> %a1)
  ret <64 x i8> %fshr
}

declare <64 x i8> @llvm.fshr.v64i8(<64 x i8>, <64 x i8>, <64 x i8>)
