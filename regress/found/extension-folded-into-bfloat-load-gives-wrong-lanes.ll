; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 18-22 wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <5 x bfloat> from llvm.masked.load
; Assembly checks are from LLVM 17.0.6.

define void @kernel(ptr %p0, ptr %p1, ptr %p2) nounwind {
; CHECK-LABEL: kernel:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movq {{.*}}
; CHECK-NEXT:    movq {{.*}}
; CHECK-NEXT:    shrq $32, %rcx
; CHECK-NEXT:    andl $-65536, %ecx # imm = 0xFFFF0000
; CHECK-NEXT:    movzwl {{.*}}
; CHECK-NEXT:    orl {{.*}}
; CHECK-NEXT:    andl {{.*}}
; CHECK-NEXT:    movzwl (%rsi), %ecx
; CHECK-NEXT:    orl {{.*}}
; CHECK-NEXT:    movzwl {{.*}}
; CHECK-NEXT:    shlq {{.*}}
; CHECK-NEXT:    orq {{.*}}
; CHECK-NEXT:    movw {{.*}}
; CHECK-NEXT:    movq {{.*}}
; CHECK-NEXT:    retq
  %load0 = load <5 x bfloat>, ptr %p0, align 1
  %load1 = call <5 x bfloat> @llvm.masked.load.v5bf16.p0(ptr %p1, i32 1, <5 x i1> <i1 true, i1 false, i1 true, i1 false, i1 false>, <5 x bfloat> %load0)
  store <5 x bfloat> %load1, ptr %p2, align 1
  ret void
}

declare <5 x bfloat> @llvm.masked.load.v5bf16.p0(ptr, i32, <5 x i1>, <5 x bfloat>)


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=12857344908635764622 style=0 tolerated=94 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [5 x i16] [i16 u0x401F, i16 u0xA571, i16 u0xB37F, i16 u0x3301, i16 u0x8000]
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [1 x i16] [i16 u0x22BC]
@driver.input.1.4 = internal constant [1 x i16] [i16 u0x0000]
@driver.canary.2 = internal constant i8 u0xC9
@driver.expected.2.0 = internal constant [5 x i16] [i16 u0x22BC, i16 u0xA571, i16 u0x0000, i16 u0x3301, i16 u0x8000]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 16374
  call void @driver.copy(ptr %buffer0, ptr @driver.input.0.0, i64 1, i64 10)
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 16378
  call void @driver.copy(ptr %buffer1, ptr @driver.input.1.0, i64 1, i64 2)
  %buffer1.4 = getelementptr i8, ptr %buffer1, i64 4
  call void @driver.copy(ptr %buffer1.4, ptr @driver.input.1.4, i64 1, i64 2)
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 16374
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2)
  call void @driver.check(ptr %buffer0, ptr @driver.input.0.0, ptr null, i64 1, i64 10, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.input.1.0, ptr null, i64 1, i64 2, i8 u0xC7)
  call void @driver.check(ptr %buffer1.4, ptr @driver.input.1.4, ptr null, i64 1, i64 2, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.expected.2.0, ptr null, i64 1, i64 10, i8 u0xC9)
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
