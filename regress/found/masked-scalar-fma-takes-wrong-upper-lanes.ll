; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512f
; FAILS-ON: 15+ wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <4 x float> from insertelement, on fma of float, select of float

define void @kernel(ptr %p0, ptr %p1, ptr %p2, ptr %p3) nounwind {
  %load0 = load <4 x float>, ptr %p1, align 1
  %load1 = load i8, ptr %p2, align 1
  %trunc = trunc i8 %load1 to i1
  %elt = extractelement <4 x float> %load0, i64 0
  %load2 = load float, ptr %p0, align 1
  %fma = call float @llvm.fma.f32(float %elt, float 0.000000e+00, float %load2)
  %sel = select i1 %trunc, float %fma, float 0.000000e+00
  %ins = insertelement <4 x float> %load0, float %sel, i64 0
  store <4 x float> %ins, ptr %p3, align 1
  ret void
}

declare float @llvm.fma.f32(float, float, float)


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=1588897608279770176 style=2 tolerated=94 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [1 x i32] [i32 u0x3BB7B68D]
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [4 x i32] [i32 u0x890862A2, i32 u0x406D912B, i32 u0xB0A05120, i32 u0xBFB2A2E0]
@driver.canary.2 = internal constant i8 u0xC9
@driver.input.2.0 = internal constant [1 x i8] [i8 u0xFF]
@driver.canary.3 = internal constant i8 u0xCB
@driver.expected.3.0 = internal constant [4 x i32] [i32 u0x3BB7B68D, i32 u0x406D912B, i32 u0xB0A05120, i32 u0xBFB2A2E0]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 0
  call void @driver.copy(ptr %buffer0, ptr @driver.input.0.0, i64 1, i64 4)
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 0
  call void @driver.copy(ptr %buffer1, ptr @driver.input.1.0, i64 1, i64 16)
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 0
  call void @driver.copy(ptr %buffer2, ptr @driver.input.2.0, i64 1, i64 1)
  %memory3 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory3, ptr @driver.canary.3, i64 0, i64 16384)
  %buffer3 = getelementptr i8, ptr %memory3, i64 0
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2, ptr %buffer3)
  call void @driver.check(ptr %buffer0, ptr @driver.input.0.0, ptr null, i64 1, i64 4, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.input.1.0, ptr null, i64 1, i64 16, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.input.2.0, ptr null, i64 1, i64 1, i8 u0xC9)
  call void @driver.check(ptr %memory2, ptr @driver.canary.2, ptr null, i64 0, i64 16384, i8 u0xC9)
  call void @driver.check(ptr %buffer3, ptr @driver.expected.3.0, ptr null, i64 1, i64 16, i8 u0xCB)
  call void @driver.check(ptr %memory3, ptr @driver.canary.3, ptr null, i64 0, i64 16384, i8 u0xCB)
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
