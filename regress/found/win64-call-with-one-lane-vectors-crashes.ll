; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; FAILS-ON: 15-16 crash: fatal signal in isel
; FAILS-ON: 18-22 crash: fatal signal in isel
; FAILS-ON: 23 hang: hang

; LLVM 22.1.8 crashes: SIGSEGV in X86 DAG->DAG Instruction Selection, on icmp of i8
; Assembly checks are from LLVM 17.0.6.

define <1 x bfloat> @test(ptr %p0, ptr %p1, ptr %p2, <1 x bfloat> %a0, <1 x i1> %mask, i1 %cond, ptr %p3, <1 x bfloat> %a1) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0: # %entry
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    pushq %r15
; CHECK-NEXT:    pushq %r14
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    subq $64, %rsp
; CHECK-NEXT:    testb $1, %r8b
; CHECK-NEXT:    je .LBB0_2
; CHECK-NEXT:  # %bb.1: # %exit0
; CHECK-NEXT:    movl %ecx, %ebp
; CHECK-NEXT:    movq %rdx, %rbx
; CHECK-NEXT:    movq %rsi, %r14
; CHECK-NEXT:    movq %rdi, %r15
; CHECK-NEXT:    pextrw $0, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:    movzbl (%r9), %r12d
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    testb %r12b, %r12b
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    pinsrw $0, %eax, %xmm0
; CHECK-NEXT:    movdqa %xmm0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    sete {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movb %bpl, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    leaq {{[0-9]+}}(%rsp), %r9
; CHECK-NEXT:    movq %r15, %rcx
; CHECK-NEXT:    movq %r14, %rdx
; CHECK-NEXT:    movq %rbx, %r8
; CHECK-NEXT:    callq callee@PLT
; CHECK-NEXT:    jmp .LBB0_3
; CHECK-NEXT:  .LBB0_2: # %exit1
; CHECK-NEXT:    pextrw $0, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    pinsrw $0, %eax, %xmm0
; CHECK-NEXT:  .LBB0_3: # %exit1
; CHECK-NEXT:    addq $64, %rsp
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %r12
; CHECK-NEXT:    popq %r14
; CHECK-NEXT:    popq %r15
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    retq
entry:
  br i1 %cond, label %exit0, label %exit1

exit0:
  %load = load <1 x i8>, ptr %p3, align 1
  %cmp = icmp eq <1 x i8> %load, zeroinitializer
  %call = call win64cc <1 x bfloat> @callee(ptr %p0, ptr %p1, ptr %p2, <1 x bfloat> %a0, <1 x i1> %mask, <1 x i1> %cmp)
  ret <1 x bfloat> %call

exit1:
  ret <1 x bfloat> %a1
}

declare win64cc <1 x bfloat> @callee(ptr, ptr, ptr, <1 x bfloat>, <1 x i1>, <1 x i1>)
