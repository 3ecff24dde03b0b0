; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16 < %s -o /dev/null
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 17-23 crash: Cannot select: vNbf16,ch = masked_load

; LLVM 22.1.8 crashes: Cannot select: v8bf16,ch = masked_load

define <2 x bfloat> @test(ptr %p, <2 x i1> %mask, <2 x bfloat> %a) nounwind {
  %load = call <2 x bfloat> @llvm.masked.load.v2bf16.p0(ptr %p, i32 1, <2 x i1> %mask, <2 x bfloat> %a)
  ret <2 x bfloat> %load
}

declare <2 x bfloat> @llvm.masked.load.v2bf16.p0(ptr, i32, <2 x i1>, <2 x bfloat>)
