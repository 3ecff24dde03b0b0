; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16
; FAILS-ON: 17-19 crash: Do not know how to widen the result of this operator
; FAILS-ON: 20-22 crash: Cannot select: f64 = uint_to_fp

; LLVM 22.1.8 crashes: Cannot select: f64 = uint_to_fp

define <2 x double> @test(<2 x double> %a) nounwind {
  %frexp = call { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double> %a)
  %field = extractvalue { <2 x double>, <2 x i32> } %frexp, 1
  %uitofp = uitofp <2 x i32> %field to <2 x double>
  ret <2 x double> %uitofp
}

declare { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double>)
