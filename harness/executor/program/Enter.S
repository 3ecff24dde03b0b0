// uint64_t enterCode(uint64_t Address, const uint64_t Arguments[6], uint64_t Pattern,
//                    uint64_t StackTop, unsigned Level)
//
// Calls untrusted code on a stack of its own, with Pattern in every other register and in the top
// of that stack. Level is a RegisterLevel. Trusts no register afterwards but the result.

// Code that reads outside its frame may reach above the stack pointer as well as below it.
#define FILLED_BELOW 16384
#define FILLED_ABOVE 1024
#define EACH_OF_16 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

        .text
        .globl  enterCode
        .type   enterCode, @function
enterCode:
        .irp    r, rbx, rbp, r12, r13, r14, r15
        push    %\r
        .endr
        mov     %rsp, OwnStack(%rip)
        mov     %rdi, Address(%rip)
        mov     %rdx, Pattern(%rip)
        mov     %rdx, %rax
        mov     %rcx, %rsp
        lea     -FILLED_BELOW(%rsp), %rdi
        mov     $(FILLED_BELOW + FILLED_ABOVE) / 8, %ecx
        rep stosq
        fninit
        ldmxcsr DefaultControl(%rip)

        cmp     $1, %r8d
        ja      2f
        je      1f
        .irp    i, EACH_OF_16
        movq    %rax, %xmm\i
        punpcklqdq %xmm\i, %xmm\i
        .endr
        jmp     3f
1:
        .irp    i, EACH_OF_16
        vbroadcastsd Pattern(%rip), %ymm\i
        .endr
        jmp     3f
2:
        .irp    i, EACH_OF_16, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        vbroadcastsd Pattern(%rip), %zmm\i
        .endr
        .irp    i, 0, 1, 2, 3, 4, 5, 6, 7
        kmovw   %eax, %k\i
        .endr
        cmp     $2, %r8d
        je      3f
        .irp    i, 0, 1, 2, 3, 4, 5, 6, 7
        kmovq   %rax, %k\i
        .endr
3:
        .irp    r, rbx, rbp, r10, r11, r12, r13, r14, r15
        mov     %rax, %\r
        .endr
        mov     (%rsi), %rdi
        mov     16(%rsi), %rdx
        mov     24(%rsi), %rcx
        mov     32(%rsi), %r8
        mov     40(%rsi), %r9
        mov     8(%rsi), %rsi
        call    *Address(%rip)

        mov     OwnStack(%rip), %rsp
        cld
        .irp    r, r15, r14, r13, r12, rbp, rbx
        pop     %\r
        .endr
        ret
        .size   enterCode, . - enterCode

        .section .rodata
        .balign 4
DefaultControl:
        .long   0x1f80

        .lcomm  OwnStack, 8
        .lcomm  Address, 8
        .lcomm  Pattern, 8

        .section .note.GNU-stack, "", @progbits
