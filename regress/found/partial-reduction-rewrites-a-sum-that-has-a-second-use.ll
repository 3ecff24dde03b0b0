; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 15+ wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <2 x i32> from shufflevector

define void @kernel(ptr %p0, ptr %p1, ptr %p2) nounwind {
  %load = load <32 x i32>, ptr %p1, align 1
  %mul = mul <32 x i32> <i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1, i32 -1>, %load
  %shuffle0 = shufflevector <32 x i32> %mul, <32 x i32> zeroinitializer, <32 x i32> <i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31, i32 0, i32 1, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 11, i32 12, i32 13, i32 14, i32 15>
  %add0 = add <32 x i32> %mul, %shuffle0
  %shuffle1 = shufflevector <32 x i32> %add0, <32 x i32> zeroinitializer, <32 x i32> <i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 4, i32 5, i32 6, i32 7>
  %add1 = add <32 x i32> %add0, %shuffle1
  %shuffle2 = shufflevector <32 x i32> %add1, <32 x i32> zeroinitializer, <32 x i32> <i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 3>
  %add2 = add <32 x i32> %add1, %shuffle2
  %shuffle3 = shufflevector <32 x i32> %add2, <32 x i32> zeroinitializer, <32 x i32> <i32 2, i32 3, i32 4, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %add3 = add <32 x i32> %add2, %shuffle3
  %shuffle4 = shufflevector <32 x i32> %add3, <32 x i32> zeroinitializer, <32 x i32> <i32 1, i32 2, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %add4 = add <32 x i32> %add3, %shuffle4
  %elt = extractelement <32 x i32> %add4, i64 0
  %shuffle5 = shufflevector <32 x i32> %shuffle3, <32 x i32> %shuffle3, <1 x i32> zeroinitializer
  %shuffle6 = shufflevector <1 x i32> %shuffle5, <1 x i32> zeroinitializer, <2 x i32> zeroinitializer
  store i32 %elt, ptr %p0, align 1
  store <2 x i32> %shuffle6, ptr %p2, align 1
  ret void
}


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=5117894578094050580 style=0 tolerated=30 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [32 x i32] [i32 u0x0000000A, i32 u0x00010000, i32 u0x7FFFFFFF, i32 u0x00000020, i32 u0xFFFFFFFF, i32 u0xFFFF8001, i32 u0x80000000, i32 u0x00000005, i32 u0x440A5DF1, i32 u0x00000000, i32 u0x00000003, i32 u0x46E2B3EE, i32 u0xFF000000, i32 u0x7FFFFFFF, i32 u0x39BC1A28, i32 u0x00007FFF, i32 u0x1A0FF446, i32 u0x847A2E7D, i32 u0xFFFFC000, i32 u0x799EC525, i32 u0xFFFFFFFD, i32 u0x80000000, i32 u0x0003FFFF, i32 u0x7FFFFFFF, i32 u0x00000021, i32 u0xFFFFFFFF, i32 u0x000000FF, i32 u0x7FFFFFFF, i32 u0x0000007F, i32 u0xFFFFFFFF, i32 u0x7F5A5E85, i32 u0x80000000]
@driver.canary.2 = internal constant i8 u0xC9
@driver.expected.0.0 = internal constant [1 x i32] [i32 u0x24CECBC6]
@driver.expected.2.0 = internal constant [2 x i32] [i32 u0x46E5C653, i32 u0x46E5C653]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 16380
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 16256
  call void @driver.copy(ptr %buffer1, ptr @driver.input.1.0, i64 1, i64 128)
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 16376
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2)
  call void @driver.check(ptr %buffer0, ptr @driver.expected.0.0, ptr null, i64 1, i64 4, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.input.1.0, ptr null, i64 1, i64 128, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.expected.2.0, ptr null, i64 1, i64 8, i8 u0xC9)
  call void @driver.check(ptr %memory2, ptr @driver.canary.2, ptr null, i64 0, i64 16384, i8 u0xC9)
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
