; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; FAILS-ON: 15 crash: Unsupported library call operation
; FAILS-ON: 19 crash: Do not know how to promote this operator's operand
; FAILS-ON: 20-21 crash: fatal signal in isel
; FAILS-ON: 22 crash: Do not know how to promote this operator's operand
; FAILS-ON: 23+ crash: fatal signal in isel

; LLVM 22.1.8 crashes: Do not know how to promote this operator's operand, on constrained.fpext of float
; Assembly checks are from LLVM 18.1.8.

define i1 @test(<1 x bfloat> %a, i1 %cond0, i1 %cond1) nounwind strictfp {
; CHECK-LABEL: test:
; CHECK:       # %bb.0: # %entry
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    pushq %rax
; CHECK-NEXT:    movl {{.*}}
; CHECK-NEXT:    movl {{.*}}
; CHECK:         movzwl {{.*}}
; CHECK-NEXT:    callq __extendhfsf2@PLT
; CHECK-NEXT:    movb $1, %al
; CHECK-NEXT:    testb %al, %al
; CHECK-NEXT:    jne .LBB0_3
; CHECK-NEXT:  # %bb.1: # %exit0
; CHECK-NEXT:    movl %ebx, %eax
; CHECK-NEXT:    jmp .LBB0_2
; CHECK-NEXT:  .LBB0_3: # %exit1
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:  .LBB0_2: # %exit0
; CHECK-NEXT:    addq $8, %rsp
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    retq
entry:
  %fpext = call <1 x float> @llvm.experimental.constrained.fpext.v1f32.v1bf16(<1 x bfloat> %a, metadata !"fpexcept.strict")
  %elt = extractelement <1 x i1> zeroinitializer, i64 0
  br i1 %elt, label %exit0, label %exit1

exit0:
  ret i1 %cond1

exit1:
  ret i1 %cond0
}

declare <1 x float> @llvm.experimental.constrained.fpext.v1f32.v1bf16(<1 x bfloat>, metadata)
