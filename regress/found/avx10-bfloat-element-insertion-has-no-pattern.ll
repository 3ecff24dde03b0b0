; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s -o /dev/null
; FAILS-ON: 20+ crash: Cannot select: vNbf16,ch = X86ISD::VZEXT_LOAD

; LLVM 22.1.8 crashes: Cannot select: v16bf16,ch = X86ISD::VZEXT_LOAD

define <16 x bfloat> @test(ptr %p) nounwind {
  %load = load <16 x bfloat>, ptr %p, align 32
  %sel = select <16 x i1> <i1 true, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false>, <16 x bfloat> %load, <16 x bfloat> zeroinitializer
  ret <16 x bfloat> %sel
}
