; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 15-21 wrong-code: wrong value

; LLVM 21.1.8 miscompiles this: wrong value: bfloat from store
; Written after https://github.com/llvm/llvm-project/issues/151692

define bfloat @get(ptr %p) #0 {
  %v = load bfloat, ptr %p, align 2
  ret bfloat %v
}

define void @put(ptr %p, bfloat %v) #0 {
  store bfloat %v, ptr %p, align 2
  ret void
}

define void @f(ptr %from, ptr %to) #1 {
  %v = call bfloat @get(ptr %from)
  call void @put(ptr %to, bfloat %v)
  ret void
}

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "f"
; Input set: seed=0 style=0 tolerated=126 pattern=0xffffffffffffffff stack=0 globals=1 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xE3
@driver.input.1000.0 = internal constant [1 x i64] [i64 u0x000000108B000FFE]
@driver.input.1001.0 = internal constant [1 x i64] [i64 u0x0000001093000FFE]
@driver.canary.1 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [1 x i16] [i16 u0x7F80]
@driver.canary.2 = internal constant i8 u0xC7
@driver.expected.1.0 = internal constant [1 x i16] [i16 u0x7F80]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define void @lanefuzz.call.f(ptr %frame) noinline nounwind {
  %arg0 = load ptr, ptr %frame, align 1
  %arg1.at = getelementptr i8, ptr %frame, i64 16
  %arg1 = load ptr, ptr %arg1.at, align 1
  call void @f(ptr %arg0, ptr %arg1)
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
  ; Set up buffer 0.
  call ptr @mmap(ptr inttoptr (i64 u0x108B000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000FFE to ptr), ptr @driver.input.0.0, i64 1, i64 2)
  ; Set up buffer 1.
  call ptr @mmap(ptr inttoptr (i64 u0x1093000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1093000000 to ptr), ptr @driver.canary.2, i64 0, i64 4096)
  %status = call i32 @driver.enter()
  ; Check the arguments and the result.
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000010 to ptr), ptr @driver.input.1001.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xE3)
  ; Check buffer 0.
  call void @driver.check(ptr inttoptr (i64 u0x108B000FFE to ptr), ptr @driver.input.0.0, ptr null, i64 1, i64 2, i8 u0xC5)
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, ptr null, i64 0, i64 4096, i8 u0xC5)
  ; Check buffer 1.
  call void @driver.check(ptr inttoptr (i64 u0x1093000FFE to ptr), ptr @driver.expected.1.0, ptr null, i64 1, i64 2, i8 u0xC7)
  call void @driver.check(ptr inttoptr (i64 u0x1093000000 to ptr), ptr @driver.canary.2, ptr null, i64 0, i64 4096, i8 u0xC7)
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
