; RUN: llc -mtriple=riscv64-unknown-linux-gnu -mattr=+zvfbfmin,+zvl64b < %s -o /dev/null
; FAILS-ON: 19 crash: Do not know how to scalarize this operator's operand
; FAILS-ON: 20+ crash: Cannot select: nxvNi8 = RISCVISD::VFCVT_RTZ_XU_F_VL

; LLVM 22.1.8 crashes: Cannot select: nxv2i8 = RISCVISD::VFCVT_RTZ_XU_F_VL

define <1 x i8> @test() nounwind {
  %sat = call <1 x i8> @llvm.fptoui.sat.v1i8.v1bf16(<1 x bfloat> zeroinitializer)
  ret <1 x i8> %sat
}

declare <1 x i8> @llvm.fptoui.sat.v1i8.v1bf16(<1 x bfloat>)
