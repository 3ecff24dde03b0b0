; RUN: llc -mtriple=riscv64-unknown-linux-gnu -mattr=+d -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-riscv64
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 19+ wrong-code: wrong value

; LLVM 24.0.0 miscompiles this: wrong value: <2 x i1> from llvm.experimental.vector.compress
; This was found under the emulator qemu-riscv64.

define void @kernel(ptr %p0, ptr %p1) #0 {
  %load = load <2 x i1>, ptr %p0, align 1
  %compress = call <2 x i1> @llvm.experimental.vector.compress.v2i1(<2 x i1> zeroinitializer, <2 x i1> %load, <2 x i1> <i1 true, i1 true>)
  store <2 x i1> %compress, ptr %p1, align 1
  ret void
}

declare <2 x i1> @llvm.experimental.vector.compress.v2i1(<2 x i1>, <2 x i1>, <2 x i1>)

attributes #0 = { nounwind }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "kernel"
; Input set: seed=1108431049702777544 style=2 tolerated=0 pattern=0xa596c369b42de1aa stack=48 globals=0 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [1 x i8] [i8 u0x02]
@driver.canary.1 = internal constant i8 u0xC7
@driver.kept.0.0 = internal constant [1 x i8] [i8 u0x03]
@driver.expected.1.0 = internal constant [1 x i8] [i8 u0x02]
@driver.specified.1.0 = internal constant [1 x i8] [i8 u0x03]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0


; A type with padding bits may be loaded only after a store of that type.
define void @lanefuzz.store() noinline nounwind {
  store volatile <2 x i1> <i1 0, i1 1>, ptr inttoptr (i64 u0x1083000000 to ptr), align 1
  ret void
}

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up buffer 0.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.0.0, i64 1, i64 1)
  ; Set up buffer 1.
  call ptr @mmap(ptr inttoptr (i64 u0x108B000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, i64 0, i64 4096)
  call void @lanefuzz.store()
  %status = call i32 @driver.enter()
  ; Check buffer 0.
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.0.0, ptr @driver.kept.0.0, i64 1, i64 1, i8 u0xC5)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xC5)
  ; Check buffer 1.
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.expected.1.0, ptr @driver.specified.1.0, i64 1, i64 1, i8 u0xC7)
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, ptr null, i64 0, i64 4096, i8 u0xC7)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %verdict = zext i1 %failed to i32
  ret i32 %verdict
}

; Makes the call on a stack at a fixed address, with a known pattern in it and in the registers.
declare i32 @driver.enter()
module asm ".local driver.enter.saved; .comm driver.enter.saved, 208, 8; .text; .balign 4; driver.enter:"
module asm ".option push; .option arch, +d"
module asm "lla t0, driver.enter.saved; sd ra, 192(t0); sd sp, 200(t0); .irp r,0,1,2,3,4,5,6,7,8,9,10,11; sd s\\r, 8*\\r(t0); fsd fs\\r, 96+8*\\r(t0); .endr"
module asm "li sp, 0x1283ffefd0; li t0, 0xa596c369b42de1aa"
module asm "li t1, 16384; sub t1, sp, t1; addi t2, sp, 1024; 1: sd t0, 0(t1); addi t1, t1, 8; bne t1, t2, 1b"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31; fmv.d.x f\\r, t0; .endr"
module asm ".irp r,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31; mv x\\r, t0; .endr"
module asm "li a0, 0x1083000000"
module asm "li a1, 0x108b000000"
module asm "call kernel"
module asm "lla t0, driver.enter.saved; ld ra, 192(t0); ld sp, 200(t0); .irp r,0,1,2,3,4,5,6,7,8,9,10,11; ld s\\r, 8*\\r(t0); fld fs\\r, 96+8*\\r(t0); .endr; ret; .option pop"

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
