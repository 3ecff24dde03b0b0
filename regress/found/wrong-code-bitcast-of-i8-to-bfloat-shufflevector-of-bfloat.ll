; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx2 < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx2 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx2
; FAILS-ON: 18+ wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <9 x bfloat> from shufflevector
; Assembly checks are from LLVM 17.0.6.

define void @kernel(ptr %p0, ptr %p1, ptr %p2) nounwind {
; CHECK-LABEL: kernel:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movl 12(%rsi), %eax
; CHECK-NEXT:    shlq $32, %rax
; CHECK-NEXT:    movzwl 8(%rsi), %ecx
; CHECK-NEXT:    vpbroadcastb (%rdx), %xmm0
; CHECK-NEXT:    vmovq %xmm0, %rdx
; CHECK-NEXT:    vmovq {{.*#+}} xmm0 = mem[0],zero
; CHECK-NEXT:    movw %dx, 16(%rdi)
; CHECK-NEXT:    # kill: def $edx killed $edx killed $rdx def $rdx
; CHECK-NEXT:    andl $-65536, %edx # imm = 0xFFFF0000
; CHECK-NEXT:    orl %ecx, %edx
; CHECK-NEXT:    orq %rax, %rdx
; CHECK-NEXT:    vmovq %rdx, %xmm1
; CHECK-NEXT:    vpunpcklqdq {{.*#+}} xmm0 = xmm0[0],xmm1[0]
; CHECK-NEXT:    vmovdqu %xmm0, (%rdi)
; CHECK-NEXT:    retq
  %load0 = load <8 x bfloat>, ptr %p1, align 1
  %load1 = load i8, ptr %p2, align 1
  %ins = insertelement <8 x i8> poison, i8 %load1, i64 0
  %cast = bitcast <8 x i8> %ins to <4 x bfloat>
  %shuffle0 = shufflevector <4 x bfloat> %cast, <4 x bfloat> zeroinitializer, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %shuffle1 = shufflevector <8 x bfloat> %load0, <8 x bfloat> %shuffle0, <9 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 9, i32 6, i32 7, i32 8>
  store <9 x bfloat> %shuffle1, ptr %p0, align 1
  ret void
}


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=1297169970288833235 style=2 tolerated=94 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [8 x i16] [i16 u0xBDC2, i16 u0x4328, i16 u0x431D, i16 u0x402A, i16 u0xBE68, i16 u0xBEA3, i16 u0xC0D9, i16 u0x416F]
@driver.canary.2 = internal constant i8 u0xC9
@driver.input.2.0 = internal constant [1 x i8] [i8 u0xF9]
@driver.expected.0.0 = internal constant [9 x i16] [i16 u0xBDC2, i16 u0x4328, i16 u0x431D, i16 u0x402A, i16 u0xBE68, i16 u0x0000, i16 u0xC0D9, i16 u0x416F, i16 u0x0000]
@driver.specified.0.0 = internal constant [9 x i16] [i16 u0xFFFF, i16 u0xFFFF, i16 u0xFFFF, i16 u0xFFFF, i16 u0xFFFF, i16 u0x0000, i16 u0xFFFF, i16 u0xFFFF, i16 u0x0000]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 0
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 0
  call void @driver.copy(ptr %buffer1, ptr @driver.input.1.0, i64 1, i64 16)
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 0
  call void @driver.copy(ptr %buffer2, ptr @driver.input.2.0, i64 1, i64 1)
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2)
  call void @driver.check(ptr %buffer0, ptr @driver.expected.0.0, ptr @driver.specified.0.0, i64 1, i64 18, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.input.1.0, ptr null, i64 1, i64 16, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.input.2.0, ptr null, i64 1, i64 1, i8 u0xC9)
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
