        .text
        .globl  _start
_start:
        mov     x0, sp
        b       start

// void enterCode(uint64_t Address, const uint64_t Arguments[6], uint64_t Pattern,
//                uint64_t StackTop, uint64_t Capabilities)
//
// Calls untrusted code on a stack of its own, with Pattern in every other register and in the top
// of that stack, and passes its result to codeReturned. Capabilities is AT_HWCAP.

#define FILLED_BELOW 16384
#define FILLED_ABOVE 1024
#define HWCAP_SVE 22
#define EACH_OF_16 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
#define UPPER_14 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29

        .arch_extension sve
        .globl  enterCode
enterCode:
        adrp    x9, OwnStack
        mov     x10, sp
        str     x10, [x9, :lo12:OwnStack]
        mov     sp, x3
        mov     x30, x0
        sub     x9, x3, #FILLED_BELOW
        mov     x10, #(FILLED_BELOW + FILLED_ABOVE)
1:      stp     x2, x2, [x9], #16
        subs    x10, x10, #16
        b.ne    1b
        msr     fpcr, xzr
        .irp    i, EACH_OF_16, UPPER_14, 30, 31
        dup     v\i\().2d, x2
        .endr
        tbz     x4, #HWCAP_SVE, 2f
        .irp    i, EACH_OF_16, UPPER_14, 30, 31
        dup     z\i\().d, x2
        .endr
        .irp    i, EACH_OF_16
        ldr     p\i, [sp]
        .endr
2:
        .irp    i, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, UPPER_14
        mov     x\i, x2
        .endr
        ldp     x4, x5, [x1, #32]
        ldp     x2, x3, [x1, #16]
        ldp     x0, x1, [x1]
        blr     x30
        adrp    x9, OwnStack
        ldr     x10, [x9, :lo12:OwnStack]
        mov     sp, x10
        b       codeReturned

        .local  OwnStack
        .comm   OwnStack, 8, 8
        .section .note.GNU-stack, "", @progbits
