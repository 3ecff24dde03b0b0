; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 19+ crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGSEGV in X86 DAG->DAG Instruction Selection (llvm::VectorType::get), on vector.compress of x86_fp80

define <2 x x86_fp80> @test(<2 x x86_fp80> %a0, <2 x i1> %mask, <2 x x86_fp80> %a1) nounwind {
  %compress = call <2 x x86_fp80> @llvm.experimental.vector.compress.v2f80(<2 x x86_fp80> %a0, <2 x i1> %mask, <2 x x86_fp80> %a1)
  ret <2 x x86_fp80> %compress
}

declare <2 x x86_fp80> @llvm.experimental.vector.compress.v2f80(<2 x x86_fp80>, <2 x i1>, <2 x x86_fp80>)
