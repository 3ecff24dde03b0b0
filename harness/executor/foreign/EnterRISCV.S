        .text
        .globl  _start
_start:
        mv      a0, sp
        tail    start

// void enterCode(uint64_t Address, const uint64_t Arguments[6], uint64_t Pattern,
//                uint64_t StackTop, uint64_t Capabilities)
//
// Calls untrusted code on a stack of its own, with Pattern in every other register and in the top
// of that stack, and passes its result to codeReturned. Capabilities is AT_HWCAP.

#define FILLED_BELOW 16384
#define FILLED_ABOVE 1024
#define HWCAP_V 21
#define UPPER_16 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31

        .option arch, +v
        .globl  enterCode
enterCode:
        sd      sp, OwnStack, t0
        mv      sp, a3
        mv      ra, a0
        li      t1, FILLED_BELOW
        sub     t1, sp, t1
        addi    t2, sp, FILLED_ABOVE
1:      sd      a2, 0(t1)
        addi    t1, t1, 8
        bne     t1, t2, 1b
        fscsr   zero
        .irp    i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, UPPER_16
        fmv.d.x f\i, a2
        .endr
        slli    a4, a4, 63 - HWCAP_V
        bgez    a4, 2f
        vsetvli t1, zero, e64, m8, ta, ma
        .irp    i, 0, 8, 16, 24
        vmv.v.x v\i, a2
        .endr
        andi    t1, a2, 3
        csrw    vxrm, t1
2:
        .irp    i, 5, 6, 7, 8, 9, UPPER_16
        mv      x\i, a2
        .endr
        ld      a0, 0(a1)
        ld      a2, 16(a1)
        ld      a3, 24(a1)
        ld      a4, 32(a1)
        ld      a5, 40(a1)
        ld      a1, 8(a1)
        jalr    ra
        ld      sp, OwnStack
        tail    codeReturned

        .local  OwnStack
        .comm   OwnStack, 8, 8
        .section .note.GNU-stack, "", @progbits
