; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 15 crash: Unsupported library call operation
; FAILS-ON: 16-22 wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: float from sitofp of i256
; Written after https://github.com/llvm/llvm-project/issues/189054
; Assembly checks are from LLVM 23.1.4.

define float @f(i256 %x) #0 {
; CHECK-LABEL: f:
; CHECK:       # %bb.0: # %itofp-entry
; CHECK-NEXT:    movq %rcx, %rax
; CHECK-NEXT:    movq %rsi, %rcx
; CHECK-NEXT:    orq %rax, %rcx
; CHECK-NEXT:    movq %rdi, %r8
; CHECK-NEXT:    orq %rdx, %r8
; CHECK-NEXT:    orq %rcx, %r8
; CHECK-NEXT:    je .LBB0_1
; CHECK-NEXT:  # %bb.2: # %itofp-if-end
; CHECK-NEXT:    pushq %r15
; CHECK-NEXT:    pushq %r14
; CHECK-NEXT:    pushq %r12
; CHECK-NEXT:    pushq %rbx
; CHECK-NEXT:    subq $72, %rsp
; CHECK-NEXT:    movq %rax, %r10
; CHECK-NEXT:    sarq $63, %r10
; CHECK-NEXT:    movq %rax, %r14
; CHECK-NEXT:    xorq %r10, %r14
; CHECK-NEXT:    xorq %r10, %rdx
; CHECK-NEXT:    xorq %r10, %rsi
; CHECK-NEXT:    xorq %r10, %rdi
; CHECK-NEXT:    subq %r10, %rdi
; CHECK-NEXT:    sbbq %r10, %rsi
; CHECK-NEXT:    sbbq %r10, %rdx
; CHECK-NEXT:    sbbq %r10, %r14
; CHECK-NEXT:    bsrq %r14, %rcx
; CHECK-NEXT:    xorl $63, %ecx
; CHECK-NEXT:    bsrq %rdx, %r8
; CHECK-NEXT:    xorl $63, %r8d
; CHECK-NEXT:    orl $64, %r8d
; CHECK-NEXT:    testq %r14, %r14
; CHECK-NEXT:    cmovnel %ecx, %r8d
; CHECK-NEXT:    bsrq %rsi, %r9
; CHECK-NEXT:    xorl $63, %r9d
; CHECK-NEXT:    bsrq %rdi, %rcx
; CHECK-NEXT:    xorl $63, %ecx
; CHECK-NEXT:    orl $64, %ecx
; CHECK-NEXT:    testq %rsi, %rsi
; CHECK-NEXT:    cmovnel %r9d, %ecx
; CHECK-NEXT:    subl $-128, %ecx
; CHECK-NEXT:    movq %rdx, %r9
; CHECK-NEXT:    orq %r14, %r9
; CHECK-NEXT:    cmovnel %r8d, %ecx
; CHECK-NEXT:    movl $256, %ebx # imm = 0x100
; CHECK-NEXT:    subl %ecx, %ebx
; CHECK-NEXT:    movl $255, %r11d
; CHECK-NEXT:    subl %ecx, %r11d
; CHECK-NEXT:    cmpl $25, %ebx
; CHECK-NEXT:    jl .LBB0_10
; CHECK-NEXT:  # %bb.3: # %itofp-if-then4
; CHECK-NEXT:    cmpl $26, %ebx
; CHECK-NEXT:    je .LBB0_7
; CHECK-NEXT:  # %bb.4: # %itofp-if-then4
; CHECK-NEXT:    cmpl $25, %ebx
; CHECK-NEXT:    je .LBB0_5
; CHECK-NEXT:  # %bb.6: # %itofp-sw-default
; CHECK-NEXT:    xorps %xmm0, %xmm0
; CHECK-NEXT:    movaps %xmm0, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movaps %xmm0, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %rdi, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %rsi, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %rdx, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %r14, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movb $-26, %r9b
; CHECK-NEXT:    subb %cl, %r9b
; CHECK-NEXT:    movl %r9d, %r8d
; CHECK-NEXT:    shrb $6, %r8b
; CHECK-NEXT:    movzbl %r8b, %r8d
; CHECK-NEXT:    movq -64(%rsp,%r8,8), %r15
; CHECK-NEXT:    movq -56(%rsp,%r8,8), %r12
; CHECK-NEXT:    movq %rcx, %r8
; CHECK-NEXT:    movl %r9d, %ecx
; CHECK-NEXT:    shrdq %cl, %r12, %r15
; CHECK-NEXT:    addb $26, %r8b
; CHECK-NEXT:    movq %rdi, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movaps %xmm0, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movaps %xmm0, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %rsi, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %rdx, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %r14, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movl %r8d, %ecx
; CHECK-NEXT:    shrb $3, %cl
; CHECK-NEXT:    andb $24, %cl
; CHECK-NEXT:    negb %cl
; CHECK-NEXT:    movsbq %cl, %rcx
; CHECK-NEXT:    movq -80(%rsp,%rcx), %rdx
; CHECK-NEXT:    movq -96(%rsp,%rcx), %rsi
; CHECK-NEXT:    movq -88(%rsp,%rcx), %rdi
; CHECK-NEXT:    movq %rsi, %r9
; CHECK-NEXT:    orq %rdx, %r9
; CHECK-NEXT:    movq -72(%rsp,%rcx), %r14
; CHECK-NEXT:    orq %rdi, %r14
; CHECK-NEXT:    movl %r8d, %ecx
; CHECK-NEXT:    shldq %cl, %r9, %r14
; CHECK-NEXT:    shldq %cl, %rdi, %rdx
; CHECK-NEXT:    shlq %cl, %rsi
; CHECK-NEXT:    orq %rdx, %rsi
; CHECK-NEXT:    xorl %edi, %edi
; CHECK-NEXT:    orq %r14, %rsi
; CHECK-NEXT:    setne %dil
; CHECK-NEXT:    orq %r15, %rdi
; CHECK-NEXT:  .LBB0_7: # %itofp-sw-epilog
; CHECK-NEXT:    movl %edi, %edx
; CHECK-NEXT:    shrl $2, %edx
; CHECK-NEXT:    andl $1, %edx
; CHECK-NEXT:    orq %rdi, %rdx
; CHECK-NEXT:    addq $1, %rdx
; CHECK-NEXT:    testl $67108864, %edx # imm = 0x4000000
; CHECK-NEXT:    jne .LBB0_9
; CHECK-NEXT:  # %bb.8:
; CHECK-NEXT:    shrq $2, %rdx
; CHECK-NEXT:  .LBB0_11: # %itofp-if-end26
; CHECK-NEXT:    movl %r11d, %ebx
; CHECK-NEXT:    cmpl $127, %r11d
; CHECK-NEXT:    ja .LBB0_13
; CHECK-NEXT:  .LBB0_14: # %select.false
; CHECK-NEXT:    andl $-2147483648, %r10d # imm = 0x80000000
; CHECK-NEXT:    shll $23, %ebx
; CHECK-NEXT:    addl $1065353216, %ebx # imm = 0x3F800000
; CHECK-NEXT:    andl $8388607, %edx # imm = 0x7FFFFF
; CHECK-NEXT:    orl %r10d, %edx
; CHECK-NEXT:    orl %ebx, %edx
; CHECK-NEXT:    movd %edx, %xmm0
; CHECK-NEXT:  .LBB0_15: # %select.end
; CHECK-NEXT:    addq $72, %rsp
; CHECK-NEXT:    popq %rbx
; CHECK-NEXT:    popq %r12
; CHECK-NEXT:    popq %r14
; CHECK-NEXT:    popq %r15
; CHECK-NEXT:    retq
; CHECK-NEXT:  .LBB0_1:
; CHECK-NEXT:    xorps %xmm0, %xmm0
; CHECK-NEXT:    retq
; CHECK-NEXT:  .LBB0_10: # %itofp-if-else
; CHECK-NEXT:    movq %rdi, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    xorps %xmm0, %xmm0
; CHECK-NEXT:    movaps %xmm0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movaps %xmm0, (%rsp)
; CHECK-NEXT:    addb $24, %cl
; CHECK-NEXT:    movl %ecx, %edx
; CHECK-NEXT:    shrb $3, %dl
; CHECK-NEXT:    andb $24, %dl
; CHECK-NEXT:    negb %dl
; CHECK-NEXT:    movsbq %dl, %rdx
; CHECK-NEXT:    movq 32(%rsp,%rdx), %rdx
; CHECK-NEXT:    # kill: def $cl killed $cl killed $rcx
; CHECK-NEXT:    shlq %cl, %rdx
; CHECK-NEXT:    jmp .LBB0_11
; CHECK-NEXT:  .LBB0_9: # %itofp-if-then20
; CHECK-NEXT:    shrq $3, %rdx
; CHECK-NEXT:    cmpl $127, %r11d
; CHECK-NEXT:    jbe .LBB0_14
; CHECK-NEXT:  .LBB0_13:
; CHECK-NEXT:    shrq $63, %rax
; CHECK-NEXT:    movd {{.*#+}} xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    jmp .LBB0_15
; CHECK-NEXT:  .LBB0_5: # %itofp-sw-bb
; CHECK-NEXT:    addq %rdi, %rdi
; CHECK-NEXT:    jmp .LBB0_7
  %r = sitofp i256 %x to float
  ret float %r
}

attributes #0 = { nounwind }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "f"
; Input set: seed=0 style=0 tolerated=94 pattern=0xffffffffffffffff stack=0 globals=1 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xE3
@driver.input.1000.0 = internal constant [32 x i8] [i8 u0x33, i8 u0xCA, i8 u0xB8, i8 u0xBE, i8 u0x6A, i8 u0x3D, i8 u0x71, i8 u0x3F, i8 u0xB5, i8 u0x8A, i8 u0x0B, i8 u0x3F, i8 u0x75, i8 u0xBA, i8 u0xB6, i8 u0xDF, i8 u0x9C, i8 u0xEC, i8 u0xA3, i8 u0xFF, i8 u0x9C, i8 u0x2A, i8 u0x5C, i8 u0x96, i8 u0x34, i8 u0xDC, i8 u0xFB, i8 u0xF9, i8 u0xB8, i8 u0xDE, i8 u0x73, i8 u0x0F]
@driver.expected.result.0 = internal constant [1 x i32] [i32 u0x7F800000]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define void @lanefuzz.call.f(ptr %frame) noinline nounwind {
  %arg0 = load i256, ptr %frame, align 1
  %result = call float @f(i256 %arg0)
  %result.at = getelementptr i8, ptr %frame, i64 48
  store float %result, ptr %result.at, align 1
  ret void
}

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up the arguments and the result.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, i64 1, i64 32)
  %status = call i32 @driver.enter()
  ; Check the arguments and the result.
  call void @driver.check(ptr inttoptr (i64 u0x1083000030 to ptr), ptr @driver.expected.result.0, ptr null, i64 1, i64 4, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, ptr null, i64 1, i64 32, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xE3)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %verdict = zext i1 %failed to i32
  ret i32 %verdict
}

; Makes the call on a stack at a fixed address, with a known pattern in it and in the registers.
declare i32 @driver.enter()
module asm ".lcomm driver.enter.sp, 8; .text; driver.enter:"
module asm ".irp r,rbx,rbp,r12,r13,r14,r15; push %\\r; .endr; mov %rsp, driver.enter.sp(%rip)"
module asm "movabs $0x1283fff000, %rsp; movabs $0xffffffffffffffff, %rax"
module asm "lea -16384(%rsp), %rdi; mov $2176, %ecx; rep stosq"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movq %rax, %xmm\\r; punpcklqdq %xmm\\r, %xmm\\r; .endr"
module asm ".irp r,rsi,rdx,rcx,r8,r9,r10,r11,rbx,rbp,r12,r13,r14,r15; mov %rax, %\\r; .endr"
module asm "movabs $0x1083000000, %rdi"
module asm "call lanefuzz.call.f; mov driver.enter.sp(%rip), %rsp"
module asm ".irp r,r15,r14,r13,r12,rbp,rbx; pop %\\r; .endr; ret"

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
