; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512vl,+avx512bw -O0 < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512vl,+avx512bw -O0 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512bw, host-avx512vl
; FAILS-ON: 22 wrong-code: wrong value

; LLVM 22.1.8 miscompiles this: wrong value: <4 x bfloat> from select
; Assembly checks are from LLVM 21.1.8.

define void @kernel(ptr %p0, ptr %p1, ptr %p2) nounwind {
; CHECK-LABEL: kernel:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movq %rsi, %rax
; CHECK-NEXT:    vmovd {{.*#+}} xmm0 = mem[0],zero,zero,zero
; CHECK-NEXT:    vpsllw $7, %xmm0, %xmm0
; CHECK-NEXT:    vpmovb2m %xmm0, %k0
; CHECK:         movw {{.*}}
; CHECK-NEXT:    movw 2(%rax), %r8w
; CHECK-NEXT:    movw 6(%rax), %si
; CHECK-NEXT:    movw {{.*}}
; CHECK-NEXT:    kshiftrw {{.*}}
; CHECK:         kmovd {{.*}}
; CHECK-NEXT:    movb {{.*}}
; CHECK-NEXT:    xorl %eax, %eax
; CHECK-NEXT:    testb {{.*}}
; CHECK-NEXT:    movw %ax, %di
; CHECK-NEXT:    movw %di, %ax
; CHECK-NEXT:    cmovnew {{.*}}
; CHECK:         testb {{.*}}
; CHECK-NEXT:    movw %di, %cx
; CHECK-NEXT:    cmovnew %si, %cx
; CHECK:         testb {{.*}}
; CHECK-NEXT:    movw %di, %si
; CHECK-NEXT:    cmovnew {{.*}}
; CHECK:         testb {{.*}}
; CHECK-NEXT:    cmovnew %r8w, %di
; CHECK-NEXT:    movw %di, 2(%rdx)
; CHECK-NEXT:    movw %si, (%rdx)
; CHECK-NEXT:    movw %cx, 6(%rdx)
; CHECK-NEXT:    movw %ax, 4(%rdx)
; CHECK-NEXT:    retq
  %load0 = load <4 x i8>, ptr %p0, align 1
  %trunc = trunc <4 x i8> %load0 to <4 x i1>
  %load1 = load <4 x bfloat>, ptr %p1, align 1
  %sel = select <4 x i1> %trunc, <4 x bfloat> %load1, <4 x bfloat> zeroinitializer
  store <4 x bfloat> %sel, ptr %p2, align 1
  ret void
}


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=10913980601072083118 style=2 tolerated=94 needs=2
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [4 x i8] [i8 u0x00, i8 u0x00, i8 u0xFF, i8 u0x00]
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [4 x i16] [i16 u0x3D8C, i16 u0xC0E1, i16 u0xC2DC, i16 u0x3E31]
@driver.canary.2 = internal constant i8 u0xC9
@driver.expected.2.0 = internal constant [4 x i16] [i16 u0x0000, i16 u0x0000, i16 u0xC2DC, i16 u0x0000]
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
  call void @driver.copy(ptr %buffer1, ptr @driver.input.1.0, i64 1, i64 8)
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 0
  call void (...) @driver.enter(ptr %buffer0, ptr %buffer1, ptr %buffer2)
  call void @driver.check(ptr %buffer0, ptr @driver.input.0.0, ptr null, i64 1, i64 4, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.input.1.0, ptr null, i64 1, i64 8, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.expected.2.0, ptr null, i64 1, i64 8, i8 u0xC9)
  call void @driver.check(ptr %memory2, ptr @driver.canary.2, ptr null, i64 0, i64 16384, i8 u0xC9)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %status = zext i1 %failed to i32
  ret i32 %status
}

; Calls the kernel with known contents in the registers and the stack.
module asm ".text; driver.enter:"
module asm ".irp r,rbx,rbp,r12,r13,r14,r15; push %\5Cr; .endr"
module asm "movabs $0xA596C369B42DE1AA, %rax; push %rax"
module asm "mov $2048, %r10d; 1: push %rax; dec %r10d; jnz 1b; add $16384, %rsp"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31; vbroadcastsd (%rsp), %zmm\5Cr; .endr"
module asm ".irp r,0,1,2,3,4,5,6,7; kmovq %rax, %k\5Cr; .endr"
module asm ".irp r,rcx,r8,r9,r10,r11,rbx,rbp,r12,r13,r14,r15; mov %rax, %\5Cr; .endr"
module asm "call kernel; pop %rax"
module asm ".irp r,r15,r14,r13,r12,rbp,rbx; pop %\5Cr; .endr; ret"
declare void @driver.enter(...)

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
