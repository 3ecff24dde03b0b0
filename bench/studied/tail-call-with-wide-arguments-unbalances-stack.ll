; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 18-19 wrong-code: fault

; LLVM 19.1.7 miscompiles this: fault
; Written after https://github.com/llvm/llvm-project/issues/105223
; Assembly checks are from LLVM 20.1.8.

define internal tailcc i64 @callee(i64 %a, i64 %b, i64 %c, i64 %d, i256 %e, i256 %g, i64 %h) #0 {
; CHECK-LABEL: callee:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movq %rdi, %rax
; CHECK-NEXT:    addq {{[0-9]+}}(%rsp), %rax
; CHECK-NEXT:    retq $56
  %r = add i64 %a, %h
  ret i64 %r
}

define internal tailcc i64 @hop(i64 %x) #0 {
; CHECK-LABEL: hop:
; CHECK:       # %bb.0:
; CHECK-NEXT:    subq $104, %rsp
; CHECK-NEXT:    .cfi_def_cfa_offset 112
; CHECK-NEXT:    xorps %xmm0, %xmm0
; CHECK-NEXT:    movaps %xmm0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %rdi, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq {{[0-9]+}}(%rsp), %rax
; CHECK-NEXT:    movaps %xmm0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq %rax, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq $5, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movq $0, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movl $1, %esi
; CHECK-NEXT:    movl $2, %edx
; CHECK-NEXT:    movl $3, %ecx
; CHECK-NEXT:    movl $4, %r8d
; CHECK-NEXT:    xorl %r9d, %r9d
; CHECK-NEXT:    addq $56, %rsp
; CHECK-NEXT:    .cfi_def_cfa_offset 56
; CHECK-NEXT:    jmp callee # TAILCALL
  %r = tail call tailcc i64 @callee(i64 %x, i64 1, i64 2, i64 3, i256 4, i256 5, i64 %x)
  ret i64 %r
}

define i64 @f(i64 %x) nounwind {
; CHECK-LABEL: f:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushq %rax
; CHECK-NEXT:    callq hop
; CHECK-NEXT:    retq
  %r = call tailcc i64 @hop(i64 %x)
  ret i64 %r
}

attributes #0 = { noinline }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "callee"
; Input set: seed=4440747390219603274 style=0 tolerated=94 pattern=0xffffffffffffffff stack=0 globals=1 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xE3
@driver.input.1000.0 = internal constant [1 x i64] [i64 u0xFFFFFFFFFFFFFFFF]
@driver.input.1001.0 = internal constant [1 x i64] [i64 u0xF13B3ABB880E4E2D]
@driver.input.1002.0 = internal constant [1 x i64] [i64 u0xFFFFFFFFFFFFFFFF]
@driver.input.1003.0 = internal constant [1 x i64] [i64 u0x8000000000000001]
@driver.input.1004.0 = internal constant [32 x i8] [i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0xE0, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF]
@driver.input.1005.0 = internal constant [32 x i8] [i8 u0xC1, i8 u0x3C, i8 u0xAF, i8 u0x23, i8 u0x97, i8 u0xB4, i8 u0xBA, i8 u0xB5, i8 u0x86, i8 u0xE2, i8 u0xB4, i8 u0x57, i8 u0xDF, i8 u0xF6, i8 u0xE9, i8 u0x29, i8 u0x7B, i8 u0x64, i8 u0x15, i8 u0x99, i8 u0xAF, i8 u0x29, i8 u0xEB, i8 u0x9C, i8 u0xA4, i8 u0x59, i8 u0xAD, i8 u0xF9, i8 u0x2D, i8 u0x95, i8 u0x6A, i8 u0x63]
@driver.input.1006.0 = internal constant [1 x i64] [i64 u0xFFFFFFFFFFFF7FFF]
@driver.expected.result.0 = internal constant [1 x i64] [i64 u0xFFFFFFFFFFFF7FFE]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define void @lanefuzz.call.callee(ptr %frame) noinline nounwind {
  %arg0 = load i64, ptr %frame, align 1
  %arg1.at = getelementptr i8, ptr %frame, i64 16
  %arg1 = load i64, ptr %arg1.at, align 1
  %arg2.at = getelementptr i8, ptr %frame, i64 32
  %arg2 = load i64, ptr %arg2.at, align 1
  %arg3.at = getelementptr i8, ptr %frame, i64 48
  %arg3 = load i64, ptr %arg3.at, align 1
  %arg4.at = getelementptr i8, ptr %frame, i64 64
  %arg4 = load i256, ptr %arg4.at, align 1
  %arg5.at = getelementptr i8, ptr %frame, i64 112
  %arg5 = load i256, ptr %arg5.at, align 1
  %arg6.at = getelementptr i8, ptr %frame, i64 160
  %arg6 = load i64, ptr %arg6.at, align 1
  %result = call cc 18 i64 @callee(i64 %arg0, i64 %arg1, i64 %arg2, i64 %arg3, i256 %arg4, i256 %arg5, i64 %arg6)
  %result.at = getelementptr i8, ptr %frame, i64 176
  store i64 %result, ptr %result.at, align 1
  ret void
}

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up the arguments and the result.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, i64 1, i64 8)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000010 to ptr), ptr @driver.input.1001.0, i64 1, i64 8)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000020 to ptr), ptr @driver.input.1002.0, i64 1, i64 8)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000030 to ptr), ptr @driver.input.1003.0, i64 1, i64 8)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000040 to ptr), ptr @driver.input.1004.0, i64 1, i64 32)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000070 to ptr), ptr @driver.input.1005.0, i64 1, i64 32)
  call void @driver.copy(ptr inttoptr (i64 u0x10830000A0 to ptr), ptr @driver.input.1006.0, i64 1, i64 8)
  %status = call i32 @driver.enter()
  ; Check the arguments and the result.
  call void @driver.check(ptr inttoptr (i64 u0x10830000B0 to ptr), ptr @driver.expected.result.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000010 to ptr), ptr @driver.input.1001.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000020 to ptr), ptr @driver.input.1002.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000030 to ptr), ptr @driver.input.1003.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000040 to ptr), ptr @driver.input.1004.0, ptr null, i64 1, i64 32, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000070 to ptr), ptr @driver.input.1005.0, ptr null, i64 1, i64 32, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x10830000A0 to ptr), ptr @driver.input.1006.0, ptr null, i64 1, i64 8, i8 u0xE3)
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
module asm "call lanefuzz.call.callee; mov driver.enter.sp(%rip), %rsp"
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
