; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-aarch64
; FAILS-ON: 15+ wrong-code: fault

; LLVM 22.1.8 miscompiles this: fault, on tailcc
; This was found under the emulator qemu-aarch64.

define void @kernel(ptr noalias %p) nounwind {
  %call = call tailcc [2 x i64] @pass.4(ptr byval({ i8 }) align 8 %p)
  %load = load volatile i8, ptr %p, align 1
  ret void
}

define internal tailcc [2 x i64] @pass.4(ptr byval({ i8 }) align 8 %p) nounwind {
  ret [2 x i64] zeroinitializer
}


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "kernel"
; Input set: seed=646668309709132382 style=0 tolerated=0 pattern=0xffffffffffffffff stack=0 globals=0 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [1 x i8] [i8 u0x7F]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up buffer 0.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000FF8 to ptr), ptr @driver.input.0.0, i64 1, i64 1)
  %status = call i32 @driver.enter()
  ; Check buffer 0.
  call void @driver.check(ptr inttoptr (i64 u0x1083000FF8 to ptr), ptr @driver.input.0.0, ptr null, i64 1, i64 1, i8 u0xC5)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xC5)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %verdict = zext i1 %failed to i32
  ret i32 %verdict
}

; Makes the call on a stack at a fixed address, with a known pattern in it and in the registers.
declare i32 @driver.enter()
module asm ".local driver.enter.saved; .comm driver.enter.saved, 168, 8; .text; .balign 4; driver.enter:"
module asm "adrp x9, driver.enter.saved; add x9, x9, :lo12:driver.enter.saved; .irp r,19,20,21,22,23,24,25,26,27,28,29,30; str x\\r, [x9], #8; .endr; .irp r,8,9,10,11,12,13,14,15; str d\\r, [x9], #8; .endr; mov x10, sp; str x10, [x9]"
module asm "ldr x9, =0x1283fff000; mov sp, x9; ldr x8, =0xffffffffffffffff"
module asm "sub x9, x9, #16384; mov x10, #17408; 1: str x8, [x9], #8; subs x10, x10, #8; b.ne 1b"
module asm ".arch_extension simd; .irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31; dup v\\r\\().2d, x8; .endr"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29; mov x\\r, x8; .endr"
module asm "ldr x0, =0x1083000ff8"
module asm "bl kernel"
module asm "adrp x9, driver.enter.saved; add x9, x9, :lo12:driver.enter.saved; .irp r,19,20,21,22,23,24,25,26,27,28,29,30; ldr x\\r, [x9], #8; .endr; .irp r,8,9,10,11,12,13,14,15; ldr d\\r, [x9], #8; .endr; ldr x10, [x9]; mov sp, x10; ret; .ltorg"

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
