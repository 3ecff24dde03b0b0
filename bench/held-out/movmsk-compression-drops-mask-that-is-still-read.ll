; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64 -mattr=+avx512dq,+avx512vl -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512dq, host-avx512vl, host-cmov, host-mmx
; FAILS-ON: 22 wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <4 x i128> from select
; Written after https://github.com/llvm/llvm-project/issues/198197

define void @f(<4 x i64> %v, ptr %p) #0 {
  %neg = icmp slt <4 x i64> %v, zeroinitializer
  %zero = icmp eq <4 x i64> %v, zeroinitializer
  %abs = and <4 x i64> %v, <i64 9223372036854775807, i64 9223372036854775807, i64 9223372036854775807, i64 9223372036854775807>
  %mag = zext <4 x i64> %abs to <4 x i128>
  %minus = sub <4 x i128> zeroinitializer, %mag
  %s = select <4 x i1> %neg, <4 x i128> %minus, <4 x i128> %mag
  %r = select <4 x i1> %zero, <4 x i128> zeroinitializer, <4 x i128> %s
  store <4 x i128> %r, ptr %p, align 16
  ret void
}

attributes #0 = { nounwind }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "f"
; Input set: seed=15659526185169488259 style=1 tolerated=94 pattern=0x5a693c964bd21e55 stack=16 globals=0 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xE3
@driver.input.1000.0 = internal constant [4 x i64] [i64 u0x0000000000000003, i64 u0x0000000000000001, i64 u0x0000000000000002, i64 u0xFFFFFFFFFFFFFFFF]
@driver.input.1001.0 = internal constant [1 x i64] [i64 u0x000000108B000FC0]
@driver.canary.1 = internal constant i8 u0xC7
@driver.expected.1.0 = internal constant [64 x i8] [i8 u0x03, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x01, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x02, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x01, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x00, i8 u0x80, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF, i8 u0xFF]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define void @lanefuzz.call.f(ptr %frame) noinline nounwind {
  %arg0 = load <4 x i64>, ptr %frame, align 1
  %arg1.at = getelementptr i8, ptr %frame, i64 48
  %arg1 = load ptr, ptr %arg1.at, align 1
  call void @f(<4 x i64> %arg0, ptr %arg1)
  ret void
}

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up the arguments and the result.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, i64 1, i64 32)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000030 to ptr), ptr @driver.input.1001.0, i64 1, i64 8)
  ; Set up buffer 1.
  call ptr @mmap(ptr inttoptr (i64 u0x108B000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, i64 0, i64 4096)
  %status = call i32 @driver.enter()
  ; Check the arguments and the result.
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, ptr null, i64 1, i64 32, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000030 to ptr), ptr @driver.input.1001.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xE3)
  ; Check buffer 1.
  call void @driver.check(ptr inttoptr (i64 u0x108B000FC0 to ptr), ptr @driver.expected.1.0, ptr null, i64 1, i64 64, i8 u0xC7)
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, ptr null, i64 0, i64 4096, i8 u0xC7)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %verdict = zext i1 %failed to i32
  ret i32 %verdict
}

; Makes the call on a stack at a fixed address, with a known pattern in it and in the registers.
declare i32 @driver.enter()
module asm ".lcomm driver.enter.sp, 8; .text; driver.enter:"
module asm ".irp r,rbx,rbp,r12,r13,r14,r15; push %\\r; .endr; mov %rsp, driver.enter.sp(%rip)"
module asm "movabs $0x1283ffeff0, %rsp; movabs $0x5a693c964bd21e55, %rax"
module asm "lea -16384(%rsp), %rdi; mov $2176, %ecx; rep stosq"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31; vbroadcastsd (%rsp), %zmm\\r; .endr"
module asm ".irp r,0,1,2,3,4,5,6,7; kmovw %eax, %k\\r; .endr"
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
