; RUN: llc -mtriple=aarch64-unknown-linux-gnu -mattr=+strict-align,+sve < %s -o /dev/null
; FAILS-ON: 15-21 crash: Invalid size request on a scalable vector
; FAILS-ON: 22-23 crash: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`
; FAILS-ON: 24+ crash: cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`

; LLVM 22.1.8 crashes: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`

define <vscale x 2 x i32> @test(ptr %p) nounwind {
  %load = load <vscale x 2 x i32>, ptr %p, align 2
  ret <vscale x 2 x i32> %load
}
