; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+xop -verify-machineinstrs < %s | FileCheck %s
; FAILS-ON: 16+ bad-machine-code: Bad machine code: Using an undefined physical register after virtual-register-rewriter

; LLVM 22.1.8 fails the machine verifier: Bad machine code: Using an undefined physical register (VMOVDI2PDIrr), on shufflevector of i8
; Assembly checks are from LLVM 15.0.6.

define void @test(ptr %p0, ptr %p1, ptr %p2, <33 x i8> %a0, <33 x i8> %a1, ptr %p3, i1 %cond, <33 x i8> %a2, <33 x i8> %a3) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0: # %entry
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    pushq %r15
; CHECK-NEXT:    pushq %r14
; CHECK-NEXT:    pushq %r13
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    subq $40, %rsp
; CHECK-NEXT:    movl %r9d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r8d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %ecx, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movq %rsi, %rcx
; CHECK-NEXT:    movq %rdi, %rax
; CHECK-NEXT:    subq $8, %rsp
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r12d
; CHECK-NEXT:    movl %r12d, %edi
; CHECK-NEXT:    movl %r12d, %r8d
; CHECK-NEXT:    movl %r12d, %r9d
; CHECK-NEXT:    movl %r12d, %r13d
; CHECK-NEXT:    movl %r12d, %r14d
; CHECK-NEXT:    movl %r12d, %r15d
; CHECK-NEXT:    movl %r12d, %esi
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    callq *callee@GOTPCREL(%rip)
; CHECK-NEXT:    addq $208, %rsp
; CHECK-NEXT:    jmp .LBB0_1
; CHECK-NEXT:    .p2align 4, 0x90
; CHECK-NEXT:  .LBB0_3: # %bb2
; CHECK:         testb $1, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    je .LBB0_4
; CHECK-NEXT:  .LBB0_1: # %bb0
; CHECK:         vmovd %r12d, %xmm0
; CHECK-NEXT:    vpinsrb $1, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $2, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $3, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $4, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $5, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $6, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $7, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $8, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $9, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $10, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $11, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $12, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $13, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $14, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $15, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %ecx # 1-byte Folded Reload
; CHECK-NEXT:    vmovd %ecx, %xmm1
; CHECK-NEXT:    vpinsrb $1, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $2, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $3, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $4, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $5, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $6, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $7, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $8, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $9, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $10, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $11, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $12, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $13, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $14, %eax, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    vpinsrb $15, %eax, %xmm1, %xmm1
; CHECK-NEXT:    vpcomeqb %xmm0, %xmm1, %xmm0
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    testb $1, %al
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %ebp
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r11d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r14d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r15d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r13d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %ecx
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %edx
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %esi
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %edi
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r8d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r9d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %ebx
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r10d
; CHECK-NEXT:    jne .LBB0_3
; CHECK-NEXT:  # %bb.2: # %bb1
; CHECK:         movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %ebp
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r11d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r14d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r15d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r13d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %ecx
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %edx
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %esi
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %edi
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r8d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r9d
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %ebx
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    movzbl {{[0-9]+}}(%rsp), %r10d
; CHECK-NEXT:    jmp .LBB0_3
; CHECK-NEXT:  .LBB0_4: # %exit
; CHECK-NEXT:    movzbl %bpl, %ebp
; CHECK-NEXT:    movl %ebp, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %ebp # 1-byte Folded Reload
; CHECK-NEXT:    movzbl %r11b, %r11d
; CHECK-NEXT:    movzbl %r14b, %r14d
; CHECK-NEXT:    movzbl %r15b, %r15d
; CHECK-NEXT:    movzbl %r13b, %r13d
; CHECK-NEXT:    movzbl %cl, %ecx
; CHECK-NEXT:    movb %al, {{[-0-9]+}}(%r{{[sb]}}p) # 1-byte Spill
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 1-byte Folded Reload
; CHECK-NEXT:    movzbl %dl, %edx
; CHECK-NEXT:    movzbl %sil, %esi
; CHECK-NEXT:    movzbl %dil, %edi
; CHECK-NEXT:    movzbl %r8b, %r8d
; CHECK-NEXT:    movzbl %r9b, %r9d
; CHECK-NEXT:    movzbl %bl, %ebx
; CHECK-NEXT:    movq {{[0-9]+}}(%rsp), %r12
; CHECK-NEXT:    movb %r10b, 32(%r12)
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r10d # 1-byte Folded Reload
; CHECK-NEXT:    vmovd %ebp, %xmm0
; CHECK-NEXT:    vpinsrb $1, {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrb $2, %r11d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $3, %r14d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $4, %r15d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $5, %r13d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $6, %ecx, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $7, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $8, %edx, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrb $9, %esi, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $10, %edi, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r14d # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %edx # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $11, %r8d, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r8d # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r11d # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $12, %r9d, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r9d # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r15d # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $13, %ebx, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r12d # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r13d # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $14, %r10d, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %r10d # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %ebp # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $15, %eax, %xmm0, %xmm0
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %esi # 1-byte Folded Reload
; CHECK-NEXT:    vmovd %edx, %xmm1
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %edx # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %ebx # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $1, %r14d, %xmm1, %xmm1
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %edi # 1-byte Folded Reload
; CHECK-NEXT:    movzbl {{[-0-9]+}}(%r{{[sb]}}p), %ecx # 1-byte Folded Reload
; CHECK-NEXT:    vpinsrb $2, %r8d, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $3, %r11d, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $4, %r9d, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $5, %r15d, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $6, %r12d, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $7, %r13d, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $8, %r10d, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $9, %ebp, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $10, %eax, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $11, %esi, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $12, %edx, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $13, %ebx, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $14, %edi, %xmm1, %xmm1
; CHECK-NEXT:    vpinsrb $15, %ecx, %xmm1, %xmm1
; CHECK-NEXT:    movq {{[0-9]+}}(%rsp), %rax
; CHECK-NEXT:    vmovdqa %xmm0, (%rax)
; CHECK-NEXT:    vmovdqa %xmm1, 16(%rax)
; CHECK-NEXT:    addq $40, %rsp
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %r12
; CHECK-NEXT:    popq %r13
; CHECK-NEXT:    popq %r14
; CHECK-NEXT:    popq %r15
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    retq
entry:
  %shuffle = shufflevector <33 x i8> %a1, <33 x i8> %a1, <33 x i32> zeroinitializer
  %cmp = icmp eq <33 x i8> %a0, %shuffle
  %call = call x86_regcallcc <1 x i8> @callee(ptr %p0, ptr %p1, ptr %p2, <33 x i8> %shuffle)
  br label %bb0

bb0:
  %elt = extractelement <33 x i1> %cmp, i64 0
  br i1 %elt, label %bb2, label %bb1

bb1:
  br label %bb2

bb2:
  %phi = phi <33 x i8> [ %a2, %bb1 ], [ %a3, %bb0 ]
  br i1 %cond, label %bb0, label %exit

exit:
  store <33 x i8> %phi, ptr %p3, align 64
  ret void
}

declare x86_regcallcc <1 x i8> @callee(ptr, ptr, ptr, <33 x i8>)
