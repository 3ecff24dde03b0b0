; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16
; FAILS-ON: 17-19 crash: Do not know how to widen the result of this operator
; FAILS-ON: 20 crash: fatal signal in peephole-optimizations
; FAILS-ON: 21-22 crash: fatal signal in register-coalescer

; A function returns both results of a frexp of four doubles.

define { <4 x double>, <4 x i32> } @test(<4 x double> %a) nounwind {
  %frexp = call { <4 x double>, <4 x i32> } @llvm.frexp.v4f64.v4i32(<4 x double> %a)
  ret { <4 x double>, <4 x i32> } %frexp
}

declare { <4 x double>, <4 x i32> } @llvm.frexp.v4f64.v4i32(<4 x double>)
