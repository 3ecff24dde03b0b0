; RUN: llc -mtriple=i686-unknown-linux-gnu -mattr=+sse < %s -o /dev/null
; FAILS-ON: 15+ crash: Do not know how to split the result of this operator

; LLVM 22.1.8 crashes: Do not know how to split the result of this operator, on half

define <1 x half> @test(<1 x half> %a) nounwind {
  ret <1 x half> %a
}
