; RUN: llc -mtriple=riscv64-unknown-linux-gnu -mattr=+zfbfmin < %s -o /dev/null
; UNSUPPORTED: llvm-24
; FAILS-ON: 19 crash: Cannot select: i16 = shl
; FAILS-ON: 20+ crash: Cannot select: bf16 = bitcast

; LLVM 22.1.8 crashes: Cannot select: bf16 = bitcast

define bfloat @test(bfloat %a0, i8 %a1) nounwind {
  %ldexp = call bfloat @llvm.ldexp.bf16.i8(bfloat %a0, i8 %a1)
  ret bfloat %ldexp
}

declare bfloat @llvm.ldexp.bf16.i8(bfloat, i8)
