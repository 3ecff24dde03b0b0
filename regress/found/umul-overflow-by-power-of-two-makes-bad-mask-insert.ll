; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s -o /dev/null
; FAILS-ON: 15+ crash: Cannot select: vNi1 = insert_subvector

; LLVM 22.1.8 crashes: Cannot select: v16i1 = insert_subvector

define void @test(<2 x i64> %a, ptr %p) nounwind {
  %overflow = call { <2 x i64>, <2 x i1> } @llvm.umul.with.overflow.v2i64(<2 x i64> %a, <2 x i64> <i64 288230376151711744, i64 288230376151711744>)
  %field = extractvalue { <2 x i64>, <2 x i1> } %overflow, 1
  store <2 x i1> %field, ptr %p, align 1
  ret void
}

declare { <2 x i64>, <2 x i1> } @llvm.umul.with.overflow.v2i64(<2 x i64>, <2 x i64>)
