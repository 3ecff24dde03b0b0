; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512fp16 < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 19+ crash: Cannot select: f16 = Constant

; LLVM 22.1.8 crashes: Cannot select: f16 = Constant

define <2 x half> @test(<2 x half> %a, <2 x i1> %mask) nounwind {
  %compress = call <2 x half> @llvm.experimental.vector.compress.v2f16(<2 x half> %a, <2 x i1> %mask, <2 x half> zeroinitializer)
  ret <2 x half> %compress
}

declare <2 x half> @llvm.experimental.vector.compress.v2f16(<2 x half>, <2 x i1>, <2 x half>)
