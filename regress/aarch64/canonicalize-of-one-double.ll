; RUN: llc -mtriple=aarch64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-22 crash: Cannot select: vNf64 = fcanonicalize

; LLVM 22.1.8 crashes: Cannot select: v1f64 = fcanonicalize

define <1 x double> @test(<1 x double> %a) nounwind {
  %canonicalize = call <1 x double> @llvm.canonicalize.v1f64(<1 x double> %a)
  ret <1 x double> %canonicalize
}

declare <1 x double> @llvm.canonicalize.v1f64(<1 x double>)
