; RUN: llc -mtriple=riscv64-unknown-linux-gnu -mattr=+d,+zve32x,+zvl64b -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-riscv64, host-zve32x
; FAILS-ON: 15 crash: fatal signal in isel
; FAILS-ON: 16 crash: Cannot select: f32 = bf16_to_fp
; FAILS-ON: 17+ wrong-code: wrong value

; LLVM 24.0.0 miscompiles this: wrong value: <1 x bfloat> from load
; This was found under the emulator qemu-riscv64.

define void @kernel(ptr %p0, ptr %p1, ptr %p2, ptr %p3) #0 {
entry:
  %load0 = load <1 x bfloat>, ptr %p0, align 1
  %load1 = load i8, ptr %p1, align 1
  %trunc = trunc i8 %load1 to i1
  br i1 %trunc, label %bb, label %exit

bb:
  call void @llvm.masked.store.v1i8.p0(<1 x i8> zeroinitializer, ptr %p2, i32 1, <1 x i1> zeroinitializer)
  br label %exit

exit:
  store <1 x bfloat> %load0, ptr %p3, align 1
  ret void
}

declare void @llvm.masked.store.v1i8.p0(<1 x i8>, ptr, i32, <1 x i1>)

attributes #0 = { nounwind }


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "kernel"
; Input set: seed=17430980022809233934 style=4 tolerated=0 pattern=0xa596c369b42de1aa stack=16 globals=0 steps=0 loops=0 vector-bits=1024
; It exits with 77 on a machine whose vector registers cannot have that many bits.
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [1 x i16] [i16 u0xFFFF]
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [1 x i8] [i8 u0x01]
@driver.canary.3 = internal constant i8 u0xCB
@driver.expected.3.0 = internal constant [1 x i16] [i16 u0xFFFF]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up buffer 0.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000FFE to ptr), ptr @driver.input.0.0, i64 1, i64 2)
  ; Set up buffer 1.
  call ptr @mmap(ptr inttoptr (i64 u0x108B000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000FFF to ptr), ptr @driver.input.1.0, i64 1, i64 1)
  ; Set up buffer 3.
  call ptr @mmap(ptr inttoptr (i64 u0x1093000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1093000000 to ptr), ptr @driver.canary.3, i64 0, i64 4096)
  %status = call i32 @driver.enter()
  ; Check buffer 0.
  call void @driver.check(ptr inttoptr (i64 u0x1083000FFE to ptr), ptr @driver.input.0.0, ptr null, i64 1, i64 2, i8 u0xC5)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xC5)
  ; Check buffer 1.
  call void @driver.check(ptr inttoptr (i64 u0x108B000FFF to ptr), ptr @driver.input.1.0, ptr null, i64 1, i64 1, i8 u0xC7)
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, ptr null, i64 0, i64 4096, i8 u0xC7)
  ; Check buffer 3.
  call void @driver.check(ptr inttoptr (i64 u0x1093000FFE to ptr), ptr @driver.expected.3.0, ptr null, i64 1, i64 2, i8 u0xCB)
  call void @driver.check(ptr inttoptr (i64 u0x1093000000 to ptr), ptr @driver.canary.3, ptr null, i64 0, i64 4096, i8 u0xCB)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %verdict = zext i1 %failed to i32
  ret i32 %verdict
}

; Makes the call on a stack at a fixed address, with a known pattern in it and in the registers.
declare i32 @driver.enter()
module asm ".local driver.enter.saved; .comm driver.enter.saved, 208, 8; .text; .balign 4; driver.enter:"
module asm ".option push; .option arch, +v"
module asm "lla t0, driver.enter.saved; sd ra, 192(t0); sd sp, 200(t0); .irp r,0,1,2,3,4,5,6,7,8,9,10,11; sd s\\r, 8*\\r(t0); fsd fs\\r, 96+8*\\r(t0); .endr"
module asm "csrr a0, vlenb; li a1, 128; beq a0, a1, 1f; li a0, 77; li a7, 94; ecall; 1:"
module asm "li sp, 0x1283ffeff0; li t0, 0xa596c369b42de1aa"
module asm "li t1, 16384; sub t1, sp, t1; addi t2, sp, 1024; 1: sd t0, 0(t1); addi t1, t1, 8; bne t1, t2, 1b"
module asm "vsetvli t1, zero, e64, m8, ta, ma; .irp r,0,8,16,24; vmv.v.x v\\r, t0; .endr; andi t1, t0, 3; csrw vxrm, t1"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31; fmv.d.x f\\r, t0; .endr"
module asm ".irp r,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31; mv x\\r, t0; .endr"
module asm "li a0, 0x1083000ffe"
module asm "li a1, 0x108b000fff"
module asm "li a2, 0x1103000000"
module asm "li a3, 0x1093000ffe"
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
