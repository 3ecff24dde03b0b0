; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s -o /dev/null
; FAILS-ON: 15+ crash: Cannot select: f16 = bitcast

; LLVM 24.0.0 crashes: Cannot select: f16 = bitcast

define <16 x i32> @test(ptr %p0, ptr %p1, <16 x i1> %mask, i8 %a0, i8 %a1, i32 %a2, <16 x i32> %a3, <16 x i32> %a4) nounwind {
  %cast = bitcast <16 x i1> %mask to half
  call void @callee2(ptr %p1, i8 %a0, i8 %a1, ptr %p0, i32 %a2, half %cast)
  %sel = select <16 x i1> %mask, <16 x i32> %a3, <16 x i32> %a4
  ret <16 x i32> %sel
}

declare void @callee2(ptr, i8, i8, ptr, i32, half)
