; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16
; FAILS-ON: 17+ crash: Do not know how to soft promote this operator's result

; LLVM 22.1.8 crashes: Do not know how to soft promote this operator's result, on frexp of bfloat

define { <1 x bfloat>, <1 x i32> } @test() nounwind {
  %frexp = call { <1 x bfloat>, <1 x i32> } @llvm.frexp.v1bf16.v1i32(<1 x bfloat> zeroinitializer)
  ret { <1 x bfloat>, <1 x i32> } %frexp
}

declare { <1 x bfloat>, <1 x i32> } @llvm.frexp.v1bf16.v1i32(<1 x bfloat>)
