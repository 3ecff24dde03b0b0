// The way into ring 3 and back out of it.

#define USER_DATA 0x1b
#define USER_CODE 0x23
#define INTERRUPTS_ON 0x202

        .text
// void callInRing3(const void *Argument, void (*Function)(), void *StackTop,
//                  uint64_t *KernelStack, TrapFrame *Trap)
//
// Calls Function(Argument), and returns at the first exception or interrupt, with Trap
// filled in. KernelStack is the TSS's stack pointer for ring 0.
        .globl  callInRing3
callInRing3:
        .irp    r, rbx, rbp, r12, r13, r14, r15, r8
        push    %\r
        .endr
        mov     %rsp, (%rcx)            // It is aligned to 16, so a trap's frame lies right below.
        push    $USER_DATA
        push    %rdx
        push    $INTERRUPTS_ON
        push    $USER_CODE
        push    %rsi
        iretq

// One entry of 16 bytes for each vector up to the timer's.
        .balign 16
        .globl  trapEntries
trapEntries:
        .set    Vector, 0
        .rept   33
        .balign 16
        .if     !(Vector == 8 || (Vector >= 10 && Vector <= 14) || Vector == 17 || Vector == 21)
        push    $0                      // These have no error code.
        .endif
        push    $Vector
        jmp     Trapped
        .set    Vector, Vector + 1
        .endr

Trapped:                                // The stack holds vector, error, RIP, CS, flags, RSP, SS.
        cld
        testb   $3, 24(%rsp)
        jz      powerOff                // The code under test has damaged the guest.
        mov     56(%rsp), %rdi
        popq    (%rdi)
        popq    8(%rdi)
        popq    16(%rdi)
        add     $5 * 8, %rsp
        .irp    r, r15, r14, r13, r12, rbp, rbx
        pop     %\r
        .endr
        ret

powerOff:                               // Bochs exits when this word is written to its port.
        mov     $0x8900, %edx
        lea     1f(%rip), %rsi
        mov     $8, %ecx
        rep outsb
        hlt
1:      .ascii  "Shutdown"

        .section .note.GNU-stack, "", @progbits
