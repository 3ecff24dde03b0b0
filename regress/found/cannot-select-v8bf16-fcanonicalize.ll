; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16 < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17+ crash: Cannot select: vNbf16 = fcanonicalize

; LLVM 22.1.8 crashes: Cannot select: v8bf16 = fcanonicalize

define <2 x bfloat> @test(<2 x bfloat> %a) nounwind {
  %canonicalize = call <2 x bfloat> @llvm.canonicalize.v2bf16(<2 x bfloat> %a)
  ret <2 x bfloat> %canonicalize
}

declare <2 x bfloat> @llvm.canonicalize.v2bf16(<2 x bfloat>)
