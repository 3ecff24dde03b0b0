; RUN: llc -mtriple=x86_64-unknown-linux-gnu -verify-machineinstrs < %s -o /dev/null
; FAILS-ON: 15+ bad-machine-code: Bad machine code: Using an undefined physical register after prologue-epilogue

; LLVM 22.1.8 fails the machine verifier: Bad machine code: Using an undefined physical register (MAXSSrr), on fptosi.sat of i8

define preserve_allcc <1 x i8> @test(<1 x float> %a) nounwind {
  %sat = call <1 x i8> @llvm.fptosi.sat.v1i8.v1f32(<1 x float> %a)
  ret <1 x i8> %sat
}

declare <1 x i8> @llvm.fptosi.sat.v1i8.v1f32(<1 x float>)
