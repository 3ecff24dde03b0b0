; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512vl < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512vl -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512vl
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 20-23 wrong-code: wrong value
; FAILS-ON: 24+ hang: hang

; LLVM 22.1.8 miscompiles this: wrong value: <3 x i8> from llvm.experimental.vector.compress
; Assembly checks are from LLVM 19.1.7.

define void @kernel(ptr %p0, ptr %p1, ptr %p2) #0 {
; CHECK-LABEL: kernel:
; CHECK:       # %bb.0:
; CHECK-NEXT:    movzbl 2(%rdi), %eax
; CHECK-NEXT:    movzwl (%rdi), %ecx
; CHECK-NEXT:    movzwl (%rsi), %edi
; CHECK-NEXT:    vmovd %edi, %xmm0
; CHECK-NEXT:    vpinsrb $2, 2(%rsi), %xmm0, %xmm0
; CHECK-NEXT:    vpmovsxbd %xmm0, %ymm0
; CHECK-NEXT:    vpslld $31, %ymm0, %ymm0
; CHECK-NEXT:    vptestmd %ymm0, %ymm0, %k0
; CHECK-NEXT:    kshiftrw $2, %k0, %k1
; CHECK-NEXT:    kmovw %k1, %edi
; CHECK-NEXT:    kshiftrw $1, %k0, %k1
; CHECK-NEXT:    kmovw %k1, %r8d
; CHECK-NEXT:    vpxor %xmm0, %xmm0, %xmm0
; CHECK-NEXT:    vmovdqa %xmm0, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    movb %cl, -{{[0-9]+}}(%rsp)
; CHECK-NEXT:    kmovw %k0, %esi
; CHECK-NEXT:    movzbl %sil, %esi
; CHECK-NEXT:    andl $1, %esi
; CHECK-NEXT:    movb %ch, -24(%rsp,%rsi)
; CHECK-NEXT:    movzbl %r8b, %ecx
; CHECK-NEXT:    andl $1, %ecx
; CHECK-NEXT:    addq %rsi, %rcx
; CHECK-NEXT:    movb %al, -24(%rsp,%rcx)
; CHECK-NEXT:    movzbl %dil, %eax
; CHECK-NEXT:    andl $1, %eax
; CHECK-NEXT:    addq %rcx, %rax
; CHECK-NEXT:    movb $0, -24(%rsp,%rax)
; CHECK-NEXT:    vmovdqa -{{[0-9]+}}(%rsp), %xmm0
; CHECK-NEXT:    vpextrb $2, %xmm0, 2(%rdx)
; CHECK-NEXT:    vpextrw $0, %xmm0, (%rdx)
; CHECK-NEXT:    vzeroupper
; CHECK-NEXT:    retq
  %load0 = load <3 x i8>, ptr %p0, align 1
  %load1 = load <3 x i8>, ptr %p1, align 1
  %trunc = trunc <3 x i8> %load1 to <3 x i1>
  %compress = call <3 x i8> @llvm.experimental.vector.compress.v3i8(<3 x i8> %load0, <3 x i1> %trunc, <3 x i8> zeroinitializer)
  store <3 x i8> %compress, ptr %p2, align 1
  ret void
}

declare <3 x i8> @llvm.experimental.vector.compress.v3i8(<3 x i8>, <3 x i1>, <3 x i8>)

attributes #0 = { "min-legal-vector-width"="128" "prefer-vector-width"="256" }


; ---- lanefuzz driver: main returns 0 exactly when the code above is compiled right ----
; Input set: seed=5306218675078704270 style=2 tolerated=94 needs=0
; The numbers in a name are a buffer and an offset from its pointer.
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [3 x i8] [i8 u0x85, i8 u0x06, i8 u0x3E]
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [3 x i8] [i8 u0xC6, i8 u0xD0, i8 u0x81]
@driver.canary.2 = internal constant i8 u0xC9
@driver.expected.2.0 = internal constant [3 x i8] [i8 u0x3E, i8 u0x00, i8 u0x00]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  %memory0 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory0, ptr @driver.canary.0, i64 0, i64 16384)
  %buffer0 = getelementptr i8, ptr %memory0, i64 0
  call void @driver.copy(ptr %buffer0, ptr @driver.input.0.0, i64 1, i64 3)
  %memory1 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory1, ptr @driver.canary.1, i64 0, i64 16384)
  %buffer1 = getelementptr i8, ptr %memory1, i64 0
  call void @driver.copy(ptr %buffer1, ptr @driver.input.1.0, i64 1, i64 3)
  %memory2 = alloca [16384 x i8], align 64
  call void @driver.copy(ptr %memory2, ptr @driver.canary.2, i64 0, i64 16384)
  %buffer2 = getelementptr i8, ptr %memory2, i64 0
  call void @kernel(ptr %buffer0, ptr %buffer1, ptr %buffer2)
  call void @driver.check(ptr %buffer0, ptr @driver.input.0.0, ptr null, i64 1, i64 3, i8 u0xC5)
  call void @driver.check(ptr %memory0, ptr @driver.canary.0, ptr null, i64 0, i64 16384, i8 u0xC5)
  call void @driver.check(ptr %buffer1, ptr @driver.input.1.0, ptr null, i64 1, i64 3, i8 u0xC7)
  call void @driver.check(ptr %memory1, ptr @driver.canary.1, ptr null, i64 0, i64 16384, i8 u0xC7)
  call void @driver.check(ptr %buffer2, ptr @driver.expected.2.0, ptr null, i64 1, i64 3, i8 u0xC9)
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
