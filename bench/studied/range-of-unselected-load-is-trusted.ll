; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 15-16 wrong-code: wrong value

; LLVM 16.0.6 miscompiles this: main returned 28, not 4
; Written after https://github.com/llvm/llvm-project/issues/64589
; Assembly checks are from LLVM 17.0.6.

@flags = global [2 x i8] c"\01\06"

define i32 @main() nounwind {
; CHECK-LABEL: main:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movq flags@GOTPCREL(%rip), %rcx
; CHECK-NEXT:    movzbl {{.*}}
; CHECK-NEXT:    xorl %eax, %eax
; CHECK-NEXT:    orb {{.*}}
; CHECK-NEXT:    setne %al
; CHECK-NEXT:    shll $2, %eax
; CHECK-NEXT:    retq
  %first = load i8, ptr @flags, align 1, !range !0, !noundef !1
  %first.off = icmp eq i8 %first, 0
  %q = getelementptr i8, ptr @flags, i64 1
  %second = load i8, ptr %q, align 1, !range !0
  %second.off = icmp eq i8 %second, 0
  %both = select i1 %first.off, i1 %second.off, i1 false
  %r = select i1 %both, i8 0, i8 4
  %w = zext i8 %r to i32
  ret i32 %w
}

!0 = !{i8 0, i8 2}
!1 = !{}


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "main"
; Input set: seed=4337011798249216673 style=0 tolerated=94 pattern=0xffffffffffffffff stack=0 globals=0 steps=0 loops=0
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @on_exit(ptr, ptr)
declare void @exit(i32)
declare void @_Exit(i32)
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @driver.start, ptr null }]

; Runs in place of main.
define internal void @driver.start() noinline optnone {
  call i32 @on_exit(ptr @driver.finish, ptr null)
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  %status = call i32 @driver.enter()
  call void @exit(i32 %status)
  ret void
}

define internal void @driver.finish(i32 %status, ptr %unused) noinline optnone {
  %exit = and i32 %status, 255
  %holds0 = icmp eq i32 %exit, 4
  call void @driver.require(i1 %holds0)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %verdict = zext i1 %failed to i32
  call void @_Exit(i32 %verdict)
  ret void
}

; Makes the call on a stack at a fixed address, with a known pattern in it and in the registers.
declare i32 @driver.enter()
module asm ".lcomm driver.enter.sp, 8; .text; driver.enter:"
module asm ".irp r,rbx,rbp,r12,r13,r14,r15; push %\\r; .endr; mov %rsp, driver.enter.sp(%rip)"
module asm "movabs $0x1283fff000, %rsp; movabs $0xffffffffffffffff, %rax"
module asm "lea -16384(%rsp), %rdi; mov $2176, %ecx; rep stosq"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movq %rax, %xmm\\r; punpcklqdq %xmm\\r, %xmm\\r; .endr"
module asm ".irp r,rsi,rdx,rcx,r8,r9,r10,r11,rbx,rbp,r12,r13,r14,r15; mov %rax, %\\r; .endr"
module asm "movabs $0x1, %rdi"
module asm "call main; mov driver.enter.sp(%rip), %rsp"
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

; Fails the test unless %holds.
define internal void @driver.require(i1 %holds) noinline optnone {
entry:
  br i1 %holds, label %done, label %fail
fail:
  store volatile i8 1, ptr @driver.wrong
  br label %done
done:
  ret void
}
