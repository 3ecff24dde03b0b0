// The ROM of the machine that Bochs emulates. It enters 64-bit mode, and starts the guest, a
// statically linked Linux program that it holds, in ring 0. The C library's start-up makes a few
// system calls, which are answered here.
//
// The first 128 MB are mapped to themselves. Ring 3 may use the last 16 MB of them, where the
// guest and the C library's heap lie.

#define ROM_SIZE 0x200000
#define ROM_ADDRESS (0x100000000 - ROM_SIZE)
#define ADDRESS(Label) (Label - Rom + ROM_ADDRESS)
#define LAST_SEGMENT (ROM_SIZE - 0x10000)

#define PML4 0x1000
#define PDPT 0x2000
#define LOW_DIRECTORY 0x3000
#define HIGH_DIRECTORY 0x4000
#define BREAK 0x5000 // where the end of the C library's heap is kept
#define TABLE 7         // present, writable, user
#define LARGE_PAGE 0x83 // present, writable, 2 MB
#define APIC 0xfee00000
#define STACK_TOP 0x1000000
#define LIBRARY_HEAP 0x7c00000
#define MAPPED_END 0x8000000

        .text
Rom:    .incbin GUEST_FILE

        .org    LAST_SEGMENT
        .code16
RealMode:
        cli
        lgdtl   %cs:GdtPointer - RealMode
        mov     $0x33, %eax             // CR0: protected mode, caches on, a native FPU
        mov     %eax, %cr0
        ljmpl   $0x18, $ADDRESS(ProtectedMode)

        .code32
ProtectedMode:
        mov     $0x10, %eax
        mov     %eax, %ds
        mov     %eax, %es
        mov     %eax, %ss
        mov     $PML4, %edi
        mov     $4 * 1024, %ecx
        xor     %eax, %eax
        rep stosl
        movl    $PDPT + TABLE, PML4
        movl    $LOW_DIRECTORY + TABLE, PDPT
        movl    $HIGH_DIRECTORY + TABLE, PDPT + 3 * 8
        movl    $APIC + LARGE_PAGE, HIGH_DIRECTORY + (APIC >> 21 & 511) * 8
        movl    $ROM_ADDRESS + LARGE_PAGE, HIGH_DIRECTORY + 511 * 8
        mov     $LOW_DIRECTORY, %edi
        mov     $LARGE_PAGE, %eax
1:      cmp     $GUEST_ADDRESS, %eax
        jb      2f
        or      $TABLE, %eax
2:      mov     %eax, (%edi)
        add     $8, %edi
        add     $1 << 21, %eax
        cmp     $MAPPED_END, %eax
        jb      1b

        mov     $0x40620, %eax          // CR4: PAE, SSE with its exceptions, XSAVE
        mov     %eax, %cr4
        mov     $PML4, %eax
        mov     %eax, %cr3
        mov     $0xc0000080, %ecx       // EFER: SYSCALL, long mode, no-execute pages
        mov     $0x901, %eax
        xor     %edx, %edx
        wrmsr
        mov     $0x80000033, %eax       // CR0: paging. Ring 0 may write to read-only pages.
        mov     %eax, %cr0
        ljmp    $0x08, $ADDRESS(LongMode)

        .code64
LongMode:
        mov     $0xd, %eax              // XCR0: whichever of x87 to AVX-512 the CPU has
        xor     %ecx, %ecx
        cpuid
        and     $0xe7, %eax
        xor     %ecx, %ecx
        xor     %edx, %edx
        xsetbv
        mov     $0xc0000081, %ecx       // STAR and LSTAR: where SYSCALL goes
        xor     %eax, %eax
        mov     $0x08, %edx
        wrmsr
        inc     %ecx
        mov     $ADDRESS(SystemCall), %eax
        xor     %edx, %edx
        wrmsr

        movq    $LIBRARY_HEAP, BREAK

        mov     $ROM_ADDRESS, %ebx      // Load the guest's PT_LOAD segments.
        mov     32(%rbx), %rbp          // e_phoff
        add     %rbx, %rbp
        movzwl  56(%rbx), %edx          // e_phnum
1:      cmpl    $1, (%rbp)
        jne     2f
        mov     8(%rbp), %rsi           // p_offset
        add     %rbx, %rsi
        mov     16(%rbp), %rdi          // p_vaddr
        mov     32(%rbp), %rcx          // p_filesz
        shr     $3, %rcx
        rep movsq
        mov     32(%rbp), %rcx
        and     $7, %ecx
        rep movsb
        mov     40(%rbp), %rcx          // p_memsz
        sub     32(%rbp), %rcx
        xor     %eax, %eax
        rep stosb
2:      add     $56, %rbp
        dec     %edx
        jnz     1b

        mov     $STACK_TOP, %esp        // The stack, from its top: the auxiliary vector,
        .irp    word, 0, 0, 0, STACK_TOP, 25, 4096, 6   // with AT_RANDOM, AT_PAGESZ,
        push    $\word
        .endr
        movzwl  56(%rbx), %eax
        push    %rax
        push    $5                      // AT_PHNUM
        mov     32(%rbx), %rax
        add     %rbx, %rax
        push    %rax
        push    $3                      // and AT_PHDR,
        .rept   3
        push    $0                      // then no environment and no arguments.
        .endr
        jmp     *24(%rbx)               // e_entry

SystemCall:
        cmp     $158, %eax              // arch_prctl, for thread-local storage
        je      1f
        cmp     $12, %eax               // brk
        je      2f
        cmp     $10, %eax               // mprotect
        mov     $-38, %rax              // ENOSYS
        jne     3f
        xor     %eax, %eax
        jmp     *%rcx
1:      mov     %rcx, %r11
        movq    %rdx, %mm0
        mov     $0xc0000100, %ecx
        mov     %esi, %eax
        xor     %edx, %edx
        wrmsr
        movq    %mm0, %rdx
        emms
        xor     %eax, %eax
        jmp     *%r11
2:      mov     BREAK, %rax
        test    %rdi, %rdi
        cmovnz  %rdi, %rax
        mov     %rax, BREAK
3:      jmp     *%rcx

        .balign 8
Gdt:    .quad   0
        .quad   0x00af9b000000ffff      // 0x08: 64-bit code
        .quad   0x00cf93000000ffff      // 0x10: data
        .quad   0x00cf9b000000ffff      // 0x18: 32-bit code
GdtPointer:
        .word   GdtPointer - Gdt - 1
        .long   ADDRESS(Gdt)

        .org    ROM_SIZE - 16
        .code16
        .globl  _start
_start: .byte   0xe9                    // A near jump to RealMode, which wraps round the segment.
        .word   0x10000 - (. + 2 - RealMode)
        .org    ROM_SIZE
