; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 24+ wrong-code: wrong value

; LLVM 24.0.0 miscompiles this: wrong value: <16 x i32> from shufflevector, on add of <16 x i32>
; Assembly checks are from LLVM 23.1.4.

@second.use = dso_local global <16 x i32> zeroinitializer

define void @kernel(ptr %p0, ptr %p1) nounwind {
; CHECK-LABEL: kernel:
; CHECK:       # %bb.0: # %entry
; CHECK-NEXT:    movdqu 16(%rdi), %xmm0
; CHECK-NEXT:    movdqu 32(%rdi), %xmm1
; CHECK-NEXT:    movdqu 48(%rdi), %xmm2
; CHECK-NEXT:    movdqu (%rsi), %xmm3
; CHECK-NEXT:    pxor %xmm4, %xmm4
; CHECK-NEXT:    movdqa %xmm3, %xmm5
; CHECK-NEXT:    punpcklbw {{.*#+}} xmm5 = xmm5[0],xmm4[0],xmm5[1],xmm4[1],xmm5[2],xmm4[2],xmm5[3],xmm4[3],xmm5[4],xmm4[4],xmm5[5],xmm4[5],xmm5[6],xmm4[6],xmm5[7],xmm4[7]
; CHECK-NEXT:    punpckhwd {{.*#+}} xmm5 = xmm5[4],xmm4[4],xmm5[5],xmm4[5],xmm5[6],xmm4[6],xmm5[7],xmm4[7]
; CHECK:         punpckhbw {{.*#+}} xmm3 = xmm3[8],xmm4[8],xmm3[9],xmm4[9],xmm3[10],xmm4[10],xmm3[11],xmm4[11],xmm3[12],xmm4[12],xmm3[13],xmm4[13],xmm3[14],xmm4[14],xmm3[15],xmm4[15]
; CHECK-NEXT:    movdqa {{.*}}
; CHECK-NEXT:    punpckhwd {{.*}}
; CHECK-NEXT:    paddd {{.*}}
; CHECK-NEXT:    punpcklwd {{.*#+}} xmm3 = xmm3[0],xmm4[0],xmm3[1],xmm4[1],xmm3[2],xmm4[2],xmm3[3],xmm4[3]
; CHECK-NEXT:    paddd %xmm1, %xmm3
; CHECK-NEXT:    paddd {{.*}}
; CHECK-NEXT:    paddd {{.*}}
; CHECK:         paddd %xmm3, %xmm3
; CHECK-NEXT:    movdqa %xmm3, second.use+32(%rip)
; CHECK-NEXT:    movdqa {{.*}}
; CHECK-NEXT:    movdqa {{.*}}
; CHECK-NEXT:    movdqa {{.*}}
; CHECK-NEXT:    retq
entry:
  %load0 = load <16 x i32>, ptr %p0, align 1
  %load1 = load <16 x i8>, ptr %p1, align 1
  %zext = zext <16 x i8> %load1 to <16 x i32>
  %add0 = add <16 x i32> %zext, %load0
  %shuffle0 = shufflevector <16 x i32> %add0, <16 x i32> zeroinitializer, <16 x i32> <i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %add1 = add <16 x i32> %add0, %shuffle0
  %shuffle1 = shufflevector <16 x i32> %add1, <16 x i32> zeroinitializer, <16 x i32> <i32 4, i32 5, i32 6, i32 7, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %add2 = add <16 x i32> %add1, %shuffle1
  %shuffle2 = shufflevector <16 x i32> %add2, <16 x i32> zeroinitializer, <16 x i32> <i32 2, i32 3, i32 4, i32 5, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %add3 = add <16 x i32> %add2, %shuffle2
  %shuffle3 = shufflevector <16 x i32> %add3, <16 x i32> zeroinitializer, <16 x i32> <i32 1, i32 2, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %add4 = add <16 x i32> %add3, %shuffle3
  %elt = extractelement <16 x i32> %add4, i64 0
  %trunc = trunc i32 %elt to i16
  store <16 x i32> %shuffle1, ptr @second.use, align 1
  switch i16 %trunc, label %bb [
    i16 8, label %exit
    i16 7, label %exit
    i16 28, label %exit
    i16 10, label %exit
    i16 108, label %exit
    i16 107, label %exit
    i16 109, label %exit
    i16 63, label %exit
    i16 21, label %exit
    i16 51, label %exit
    i16 112, label %exit
    i16 2, label %exit
  ]

bb:
  br label %exit

exit:
  ret void
}


; ---- lanefuzz driver: the program exits with 0 exactly when the code above is compiled right ----
; Function: "kernel"
; Input set: seed=3573737608506808080 style=2 tolerated=94 pattern=0xa596c369b42de1aa stack=48 globals=0 steps=0 loops=0
; A name ends in an object and an offset. Object N is what argument N points at, and 1000+N is
; the argument itself. Nothing is mapped beside a buffer.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
@driver.canary.0 = internal constant i8 u0xC5
@driver.input.0.0 = internal constant [16 x i32] [i32 u0x00000007, i32 u0x00000009, i32 u0x0000000B, i32 u0x0000000A, i32 u0x0000000B, i32 u0x0000000E, i32 u0x00000000, i32 u0x00000005, i32 u0x00000003, i32 u0x0000000B, i32 u0x00000003, i32 u0x0000000A, i32 u0x00000000, i32 u0x00000005, i32 u0x0000000C, i32 u0x0000000A]
@driver.canary.1 = internal constant i8 u0xC7
@driver.input.1.0 = internal constant [16 x i8] [i8 u0x8F, i8 u0x23, i8 u0x60, i8 u0x9B, i8 u0xDE, i8 u0x6A, i8 u0x9B, i8 u0x2E, i8 u0x58, i8 u0xFA, i8 u0xC0, i8 u0x79, i8 u0xA7, i8 u0x62, i8 u0xBF, i8 u0xB8]
@driver.expected.global2.0 = internal constant [16 x i32] [i32 u0x00000190, i32 u0x000000DF, i32 u0x00000166, i32 u0x000000F5, i32 u0x00000190, i32 u0x000000DF, i32 u0x00000166, i32 u0x000000F5, i32 u0x000000B6, i32 u0x0000020A, i32 u0x00000186, i32 u0x00000106, i32 u0x0000014E, i32 u0x000000CE, i32 u0x00000196, i32 u0x00000184]
@driver.ones = internal constant i8 -1
@driver.wrong = internal global i8 0

define i32 @main() noinline optnone {
  ; Set up the stack.
  call ptr @mmap(ptr inttoptr (i64 u0x1280000000 to ptr), i64 67108864, i32 3, i32 50, i32 -1, i64 0)
  ; Set up buffer 0.
  call ptr @mmap(ptr inttoptr (i64 u0x1083000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.0.0, i64 1, i64 64)
  ; Set up buffer 1.
  call ptr @mmap(ptr inttoptr (i64 u0x108B000000 to ptr), i64 4096, i32 3, i32 50, i32 -1, i64 0)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, i64 0, i64 4096)
  call void @driver.copy(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.input.1.0, i64 1, i64 16)
  %status = call i32 @driver.enter()
  ; Check buffer 0.
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.input.0.0, ptr null, i64 1, i64 64, i8 u0xC5)
  call void @driver.check(ptr inttoptr (i64 u0x1083000000 to ptr), ptr @driver.canary.0, ptr null, i64 0, i64 4096, i8 u0xC5)
  ; Check buffer 1.
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.input.1.0, ptr null, i64 1, i64 16, i8 u0xC7)
  call void @driver.check(ptr inttoptr (i64 u0x108B000000 to ptr), ptr @driver.canary.1, ptr null, i64 0, i64 4096, i8 u0xC7)
  ; Check @second.use.
  call void @driver.check(ptr @second.use, ptr @driver.expected.global2.0, ptr null, i64 1, i64 64, i8 u0xE3)
  %wrong = load volatile i8, ptr @driver.wrong
  %failed = icmp ne i8 %wrong, 0
  %verdict = zext i1 %failed to i32
  ret i32 %verdict
}

; Makes the call on a stack at a fixed address, with a known pattern in it and in the registers.
declare i32 @driver.enter()
module asm ".lcomm driver.enter.sp, 8; .text; driver.enter:"
module asm ".irp r,rbx,rbp,r12,r13,r14,r15; push %\\r; .endr; mov %rsp, driver.enter.sp(%rip)"
module asm "movabs $0x1283ffefd0, %rsp; movabs $0xa596c369b42de1aa, %rax"
module asm "lea -16384(%rsp), %rdi; mov $2176, %ecx; rep stosq"
module asm ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movq %rax, %xmm\\r; punpcklqdq %xmm\\r, %xmm\\r; .endr"
module asm ".irp r,rdx,rcx,r8,r9,r10,r11,rbx,rbp,r12,r13,r14,r15; mov %rax, %\\r; .endr"
module asm "movabs $0x1083000000, %rdi"
module asm "movabs $0x108b000000, %rsi"
module asm "call kernel; mov driver.enter.sp(%rip), %rsp"
module asm ".irp r,r15,r14,r13,r12,rbp,rbx; pop %\\r; .endr; ret"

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
