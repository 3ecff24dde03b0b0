; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f,+avx512vl < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f,+avx512vl -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512vl
; FAILS-ON: 15-22 wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <8 x i32> from select
; Written after https://github.com/llvm/llvm-project/issues/157929
; Assembly checks are from LLVM 23.1.4.

declare <8 x i32> @llvm.x86.avx512.pternlog.d.256(<8 x i32>, <8 x i32>, <8 x i32>, i32)

define <8 x i32> @f(ptr %p, <8 x i32> %a, <8 x i32> %b, i8 %k) #0 {
; CHECK-LABEL: f:
; CHECK:       # %bb.0:
; CHECK-NEXT:    kmovw %esi, %k1
; CHECK-NEXT:    vpternlogd {{.*#+}} ymm0 {%k1} = mem ^ (ymm1 & (ymm0 ^ mem))
; CHECK-NEXT:    retq
  %m = load <8 x i32>, ptr %p, align 32
  %t = call <8 x i32> @llvm.x86.avx512.pternlog.d.256(<8 x i32> %m, <8 x i32> %a, <8 x i32> %b, i32 216)
  %lanes = bitcast i8 %k to <8 x i1>
  %r = select <8 x i1> %lanes, <8 x i32> %t, <8 x i32> %a
  ret <8 x i32> %r
}

attributes #0 = { nounwind }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "f"
; Input set: seed=1328466062996180390 style=0 tolerated=94 pattern=0xffffffffffffffff stack=0 globals=1 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xE3
@driver.input.1000.0 = internal constant [1 x i64] [i64 u0x000000108B000FE0]
@driver.input.1001.0 = internal constant [8 x i32] [i32 u0x00000000, i32 u0x7FFFFFFF, i32 u0xEF895FF8, i32 u0x00000017, i32 u0x80000000, i32 u0xFFFFFF80, i32 u0x7FFFFFFF, i32 u0x08000001]
@driver.input.1002.0 = internal constant [8 x i32] [i32 u0x7FFFFFFF, i32 u0x00000014, i32 u0x76DA8354, i32 u0xFFFFFFFF, i32 u0x80000000, i32 u0x80000001, i32 u0xBCE6E6F4, i32 u0xD969E4F8]
@driver.input.1003.0 = internal constant [1 x i8] [i8 u0xFD]
@driver.canary.1 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [8 x i32] [i32 u0x80000000, i32 u0xA1A643D8, i32 u0x20000000, i32 u0x7FFFFFFF, i32 u0x80000000, i32 u0x00000000, i32 u0x7FFFFFFF, i32 u0x00000008]
@driver.expected.result.0 = internal constant [8 x i32] [i32 u0x80000000, i32 u0x7FFFFFFF, i32 u0x66880350, i32 u0x00000017, i32 u0x80000000, i32 u0x80000000, i32 u0x7FFFFFFF, i32 u0x08000000]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define void @lanefuzz.call.f(ptr %frame) noinline nounwind {
  %arg0 = load ptr, ptr %frame, align 1
  %arg1.at = getelementptr i8, ptr %frame, i64 16
  %arg1 = load <8 x i32>, ptr %arg1.at, align 1
  %arg2.at = getelementptr i8, ptr %frame, i64 64
  %arg2 = load <8 x i32>, ptr %arg2.at, align 1
  %arg3.at = getelementptr i8, ptr %frame, i64 112
  %arg3 = load i8, ptr %arg3.at, align 1
  %result = call <8 x i32> @f(ptr %arg0, <8 x i32> %arg1, <8 x i32> %arg2, i8 %arg3)
  %result.at = getelementptr i8, ptr %frame, i64 128
  store <8 x i32> %result, ptr %result.at, align 1
  ret void
}

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up the arguments and the result.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, i64 1, i64 8)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000010 to ptr), ptr @driver.input.1001.0, i64 1, i64 32)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000040 to ptr), ptr @driver.input.1002.0, i64 1, i64 32)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000070 to ptr), ptr @driver.input.1003.0, i64 1, i64 1)
  ; Set up buffer 0.
  call ptr @mmap(ptr inttoptr (i64 u0x108B000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000FE0 to ptr), ptr @driver.input.0.0, i64 1, i64 32)
  %status = call i32 @driver.enter()
  ; Check the arguments and the result.
  call void @driver.check(ptr inttoptr (i64 u0x1083000080 to ptr), ptr @driver.expected.result.0, ptr null, i64 1, i64 32, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.1000.0, ptr null, i64 1, i64 8, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000010 to ptr), ptr @driver.input.1001.0, ptr null, i64 1, i64 32, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000040 to ptr), ptr @driver.input.1002.0, ptr null, i64 1, i64 32, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000070 to ptr), ptr @driver.input.1003.0, ptr null, i64 1, i64 1, i8 u0xE3)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xE3)
  ; Check buffer 0.
  call void @driver.check(ptr inttoptr (i64 u0x108B000FE0 to ptr), ptr @driver.input.0.0, ptr null, i64 1, i64 32, i8 u0xC5)
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, ptr null, i64 0, i64 4096, i8 u0xC5)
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
