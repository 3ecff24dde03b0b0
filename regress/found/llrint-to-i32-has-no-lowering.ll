; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17
; FAILS-ON: 18+ crash: Cannot select: i32 = llrint

; LLVM 22.1.8 crashes: Cannot select: i32 = llrint

define <1 x i32> @test(<1 x float> %a) nounwind {
  %llrint = call <1 x i32> @llvm.llrint.v1i32.v1f32(<1 x float> %a)
  ret <1 x i32> %llrint
}

declare <1 x i32> @llvm.llrint.v1i32.v1f32(<1 x float>)
