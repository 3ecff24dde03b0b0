; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 15-17 wrong-code: wrong value

; LLVM 17.0.6 miscompiles this: wrong value: i32 from load
; Written after https://github.com/llvm/llvm-project/issues/63645
; Assembly checks are from LLVM 18.1.8.

@start = dso_local global i32 0
@other = dso_local global i64 0

define i32 @f() nounwind {
; CHECK-LABEL: f:
; CHECK:       # %bb.0: # %entry
; CHECK-NEXT:    movl $0, start(%rip)
; CHECK-NEXT:    movq $11, other(%rip)
; CHECK-NEXT:    movabsq $31357556235397, %rax # imm = 0x1C8500001C85
; CHECK-NEXT:    movq %rax, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movl -{{[0-9]+}}(%rsp), %eax
; CHECK-NEXT:    cmpl $6999, %eax # imm = 0x1B57
; CHECK-NEXT:    jg .LBB0_2
; CHECK-NEXT:  # %bb.1: # %low
; CHECK-NEXT:    movq $3, other(%rip)
; CHECK-NEXT:  .LBB0_2: # %done
; CHECK-NEXT:    retq
entry:
  %pair = alloca [2 x i32], align 4
  store i32 0, ptr @start, align 4
  %second = getelementptr inbounds [2 x i32], ptr %pair, i64 0, i64 1
  call void @llvm.lifetime.start.p0(i64 8, ptr %pair)
  store i32 7301, ptr %pair, align 4
  store i32 7301, ptr %second, align 4
  call void @llvm.lifetime.end.p0(i64 8, ptr %pair)
  call void @llvm.lifetime.start.p0(i64 8, ptr %pair)
  store i64 11, ptr @other, align 8
  %i = load i32, ptr @start, align 4
  %i.wide = zext i32 %i to i64
  %at.i = getelementptr inbounds [2 x i32], ptr %pair, i64 0, i64 %i.wide
  store i32 7301, ptr %at.i, align 4
  %j = add i32 %i, 1
  %j.wide = zext i32 %j to i64
  %at.j = getelementptr inbounds [2 x i32], ptr %pair, i64 0, i64 %j.wide
  store i32 7301, ptr %at.j, align 4
  %r = load i32, ptr %second, align 4
  %c = icmp slt i32 %r, 7000
  br i1 %c, label %low, label %done

low:
  store i64 3, ptr @other, align 8
  br label %done

done:
  call void @llvm.lifetime.end.p0(i64 8, ptr %pair)
  ret i32 %r
}

declare void @llvm.lifetime.start.p0(i64, ptr)

declare void @llvm.lifetime.end.p0(i64, ptr)


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "f"
; Input set: seed=519371526276489865 style=0 tolerated=94 pattern=0xffffffffffffffff stack=0 globals=1 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xE3
@driver.canary.1 = internal constant i8 u0xE3
@driver.canary.2 = internal constant i8 u0xC9
@driver.expected.result.0 = internal constant [1 x i32] [i32 u0x00001C85]
@driver.expected.1237842783.0 = internal constant [1 x i32] [i32 u0x00000000]
@driver.expected.1381294466.0 = internal constant [1 x i64] [i64 u0x000000000000000B]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define void @lanefuzz.call.f(ptr %frame) noinline nounwind {
  %result = call i32 @f()
  store i32 %result, ptr %frame, align 1
  ret void
}

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up the arguments and the result.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  ; Set up @start.
  call void @driver.copy(ptr @start, ptr @driver.canary.1, i64 0, i64 4)
  ; Set up @other.
  call void @driver.copy(ptr @other, ptr @driver.canary.2, i64 0, i64 8)
  %status = call i32 @driver.enter()
  ; Check the arguments and the result.
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.expected.result.0, ptr null, i64 1, i64 4, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xE3)
  ; Check @start.
  call void @driver.check(ptr @start, ptr @driver.expected.1237842783.0, ptr null, i64 1, i64 4, i8 u0xE3)
  call void @driver.check(ptr @start, ptr @driver.canary.1, ptr null, i64 0, i64 4, i8 u0xE3)
  ; Check @other.
  call void @driver.check(ptr @other, ptr @driver.expected.1381294466.0, ptr null, i64 1, i64 8, i8 u0xC9)
  call void @driver.check(ptr @other, ptr @driver.canary.2, ptr null, i64 0, i64 8, i8 u0xC9)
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
