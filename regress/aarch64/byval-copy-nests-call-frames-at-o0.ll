; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -verify-machineinstrs < %s -o /dev/null
; FAILS-ON: 15+ bad-machine-code: Bad machine code: FrameSetup is after another FrameSetup after legalizer

; LLVM 22.1.8 fails the machine verifier: Bad machine code: FrameSetup is after another FrameSetup (ADJCALLSTACKDOWN)

declare void @callee(ptr, i8, ptr, ptr, [4 x i8], [4 x i8], i8, ptr)

define void @test(ptr %p0, ptr %p1, ptr %p2, [4 x i8] %a0, [4 x i8] %a1, i8 %a2, ptr %p3, i8 %a3) nounwind {
  call void @callee(ptr %p0, i8 %a3, ptr %p1, ptr byval([6 x i64]) %p2, [4 x i8] %a0, [4 x i8] %a1, i8 %a2, ptr %p3)
  ret void
}
