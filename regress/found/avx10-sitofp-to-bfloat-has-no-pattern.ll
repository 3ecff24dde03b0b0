; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20-22 crash: Cannot select: vNbf16 = sint_to_fp

; LLVM 22.1.8 crashes: Cannot select: v8bf16 = sint_to_fp

define <2 x bfloat> @test(<2 x i8> %a) nounwind {
  %sitofp = sitofp <2 x i8> %a to <2 x bfloat>
  ret <2 x bfloat> %sitofp
}
