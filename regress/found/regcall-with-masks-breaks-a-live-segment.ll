; RUN: llc -mtriple=i686-unknown-linux-gnu -verify-machineinstrs < %s -o /dev/null
; FAILS-ON: 15+ bad-machine-code: Bad machine code: Live segment doesn't end at a valid instruction after register-coalescer

; LLVM 24.0.0 fails the machine verifier: Bad machine code: Live segment doesn't end at a valid instruction, on x86_regcallcc

define <4 x i1> @test(ptr %p0, ptr %p1, ptr %p2, <4 x i1> %mask0, i8 %a0, <4 x i8> %a1, <4 x i1> %mask1, i1 %cond) nounwind {
  %call = call x86_regcallcc <4 x i1> @callee(ptr %p0, ptr %p1, ptr %p2, <4 x i1> %mask0, i8 %a0, <4 x i8> %a1, <4 x i1> %mask1, i1 %cond)
  ret <4 x i1> %call
}

declare x86_regcallcc <4 x i1> @callee(ptr, ptr, ptr, <4 x i1>, i8, <4 x i8>, <4 x i1>, i1)
