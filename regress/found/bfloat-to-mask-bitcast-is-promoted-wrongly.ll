; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 16+ wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <16 x bfloat> from select
; Assembly checks are from LLVM 15.0.6.

define void @kernel(ptr %p0, ptr %p1, ptr %p2, ptr %p3) nounwind {
; CHECK-LABEL: kernel:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    pushq %r15
; CHECK-NEXT:    pushq %r14
; CHECK-NEXT:    pushq %r13
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    subq $104, %rsp
; CHECK-NEXT:    movq %rdx, %rbx
; CHECK-NEXT:    movq %rdi, {{[-0-9]+}}(%r{{[sb]}}p) # 8-byte Spill
; CHECK-NEXT:    movzwl (%rcx), %ebp
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $15, %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $14, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm1
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm1 = xmm1[0],xmm0[0],xmm1[1],xmm0[1],xmm1[2],xmm0[2],xmm1[3],xmm0[3],xmm1[4],xmm0[4],xmm1[5],xmm0[5],xmm1[6],xmm0[6],xmm1[7],xmm0[7]
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $13, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $12, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm2
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm2 = xmm2[0],xmm0[0],xmm2[1],xmm0[1],xmm2[2],xmm0[2],xmm2[3],xmm0[3],xmm2[4],xmm0[4],xmm2[5],xmm0[5],xmm2[6],xmm0[6],xmm2[7],xmm0[7]
; CHECK-NEXT:    punpcklwd {{.*#+}} xmm2 = xmm2[0],xmm1[0],xmm2[1],xmm1[1],xmm2[2],xmm1[2],xmm2[3],xmm1[3]
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $11, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $10, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm1
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm1 = xmm1[0],xmm0[0],xmm1[1],xmm0[1],xmm1[2],xmm0[2],xmm1[3],xmm0[3],xmm1[4],xmm0[4],xmm1[5],xmm0[5],xmm1[6],xmm0[6],xmm1[7],xmm0[7]
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $9, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm3
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $8, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm0 = xmm0[0],xmm3[0],xmm0[1],xmm3[1],xmm0[2],xmm3[2],xmm0[3],xmm3[3],xmm0[4],xmm3[4],xmm0[5],xmm3[5],xmm0[6],xmm3[6],xmm0[7],xmm3[7]
; CHECK-NEXT:    punpcklwd {{.*#+}} xmm0 = xmm0[0],xmm1[0],xmm0[1],xmm1[1],xmm0[2],xmm1[2],xmm0[3],xmm1[3]
; CHECK-NEXT:    punpckldq {{.*#+}} xmm0 = xmm0[0],xmm2[0],xmm0[1],xmm2[1]
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $7, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm1
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $6, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm2
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm2 = xmm2[0],xmm1[0],xmm2[1],xmm1[1],xmm2[2],xmm1[2],xmm2[3],xmm1[3],xmm2[4],xmm1[4],xmm2[5],xmm1[5],xmm2[6],xmm1[6],xmm2[7],xmm1[7]
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $5, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm1
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $4, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm3
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm3 = xmm3[0],xmm1[0],xmm3[1],xmm1[1],xmm3[2],xmm1[2],xmm3[3],xmm1[3],xmm3[4],xmm1[4],xmm3[5],xmm1[5],xmm3[6],xmm1[6],xmm3[7],xmm1[7]
; CHECK-NEXT:    punpcklwd {{.*#+}} xmm3 = xmm3[0],xmm2[0],xmm3[1],xmm2[1],xmm3[2],xmm2[2],xmm3[3],xmm2[3]
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $3, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm1
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl $2, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm2
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm2 = xmm2[0],xmm1[0],xmm2[1],xmm1[1],xmm2[2],xmm1[2],xmm2[3],xmm1[3],xmm2[4],xmm1[4],xmm2[5],xmm1[5],xmm2[6],xmm1[6],xmm2[7],xmm1[7]
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm1
; CHECK-NEXT:    movl %ebp, %eax
; CHECK-NEXT:    shrl %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    movd %eax, %xmm4
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm1 = xmm1[0],xmm4[0],xmm1[1],xmm4[1],xmm1[2],xmm4[2],xmm1[3],xmm4[3],xmm1[4],xmm4[4],xmm1[5],xmm4[5],xmm1[6],xmm4[6],xmm1[7],xmm4[7]
; CHECK-NEXT:    punpcklwd {{.*#+}} xmm1 = xmm1[0],xmm2[0],xmm1[1],xmm2[1],xmm1[2],xmm2[2],xmm1[3],xmm2[3]
; CHECK-NEXT:    punpckldq {{.*#+}} xmm1 = xmm1[0],xmm3[0],xmm1[1],xmm3[1]
; CHECK-NEXT:    punpcklqdq {{.*#+}} xmm1 = xmm1[0],xmm0[0]
; CHECK-NEXT:    movzwl 28(%rsi), %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movzwl 26(%rsi), %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movzwl 24(%rsi), %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movzwl 22(%rsi), %r11d
; CHECK-NEXT:    movzwl 20(%rsi), %r15d
; CHECK-NEXT:    movzwl 18(%rsi), %r12d
; CHECK-NEXT:    movzwl 16(%rsi), %r13d
; CHECK-NEXT:    movzwl 14(%rsi), %edi
; CHECK-NEXT:    movzwl 12(%rsi), %eax
; CHECK-NEXT:    movzwl 10(%rsi), %ecx
; CHECK-NEXT:    movzwl 8(%rsi), %edx
; CHECK-NEXT:    movzwl 6(%rsi), %r14d
; CHECK-NEXT:    movzwl 4(%rsi), %r8d
; CHECK-NEXT:    movzwl 2(%rsi), %r9d
; CHECK-NEXT:    movzwl (%rsi), %r10d
; CHECK-NEXT:    movzwl 30(%rsi), %esi
; CHECK-NEXT:    movdqa %xmm1, (%rsp)
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm0, %xmm0
; CHECK-NEXT:    pxor %xmm8, %xmm8
; CHECK-NEXT:    jne .LBB0_2
; CHECK-NEXT:  # %bb.1:
; CHECK-NEXT:    shll $16, %esi
; CHECK-NEXT:    movd %esi, %xmm8
; CHECK-NEXT:  .LBB0_2:
; CHECK-NEXT:    cmpb $0, (%rsp)
; CHECK-NEXT:    pxor %xmm9, %xmm9
; CHECK-NEXT:    jne .LBB0_4
; CHECK-NEXT:  # %bb.3:
; CHECK-NEXT:    shll $16, %r10d
; CHECK-NEXT:    movd %r10d, %xmm9
; CHECK-NEXT:  .LBB0_4:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm10, %xmm10
; CHECK-NEXT:    jne .LBB0_6
; CHECK-NEXT:  # %bb.5:
; CHECK-NEXT:    shll $16, %r9d
; CHECK-NEXT:    movd %r9d, %xmm10
; CHECK-NEXT:  .LBB0_6:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm11, %xmm11
; CHECK-NEXT:    jne .LBB0_8
; CHECK-NEXT:  # %bb.7:
; CHECK-NEXT:    shll $16, %r8d
; CHECK-NEXT:    movd %r8d, %xmm11
; CHECK-NEXT:  .LBB0_8:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm12, %xmm12
; CHECK-NEXT:    jne .LBB0_10
; CHECK-NEXT:  # %bb.9:
; CHECK-NEXT:    shll $16, %r14d
; CHECK-NEXT:    movd %r14d, %xmm12
; CHECK-NEXT:  .LBB0_10:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm13, %xmm13
; CHECK-NEXT:    jne .LBB0_12
; CHECK-NEXT:  # %bb.11:
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    movd %edx, %xmm13
; CHECK-NEXT:  .LBB0_12:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm14, %xmm14
; CHECK-NEXT:    jne .LBB0_14
; CHECK-NEXT:  # %bb.13:
; CHECK-NEXT:    shll $16, %ecx
; CHECK-NEXT:    movd %ecx, %xmm14
; CHECK-NEXT:  .LBB0_14:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm15, %xmm15
; CHECK-NEXT:    jne .LBB0_16
; CHECK-NEXT:  # %bb.15:
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movd %eax, %xmm15
; CHECK-NEXT:  .LBB0_16:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm2, %xmm2
; CHECK-NEXT:    jne .LBB0_18
; CHECK-NEXT:  # %bb.17:
; CHECK-NEXT:    shll $16, %edi
; CHECK-NEXT:    movd %edi, %xmm2
; CHECK-NEXT:  .LBB0_18:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm3, %xmm3
; CHECK-NEXT:    jne .LBB0_20
; CHECK-NEXT:  # %bb.19:
; CHECK-NEXT:    shll $16, %r13d
; CHECK-NEXT:    movd %r13d, %xmm3
; CHECK-NEXT:  .LBB0_20:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm4, %xmm4
; CHECK-NEXT:    jne .LBB0_22
; CHECK-NEXT:  # %bb.21:
; CHECK-NEXT:    shll $16, %r12d
; CHECK-NEXT:    movd %r12d, %xmm4
; CHECK-NEXT:  .LBB0_22:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm5, %xmm5
; CHECK-NEXT:    jne .LBB0_24
; CHECK-NEXT:  # %bb.23:
; CHECK-NEXT:    shll $16, %r15d
; CHECK-NEXT:    movd %r15d, %xmm5
; CHECK-NEXT:  .LBB0_24:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm6, %xmm6
; CHECK-NEXT:    jne .LBB0_26
; CHECK-NEXT:  # %bb.25:
; CHECK-NEXT:    shll $16, %r11d
; CHECK-NEXT:    movd %r11d, %xmm6
; CHECK-NEXT:  .LBB0_26:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm7, %xmm7
; CHECK-NEXT:    jne .LBB0_28
; CHECK-NEXT:  # %bb.27:
; CHECK-NEXT:    movl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 4-byte Reload
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movd %eax, %xmm7
; CHECK-NEXT:  .LBB0_28:
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    pxor %xmm1, %xmm1
; CHECK-NEXT:    jne .LBB0_30
; CHECK-NEXT:  # %bb.29:
; CHECK-NEXT:    movl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 4-byte Reload
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movd %eax, %xmm1
; CHECK-NEXT:  .LBB0_30:
; CHECK-NEXT:    movd %xmm1, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm7, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm6, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm5, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm4, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm3, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm2, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm15, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm14, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm13, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm12, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm11, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm10, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm9, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    movd %xmm8, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    cmpb $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    jne .LBB0_32
; CHECK-NEXT:  # %bb.31:
; CHECK-NEXT:    movl {{[-0-9]+}}(%r{{[sb]}}p), %eax # 4-byte Reload
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movd %eax, %xmm0
; CHECK-NEXT:  .LBB0_32:
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 28(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 26(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 24(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 22(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 20(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 18(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 16(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 14(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 12(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 10(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 8(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 6(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 4(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 2(%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, (%rbx)
; CHECK-NEXT:    movd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    movd %xmm0, %eax
; CHECK-NEXT:    movw %ax, 30(%rbx)
; CHECK-NEXT:    movq {{[-0-9]+}}(%r{{[sb]}}p), %rax # 8-byte Reload
; CHECK-NEXT:    movw %bp, (%rax)
; CHECK-NEXT:    addq $104, %rsp
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %r12
; CHECK-NEXT:    popq %r13
; CHECK-NEXT:    popq %r14
; CHECK-NEXT:    popq %r15
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    retq
  %load0 = load bfloat, ptr %p3, align 1
  %ins = insertelement <1 x bfloat> zeroinitializer, bfloat %load0, i64 0
  %load1 = load <16 x bfloat>, ptr %p1, align 1
  %cast = bitcast bfloat %load0 to <16 x i1>
  %sel = select <16 x i1> %cast, <16 x bfloat> zeroinitializer, <16 x bfloat> %load1
  store <16 x bfloat> %sel, ptr %p2, align 1
  store <1 x bfloat> %ins, ptr %p0, align 1
  ret void
}


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=1171803211977673908 style=2 tolerated=30 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [16 x i16] [i16 u0xC30A, i16 u0xC00D, i16 u0x3F4A, i16 u0xC2CD, i16 u0x430A, i16 u0x3EC3, i16 u0x4270, i16 u0x42E7, i16 u0x3F7E, i16 u0x4170, i16 u0x3DF0, i16 u0xBECD, i16 u0xBFF5, i16 u0x4016, i16 u0xC0C4, i16 u0x3DD4]
@driver.canary.2 = internal constant i8 u0xC9
@driver.canary.3 = internal constant i8 u0xCB
@driver.input.3.0 = internal constant [1 x i16] [i16 u0x3E33]
@driver.expected.0.0 = internal constant [1 x i16] [i16 u0x3E33]
@driver.expected.2.0 = internal constant [16 x i16] [i16 u0x0000, i16 u0x0000, i16 u0x3F4A, i16 u0xC2CD, i16 u0x0000, i16 u0x0000, i16 u0x4270, i16 u0x42E7, i16 u0x3F7E, i16 u0x0000, i16 u0x0000, i16 u0x0000, i16 u0x0000, i16 u0x0000, i16 u0xC0C4, i16 u0x3DD4]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 0
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 0
  call void @driver.copy(ptr %buffer1, ptr @driver.input.1.0, i64 1, i64 32)
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 0
  %memory3 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory3, ptr @driver.canary.3, i64 0, i64 16384)
  %buffer3 = getelementptr i8, ptr %memory3, i64 0
  call void @driver.copy(ptr %buffer3, ptr @driver.input.3.0, i64 1, i64 2)
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2, ptr %buffer3)
  call void @driver.check(ptr %buffer0, ptr @driver.expected.0.0, ptr null, i64 1, i64 2, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.input.1.0, ptr null, i64 1, i64 32, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.expected.2.0, ptr null, i64 1, i64 32, i8 u0xC9)
  call void @driver.check(ptr %memory2, ptr @driver.canary.2, ptr null, i64 0, i64 16384, i8 u0xC9)
  call void @driver.check(ptr %buffer3, ptr @driver.input.3.0, ptr null, i64 1, i64 2, i8 u0xCB)
  call void @driver.check(ptr %memory3, ptr @driver.canary.3, ptr null, i64 0, i64 16384, i8 u0xCB)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %status = zext i1 %failed to i32
  ret i32 %status
}

; Copies %size bytes from %from to %to. With a %step of 0 it repeats one byte.
define internal void @driver.copy(ptr %to, ptr %from, i64 %step, i64 %size) noinline optnone {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = mul i64 %i, %step
  %source = getelementptr i8, ptr %from, i64 %j
  %target = getelementptr i8, ptr %to, i64 %i
  %byte = load volatile i8, ptr %source
  store volatile i8 %byte, ptr %target
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %size
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Fails the test if the bytes at %at differ from those at %want in a bit that is set at %care (in any
; bit, if that is null). Then puts %canary in their place.
define internal void @driver.check(ptr %at, ptr %want, ptr %care, i64 %step, i64 %size, i8 %canary) noinline optnone {
entry:
  %all = icmp eq ptr %care, null
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = mul i64 %i, %step
  %got.at = getelementptr i8, ptr %at, i64 %i
  %want.at = getelementptr i8, ptr %want, i64 %j
  %care.at = getelementptr i8, ptr %care, i64 %i
  %bits.at = select i1 %all, ptr @driver.ones, ptr %care.at
  %got = load volatile i8, ptr %got.at
  %right = load volatile i8, ptr %want.at
  %bits = load volatile i8, ptr %bits.at
  %before = load volatile i8, ptr @driver.wrong
  %differs = xor i8 %got, %right
  %wrong = and i8 %differs, %bits
  %after = or i8 %before, %wrong
  store volatile i8 %after, ptr @driver.wrong
  store volatile i8 %canary, ptr %got.at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %size
  br i1 %more, label %loop, label %done
done:
  ret void
}
