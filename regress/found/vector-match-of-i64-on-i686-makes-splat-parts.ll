; RUN: llc -mtriple=i686-unknown-linux-gnu -mattr=+sse2 < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19
; FAILS-ON: 20+ crash: Cannot select: vNi64 = splat_vector_parts

; LLVM 22.1.8 crashes: Cannot select: v2i64 = splat_vector_parts

define <2 x i1> @test(<2 x i64> %a0, <1 x i64> %a1, <2 x i1> %mask) nounwind {
  %match = call <2 x i1> @llvm.experimental.vector.match.v2i64.v1i64(<2 x i64> %a0, <1 x i64> %a1, <2 x i1> %mask)
  ret <2 x i1> %match
}

declare <2 x i1> @llvm.experimental.vector.match.v2i64.v1i64(<2 x i64>, <1 x i64>, <2 x i1>)
