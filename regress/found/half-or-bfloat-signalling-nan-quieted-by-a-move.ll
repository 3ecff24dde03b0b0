; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16,+avx512vl < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512bf16,+avx512vl -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512bf16, host-avx512vl
; FAILS-ON: 18+ wrong-code: half or bfloat signalling NaN quieted by a move

; LLVM 22.1.8 miscompiles this: half or bfloat signalling NaN quieted by a move
; Assembly checks are from LLVM 17.0.6.

define void @kernel(ptr %p0, ptr %p1, ptr %p2) nounwind {
; CHECK-LABEL: kernel:
; CHECK:       # %bb.0: # %entry
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    movq %rsp, %rbp
; CHECK-NEXT:    pushq %r15
; CHECK-NEXT:    pushq %r14
; CHECK-NEXT:    pushq %r13
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    andq $-64, %rsp
; CHECK-NEXT:    subq $384, %rsp # imm = 0x180
; CHECK-NEXT:    vmovdqu 64(%rdi), %ymm0
; CHECK-NEXT:    vmovdqa %ymm0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    testb $1, (%rdx)
; CHECK-NEXT:    jne .LBB0_2
; CHECK-NEXT:  # %bb.1: # %exit1
; CHECK-NEXT:    vmovdqu (%rdi), %xmm1
; CHECK-NEXT:    vmovdqu 16(%rdi), %xmm0
; CHECK-NEXT:    vmovdqu 32(%rdi), %xmm2
; CHECK-NEXT:    vmovdqu 48(%rdi), %xmm3
; CHECK-NEXT:    vpextrw $7, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $6, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $5, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $4, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $3, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $2, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $1, %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovd %xmm3, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $7, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $6, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $5, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $4, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $3, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $2, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $1, %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovd %xmm2, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $7, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $6, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $5, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $4, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $3, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $2, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $1, %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $7, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $6, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $5, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $4, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $3, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $2, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $1, %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vmovd %xmm1, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    vmovdqa {{[0-9]+}}(%rsp), %xmm1
; CHECK-NEXT:    vpextrw $7, %xmm1, %edx
; CHECK-NEXT:    vpextrw $6, %xmm1, %ecx
; CHECK-NEXT:    movq %rsi, {{[-0-9]+}}(%r{{[sb]}}p) # 8-byte Spill
; CHECK-NEXT:    vpextrw $5, %xmm1, %esi
; CHECK-NEXT:    vpextrw $4, %xmm1, %edi
; CHECK-NEXT:    vpextrw $3, %xmm1, %r8d
; CHECK-NEXT:    vpextrw $2, %xmm1, %r9d
; CHECK-NEXT:    vpextrw $1, %xmm1, %r10d
; CHECK-NEXT:    vmovd %xmm1, %r11d
; CHECK-NEXT:    vmovdqa {{[0-9]+}}(%rsp), %xmm1
; CHECK-NEXT:    vpextrw $7, %xmm1, %ebx
; CHECK-NEXT:    movl %ebx, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $6, %xmm1, %ebx
; CHECK-NEXT:    movl %ebx, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $5, %xmm1, %ebx
; CHECK-NEXT:    vpextrw $4, %xmm1, %r14d
; CHECK-NEXT:    vpextrw $3, %xmm1, %r15d
; CHECK-NEXT:    movl %r15d, (%rsp) # 4-byte Spill
; CHECK-NEXT:    vpextrw $2, %xmm1, %r15d
; CHECK-NEXT:    movl %r15d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vpextrw $1, %xmm1, %r13d
; CHECK-NEXT:    vmovd %xmm1, %r12d
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %edx, %r15d
; CHECK-NEXT:    shll $16, %r15d
; CHECK-NEXT:    movl %ecx, %eax
; CHECK-NEXT:    shll $16, %eax
; CHECK-NEXT:    movl %esi, %ecx
; CHECK-NEXT:    shll $16, %ecx
; CHECK-NEXT:    movl %edi, %edx
; CHECK-NEXT:    shll $16, %edx
; CHECK-NEXT:    movl %r8d, %esi
; CHECK-NEXT:    shll $16, %esi
; CHECK-NEXT:    movl %r9d, %edi
; CHECK-NEXT:    shll $16, %edi
; CHECK-NEXT:    movl %r10d, %r8d
; CHECK-NEXT:    shll $16, %r8d
; CHECK-NEXT:    movl %r11d, %r9d
; CHECK-NEXT:    shll $16, %r9d
; CHECK-NEXT:    movl {{[-0-9]+}}(%r{{[sb]}}p), %r10d # 4-byte Reload
; CHECK-NEXT:    shll $16, %r10d
; CHECK-NEXT:    movl {{[-0-9]+}}(%r{{[sb]}}p), %r11d # 4-byte Reload
; CHECK-NEXT:    shll $16, %r11d
; CHECK-NEXT:    shll $16, %ebx
; CHECK-NEXT:    shll $16, %r14d
; CHECK-NEXT:    shll $16, (%rsp) # 4-byte Folded Spill
; CHECK-NEXT:    shll $16, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    shll $16, %r13d
; CHECK-NEXT:    shll $16, %r12d
; CHECK-NEXT:    movl %r15d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %eax, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %ecx, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %edx, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %esi, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %edi, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r8d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r9d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r10d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r11d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %ebx, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r14d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r13d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    movl %r12d, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Folded Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovss {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovss %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 4-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vmovd %xmm0, %r15d
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vmovd %xmm0, %r12d
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vmovd %xmm0, %r13d
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vmovd %xmm0, %ebx
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vmovd %xmm0, %r14d
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vpinsrw $1, %r14d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrw $2, %ebx, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrw $3, %r13d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrw $4, %r12d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrw $5, %r15d, %xmm0, %xmm0
; CHECK-NEXT:    vpinsrw $6, {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $7, {{[-0-9]+}}(%r{{[sb]}}p), %xmm0, %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm1 = mem[0],zero,zero,zero
; CHECK-NEXT:    vpinsrw $1, {{[-0-9]+}}(%r{{[sb]}}p), %xmm1, %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $2, {{[-0-9]+}}(%r{{[sb]}}p), %xmm1, %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $3, {{[-0-9]+}}(%r{{[sb]}}p), %xmm1, %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $4, {{[-0-9]+}}(%r{{[sb]}}p), %xmm1, %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $5, {{[-0-9]+}}(%r{{[sb]}}p), %xmm1, %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $6, {{[-0-9]+}}(%r{{[sb]}}p), %xmm1, %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $7, {{[-0-9]+}}(%r{{[sb]}}p), %xmm1, %xmm1 # 4-byte Folded Reload
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm2 = mem[0],zero,zero,zero
; CHECK-NEXT:    vpinsrw $1, {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $2, {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $3, {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $4, {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $5, {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $6, {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $7, {{[-0-9]+}}(%r{{[sb]}}p), %xmm2, %xmm2 # 4-byte Folded Reload
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm3 = mem[0],zero,zero,zero
; CHECK-NEXT:    vpinsrw $1, {{[-0-9]+}}(%r{{[sb]}}p), %xmm3, %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $2, {{[-0-9]+}}(%r{{[sb]}}p), %xmm3, %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $3, {{[-0-9]+}}(%r{{[sb]}}p), %xmm3, %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $4, {{[-0-9]+}}(%r{{[sb]}}p), %xmm3, %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $5, {{[-0-9]+}}(%r{{[sb]}}p), %xmm3, %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $6, {{[-0-9]+}}(%r{{[sb]}}p), %xmm3, %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    vpinsrw $7, {{[-0-9]+}}(%r{{[sb]}}p), %xmm3, %xmm3 # 4-byte Folded Reload
; CHECK-NEXT:    vinserti128 $1, %xmm1, %ymm0, %ymm0
; CHECK-NEXT:    vinserti128 $1, %xmm3, %ymm2, %ymm1
; CHECK-NEXT:    vinserti64x4 $1, %ymm1, %zmm0, %zmm0
; CHECK-NEXT:    movq {{[-0-9]+}}(%r{{[sb]}}p), %r14 # 8-byte Reload
; CHECK-NEXT:    vmovdqu64 %zmm0, (%r14)
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %ebx
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vpinsrw $1, %ebx, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $2, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, {{[-0-9]+}}(%r{{[sb]}}p) # 16-byte Spill
; CHECK-NEXT:    vmovd (%rsp), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $3, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $4, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $5, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $6, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $7, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqu %xmm0, 64(%r14)
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %ebx
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovd %eax, %xmm0
; CHECK-NEXT:    vpinsrw $1, %ebx, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $2, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $3, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $4, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $5, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $6, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, (%rsp) # 16-byte Spill
; CHECK-NEXT:    vmovd {{[-0-9]+}}(%r{{[sb]}}p), %xmm0 # 4-byte Folded Reload
; CHECK-NEXT:    # xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK-NEXT:    vmovd %xmm0, %eax
; CHECK-NEXT:    vmovdqa (%rsp), %xmm0 # 16-byte Reload
; CHECK-NEXT:    vpinsrw $7, %eax, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqu %xmm0, 80(%r14)
; CHECK-NEXT:  .LBB0_2: # %exit0
; CHECK-NEXT:    leaq -40(%rbp), %rsp
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %r12
; CHECK-NEXT:    popq %r13
; CHECK-NEXT:    popq %r14
; CHECK-NEXT:    popq %r15
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retq
entry:
  %load0 = load <48 x bfloat>, ptr %p0, align 1
  %load1 = load i8, ptr %p2, align 1
  %trunc = trunc i8 %load1 to i1
  br i1 %trunc, label %exit0, label %exit1

exit0:
  ret void

exit1:
  store <48 x bfloat> %load0, ptr %p1, align 1
  ret void
}


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=9783280642076456431 style=0 tolerated=0 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [48 x i16] [i16 u0x5F7F, i16 u0x0000, i16 u0x0000, i16 u0x3FC0, i16 u0x3ECE, i16 u0x7FC8, i16 u0x0000, i16 u0x4F80, i16 u0x4300, i16 u0x0000, i16 u0x8000, i16 u0x4527, i16 u0xC032, i16 u0xBFD9, i16 u0xC000, i16 u0xC8F8, i16 u0x3F46, i16 u0x5062, i16 u0x0000, i16 u0x3F24, i16 u0x4066, i16 u0x42F1, i16 u0x0080, i16 u0x4B01, i16 u0xCF00, i16 u0xBF41, i16 u0xFF81, i16 u0xBF40, i16 u0x063B, i16 u0xC2CB, i16 u0x40A0, i16 u0x3F63, i16 u0xBF0C, i16 u0x41C4, i16 u0xFFC2, i16 u0x4134, i16 u0x0000, i16 u0x4F01, i16 u0x8000, i16 u0x7F80, i16 u0x7F80, i16 u0x8000, i16 u0xBFA7, i16 u0x0001, i16 u0x7FC0, i16 u0x0000, i16 u0x3FC0, i16 u0x3E2C]
@driver.canary.1 = internal constant i8 u0xC7
@driver.canary.2 = internal constant i8 u0xC9
@driver.input.2.0 = internal constant [1 x i8] [i8 u0x00]
@driver.expected.1.0 = internal constant [48 x i16] [i16 u0x5F7F, i16 u0x0000, i16 u0x0000, i16 u0x3FC0, i16 u0x3ECE, i16 u0x7FC8, i16 u0x0000, i16 u0x4F80, i16 u0x4300, i16 u0x0000, i16 u0x8000, i16 u0x4527, i16 u0xC032, i16 u0xBFD9, i16 u0xC000, i16 u0xC8F8, i16 u0x3F46, i16 u0x5062, i16 u0x0000, i16 u0x3F24, i16 u0x4066, i16 u0x42F1, i16 u0x0080, i16 u0x4B01, i16 u0xCF00, i16 u0xBF41, i16 u0xFF81, i16 u0xBF40, i16 u0x063B, i16 u0xC2CB, i16 u0x40A0, i16 u0x3F63, i16 u0xBF0C, i16 u0x41C4, i16 u0xFFC2, i16 u0x4134, i16 u0x0000, i16 u0x4F01, i16 u0x8000, i16 u0x7F80, i16 u0x7F80, i16 u0x8000, i16 u0xBFA7, i16 u0x0001, i16 u0x7FC0, i16 u0x0000, i16 u0x3FC0, i16 u0x3E2C]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 16288
  call void @driver.copy(ptr %buffer0, ptr @driver.input.0.0, i64 1, i64 96)
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 16288
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 16383
  call void @driver.copy(ptr %buffer2, ptr @driver.input.2.0, i64 1, i64 1)
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2)
  call void @driver.check(ptr %buffer0, ptr @driver.input.0.0, ptr null, i64 1, i64 96, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.expected.1.0, ptr null, i64 1, i64 96, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.input.2.0, ptr null, i64 1, i64 1, i8 u0xC9)
  call void @driver.check(ptr %memory2, ptr @driver.canary.2, ptr null, i64 0, i64 16384, i8 u0xC9)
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
