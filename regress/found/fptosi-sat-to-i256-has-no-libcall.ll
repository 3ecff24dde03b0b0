; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15-20 crash: Unsupported library call operation
; FAILS-ON: 21-22 crash: unsupported library call operation

; LLVM 22.1.8 crashes: unsupported library call operation

define <1 x i256> @test(<1 x float> %a) nounwind {
  %sat = call <1 x i256> @llvm.fptosi.sat.v1i256.v1f32(<1 x float> %a)
  ret <1 x i256> %sat
}

declare <1 x i256> @llvm.fptosi.sat.v1i256.v1f32(<1 x float>)
