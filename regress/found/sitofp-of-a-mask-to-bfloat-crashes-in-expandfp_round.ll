; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; FAILS-ON: 24+ crash: fatal signal in isel

; LLVM 24.0.0 crashes: SIGSEGV in X86 DAG->DAG Instruction Selection (llvm::TargetLowering::expandFP_ROUND), on sitofp <8 x i1> to <8 x bfloat>
; Assembly checks are from LLVM 23.1.4.

define <8 x bfloat> @test(<8 x bfloat> %a) nounwind {
; CHECK-LABEL: test:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushq %rbp
; CHECK-NEXT:    pushq %r14
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    subq {{.*}}
; CHECK:         movq {{.*}}
; CHECK-NEXT:    movq {{.*}}
; CHECK-NEXT:    shrq {{.*}}
; CHECK-NEXT:    movq {{.*}}
; CHECK-NEXT:    shrq {{.*}}
; CHECK-NEXT:    movl {{.*}}
; CHECK:         movd {{.*}}
; CHECK-NEXT:    xorps {{.*}}
; CHECK-NEXT:    cmpeqss {{.*}}
; CHECK-NEXT:    movd {{.*}}
; CHECK:         shll {{.*}}
; CHECK-NEXT:    movd {{.*}}
; CHECK-NEXT:    cmpeqss {{.*}}
; CHECK:         pinsrw {{.*}}
; CHECK-NEXT:    shll {{.*}}
; CHECK-NEXT:    movd {{.*}}
; CHECK-NEXT:    cmpeqss {{.*}}
; CHECK-NEXT:    movd {{.*}}
; CHECK:         pinsrw {{.*}}
; CHECK:         cvtdq2ps %xmm0, %xmm0
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK:         cvtdq2ps {{.*}}
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK:         orl %ebp, %ebx
; CHECK:         cvtdq2ps %xmm0, %xmm0
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK:         cvtdq2ps %xmm0, %xmm0
; CHECK-NEXT:    callq __truncsfbf2@PLT
; CHECK:         orl %ebp, %r14d
; CHECK-NEXT:    shlq $32, %r14
; CHECK-NEXT:    orq %rbx, %r14
; CHECK:         callq __truncsfbf2@PLT
; CHECK:         shll $16, %eax
; CHECK:         orl %eax, %ecx
; CHECK-NEXT:    movq %rcx, %rax
; CHECK-NEXT:    shlq $32, %rax
; CHECK-NEXT:    orq %rcx, %rax
; CHECK-NEXT:    movq %r14, %xmm1
; CHECK-NEXT:    movq %rax, %xmm0
; CHECK-NEXT:    punpcklqdq {{.*#+}} xmm0 = xmm0[0],xmm1[0]
; CHECK-NEXT:    addq {{.*}}
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %r14
; CHECK-NEXT:    popq %rbp
; CHECK-NEXT:    retq
  %cmp = fcmp oeq <8 x bfloat> %a, <bfloat 0xR7FC0, bfloat poison, bfloat 0xR7FC0, bfloat 0xR7FC0, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR0000>
  %sitofp = sitofp <8 x i1> %cmp to <8 x bfloat>
  ret <8 x bfloat> %sitofp
}
