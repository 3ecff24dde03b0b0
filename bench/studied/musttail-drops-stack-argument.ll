; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 22 wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: i64 from call
; Written after https://github.com/llvm/llvm-project/issues/199224
; Assembly checks are from LLVM 23.1.4.

define internal tailcc i64 @callee(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %g, i64 %h) #0 {
; CHECK-LABEL: callee:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movq {{[0-9]+}}(%rsp), %rax
; CHECK-NEXT:    retq $8
  ret i64 %h
}

define internal tailcc i64 @hop(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %g, i64 %h) #0 {
; CHECK-LABEL: hop:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movq $17, {{[0-9]+}}(%rsp)
; CHECK-NEXT:    movl $2, %edi
; CHECK-NEXT:    movl $3, %esi
; CHECK-NEXT:    movl $5, %edx
; CHECK-NEXT:    movl $7, %ecx
; CHECK-NEXT:    movl $11, %r8d
; CHECK-NEXT:    movl $13, %r9d
; CHECK-NEXT:    jmp callee # TAILCALL
  %r = musttail call tailcc i64 @callee(i64 2, i64 3, i64 5, i64 7, i64 11, i64 13, i64 17)
  ret i64 %r
}

define i64 @f(i64 %x) nounwind {
; CHECK-LABEL: f:
; CHECK:       # %bb.0:
; CHECK-NEXT:    pushq %rax
; CHECK-NEXT:    movq %rdi, (%rsp)
; CHECK-NEXT:    movq %rdi, %rsi
; CHECK-NEXT:    movq %rdi, %rdx
; CHECK-NEXT:    movq %rdi, %rcx
; CHECK-NEXT:    movq %rdi, %r8
; CHECK-NEXT:    movq %rdi, %r9
; CHECK-NEXT:    callq hop
; CHECK-NEXT:    retq
  %r = call tailcc i64 @hop(i64 %x, i64 %x, i64 %x, i64 %x, i64 %x, i64 %x, i64 %x)
  ret i64 %r
}

attributes #0 = { noinline }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "hop"
; Input set: seed=0 style=0 tolerated=94 pattern=0xffffffffffffffff stack=0 globals=1 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xE3
@driver.input.1000.0 = internal constant [1 x i64] [i64 u0x3F713D6ABEB8CA33]
@driver.input.1001.0 = internal constant [1 x i64] [i64 u0x67F7AABFCCB60C29]
@driver.input.1002.0 = internal constant [1 x i64] [i64 u0xD6ECFFBCC9F0AEAB]
@driver.input.1003.0 = internal constant [1 x i64] [i64 u0x000000000000003B]
@driver.input.1004.0 = internal constant [1 x i64] [i64 u0xFFFFFFFF7FF00001]
@driver.input.1005.0 = internal constant [1 x i64] [i64 u0x7FFFFFFFFFFFFFFF]
@driver.input.1006.0 = internal constant [1 x i64] [i64 u0x0000000000000000]
@driver.expected.result.0 = internal constant [1 x i64] [i64 u0x0000000000000011]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define void @lanefuzz.call.hop(ptr %frame) noinline nounwind {
  %arg0 = load i64, ptr %frame, align 1
  %arg1.at = getelementptr i8, ptr %frame, i64 16
  %arg1 = load i64, ptr %arg1.at, align 1
  %arg2.at = getelementptr i8, ptr %frame, i64 32
  %arg2 = load i64, ptr %arg2.at, align 1
  %arg3.at = getelementptr i8, ptr %frame, i64 48
  %arg3 = load i64, ptr %arg3.at, align 1
  %arg4.at = getelementptr i8, ptr %frame, i64 64
  %arg4 = load i64, ptr %arg4.at, align 1
  %arg5.at = getelementptr i8, ptr %frame, i64 80
  %arg5 = load i64, ptr %arg5.at, align 1
  %arg6.at = getelementptr i8, ptr %frame, i64 96
  %arg6 = load i64, ptr %arg6.at, align 1
  %result = call cc 18 i64 @hop(i64 %arg0, i64 %arg1, i64 %arg2, i64 %arg3, i64 %arg4, i64 %arg5, i64 %arg6)
  %result.at = getelementptr i8, ptr %frame, i64 112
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
  call void @driver.copy(ptr inttoptr (i64 u0x1083000040 to ptr), ptr @driver.input.1004.0, i64 1, i64 8)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000050 to ptr), ptr @driver.input.1005.0, i64 1, i64 8)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000060 to ptr), ptr @driver.input.1006.0, i64 1, i64 8)
  %status = call i32 @driver.enter()
  ; Check the arguments and the result.
  call void @driver.check(ptr inttoptr (i64 u0x1083000070 to ptr), ptr @driver.expected.result.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000010 to ptr), ptr @driver.input.1001.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000020 to ptr), ptr @driver.input.1002.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000030 to ptr), ptr @driver.input.1003.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000040 to ptr), ptr @driver.input.1004.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000050 to ptr), ptr @driver.input.1005.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000060 to ptr), ptr @driver.input.1006.0, ptr null, i64 1, i64 8, i8 u0xE3)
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
module asm "call lanefuzz.call.hop; mov driver.enter.sp(%rip), %rsp"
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
