; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bw,+avx512vl < %s -o /dev/null
; FAILS-ON: 15+ crash: Cannot select: vNi1 = truncate

; LLVM 22.1.8 crashes: Cannot select: v64i1 = truncate

define <64 x i1> @test(<64 x i1> %mask, i1 %cond, i8 %a) #0 {
  %ins = insertelement <64 x i1> %mask, i1 %cond, i8 %a
  ret <64 x i1> %ins
}

attributes #0 = { "min-legal-vector-width"="256" "prefer-vector-width"="128" }
