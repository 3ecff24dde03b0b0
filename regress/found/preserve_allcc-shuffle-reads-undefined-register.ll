; RUN: llc -mtriple=x86_64-unknown-linux-gnu -verify-machineinstrs < %s -o /dev/null
; FAILS-ON: 15+ bad-machine-code: Bad machine code: Using an undefined physical register after prologue-epilogue

; LLVM 22.1.8 fails the machine verifier: Bad machine code: Using an undefined physical register (PSLLWri), on preserve_allcc, shufflevector of i8

define preserve_allcc <4 x i8> @test(<4 x i8> %a0, <4 x i8> %a1) nounwind {
  %shuffle = shufflevector <4 x i8> %a0, <4 x i8> %a1, <4 x i32> <i32 0, i32 4, i32 2, i32 3>
  ret <4 x i8> %shuffle
}
