; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512 < %s
; FAILS-ON: 20-23 crash: Cannot select: vNbf16 = X86ISD::CMOV
; A scalar condition chooses between two bfloat vectors.
define void @pick_bank(i32 %bank, <8 x bfloat> %front, <8 x bfloat> %back, <8 x bfloat>* %out) {
  %first = icmp eq i32 %bank, 0
  %chosen = select i1 %first, <8 x bfloat> %front, <8 x bfloat> %back
  store <8 x bfloat> %chosen, <8 x bfloat>* %out
  ret void
}
