; RUN: llc -mtriple=aarch64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16
; FAILS-ON: 17-22 crash: Cannot select: i32 = any_extend

; LLVM 22.1.8 crashes: Cannot select: i32 = any_extend

define { bfloat, i8 } @test(bfloat %a) nounwind {
  %frexp = call { bfloat, i8 } @llvm.frexp.bf16.i8(bfloat %a)
  ret { bfloat, i8 } %frexp
}

declare { bfloat, i8 } @llvm.frexp.bf16.i8(bfloat)
