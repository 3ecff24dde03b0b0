; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bw,+mmx < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19
; FAILS-ON: 20+ crash: Cannot select: x86mmx = bitcast

; LLVM 22.1.8 crashes: Cannot select: x86mmx = bitcast

define <1 x i64> @test(<64 x i1> %mask, <1 x i64> %a) nounwind {
  %cast = bitcast <64 x i1> %mask to <1 x i64>
  %punpckhdq = call <1 x i64> @llvm.x86.mmx.punpckhdq(<1 x i64> %cast, <1 x i64> %a)
  ret <1 x i64> %punpckhdq
}

declare <1 x i64> @llvm.x86.mmx.punpckhdq(<1 x i64>, <1 x i64>)
