; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+egpr -verify-machineinstrs < %s | FileCheck %s
; FAILS-ON: 19-22 bad-machine-code: Bad machine code: Illegal virtual register for instruction after peephole-optimizations

; LLVM 22.1.8 fails the machine verifier: Bad machine code: Illegal virtual register for instruction (MOV32ri64), on and of i64
; Assembly checks are from LLVM 18.1.8.

define i1 @test(i1 %cond0, i1 %cond1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0: # %entry
; CHECK-NEXT:    testb $1, %dil
; CHECK-NEXT:    je .LBB0_2
; CHECK-NEXT:  # %bb.1: # %exit0
; CHECK-NEXT:    movl %esi, %eax
; CHECK-NEXT:    retq
; CHECK-NEXT:  .LBB0_2: # %exit1
; CHECK-NEXT:    movl $1, %eax
; CHECK-NEXT:    testq $1, %rax
; CHECK-NEXT:    setne %al
; CHECK-NEXT:    retq
entry:
  %and = and i64 1, 1
  br i1 %cond0, label %exit0, label %exit1

exit0:
  ret i1 %cond1

exit1:
  %cmp = icmp eq i64 %and, 1
  ret i1 %cmp
}
