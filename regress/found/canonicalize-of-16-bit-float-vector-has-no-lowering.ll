; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+f16c < %s -o /dev/null
; FAILS-ON: 15-23 crash: Cannot select: vNf16 = fcanonicalize

; LLVM 22.1.8 crashes: Cannot select: v8f16 = fcanonicalize

define <2 x half> @test(<2 x half> %a) nounwind {
  %canonicalize = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %a)
  ret <2 x half> %canonicalize
}

declare <2 x half> @llvm.canonicalize.v2f16(<2 x half>)
