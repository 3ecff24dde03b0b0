; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20+ crash: Cannot select: vNbf16,ch = strict_uint_to_fp

; LLVM 22.1.8 crashes: Cannot select: v8bf16,ch = strict_uint_to_fp

define <8 x bfloat> @test(<8 x i32> %a) nounwind strictfp {
  %uitofp = call <8 x bfloat> @llvm.experimental.constrained.uitofp.v8bf16.v8i32(<8 x i32> %a, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret <8 x bfloat> %uitofp
}

declare <8 x bfloat> @llvm.experimental.constrained.uitofp.v8bf16.v8i32(<8 x i32>, metadata, metadata)
