; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s -o /dev/null
; FAILS-ON: 15+ crash: Cannot select: vNi1 = bitcast

; LLVM 22.1.8 crashes: Cannot select: v16i1 = bitcast

define <16 x i1> @test(half %a) nounwind {
  %cast = bitcast half %a to <16 x i1>
  ret <16 x i1> %cast
}
