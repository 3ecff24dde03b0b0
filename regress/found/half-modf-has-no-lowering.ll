; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18, llvm-19, llvm-20
; FAILS-ON: 21-22 crash: Cannot select: f16,f16 = fmodf

; LLVM 22.1.8 crashes: Cannot select: f16,f16 = fmodf

define { <1 x half>, <1 x half> } @test(<1 x half> %a) nounwind {
  %modf = call { <1 x half>, <1 x half> } @llvm.modf.v1f16(<1 x half> %a)
  ret { <1 x half>, <1 x half> } %modf
}

declare { <1 x half>, <1 x half> } @llvm.modf.v1f16(<1 x half>)
