; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 15+ wrong-code: bfloat fma rounds twice

; LLVM 22.1.8 miscompiles this: bfloat fma rounds twice

define void @kernel(ptr %p0, ptr %p1, ptr %p2, ptr %p3, ptr %p4, ptr %p5) nounwind {
  %load0 = load <8 x bfloat>, ptr %p5, align 1
  %load1 = load <8 x bfloat>, ptr %p2, align 1
  %fma = call <8 x bfloat> @llvm.fma.v8bf16(<8 x bfloat> %load0, <8 x bfloat> %load0, <8 x bfloat> %load1)
  store <8 x bfloat> %fma, ptr %p4, align 1
  ret void
}

declare <8 x bfloat> @llvm.fma.v8bf16(<8 x bfloat>, <8 x bfloat>, <8 x bfloat>)


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=292781004326186476 style=0 tolerated=0 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.canary.1 = internal constant i8 u0xC7
@driver.canary.2 = internal constant i8 u0xC9
@driver.input.2.0 = internal constant [8 x i16] [i16 u0x8000, i16 u0x42E6, i16 u0xC2C3, i16 u0x3FB6, i16 u0x0040, i16 u0x40D1, i16 u0x3E5C, i16 u0x0040]
@driver.canary.3 = internal constant i8 u0xCB
@driver.canary.4 = internal constant i8 u0xCD
@driver.canary.5 = internal constant i8 u0xCF
@driver.input.5.0 = internal constant [8 x i16] [i16 u0x4042, i16 u0xC068, i16 u0x7F80, i16 u0x4040, i16 u0x3F18, i16 u0x3F2E, i16 u0x7FF5, i16 u0x0000]
@driver.expected.4.0 = internal constant [8 x i16] [i16 u0x4113, i16 u0x4300, i16 u0x7F80, i16 u0x4127, i16 u0x3EB5, i16 u0x40E0, i16 u0x7FC0, i16 u0x0040]
@driver.specified.4.0 = internal constant [8 x i16] [i16 u0xFFFF, i16 u0xFFFF, i16 u0xFFFF, i16 u0xFFFF, i16 u0xFFFF, i16 u0xFFFF, i16 u0x7FC0, i16 u0xFFFF]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 16384
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 16384
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 16368
  call void @driver.copy(ptr %buffer2, ptr @driver.input.2.0, i64 1, i64 16)
  %memory3 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory3, ptr @driver.canary.3, i64 0, i64 16384)
  %buffer3 = getelementptr i8, ptr %memory3, i64 16384
  %memory4 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory4, ptr @driver.canary.4, i64 0, i64 16384)
  %buffer4 = getelementptr i8, ptr %memory4, i64 16368
  %memory5 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory5, ptr @driver.canary.5, i64 0, i64 16384)
  %buffer5 = getelementptr i8, ptr %memory5, i64 16368
  call void @driver.copy(ptr %buffer5, ptr @driver.input.5.0, i64 1, i64 16)
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2, ptr %buffer3, ptr %buffer4, ptr %buffer5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.input.2.0, ptr null, i64 1, i64 16, i8 u0xC9)
  call void @driver.check(ptr %memory2, ptr @driver.canary.2, ptr null, i64 0, i64 16384, i8 u0xC9)
  call void @driver.check(ptr %memory3, ptr @driver.canary.3, ptr null, i64 0, i64 16384, i8 u0xCB)
  call void @driver.check(ptr %buffer4, ptr @driver.expected.4.0, ptr @driver.specified.4.0, i64 1, i64 16, i8 u0xCD)
  call void @driver.check(ptr %memory4, ptr @driver.canary.4, ptr null, i64 0, i64 16384, i8 u0xCD)
  call void @driver.check(ptr %buffer5, ptr @driver.input.5.0, ptr null, i64 1, i64 16, i8 u0xCF)
  call void @driver.check(ptr %memory5, ptr @driver.canary.5, ptr null, i64 0, i64 16384, i8 u0xCF)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %status = zext i1 %failed to i32
  ret i32 %status
}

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
