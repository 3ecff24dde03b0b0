#pragma once

// The functions that compiled code may call: X(name) is the library's own, and OWN(name, function)
// is the executor's. __gnu_h2f_ieee and __gnu_f2h_ieee are left out on purpose: their callers pass
// a half in an integer register, and compiler-rt expects it in a vector register.
// stdout is the only stream, so the variable may hold anything and stream arguments are ignored.
// clang-format off
#define LANEFUZZ_MATH(X, Name) X(Name) X(Name##f)
#define LANEFUZZ_HELPERS(X, OWN)                                                                   \
  X(__extendhfsf2) X(__extendhfdf2) X(__truncsfhf2) X(__truncdfhf2)                                \
  X(__extendbfsf2) X(__truncsfbf2) X(__truncdfbf2)                                                 \
  X(__divti3) X(__udivti3) X(__modti3) X(__umodti3) X(__multi3) X(__muloti4) X(__mulodi4)          \
  X(__ashlti3) X(__ashrti3) X(__lshrti3) X(__powisf2) X(__powidf2)                                 \
  X(__fixsfti) X(__fixdfti) X(__fixunssfti) X(__fixunsdfti)                                        \
  X(__floattisf) X(__floattidf) X(__floatuntisf) X(__floatuntidf)                                  \
  X(__addtf3) X(__subtf3) X(__multf3) X(__divtf3) X(__eqtf2) X(__netf2) X(__lttf2) X(__letf2)      \
  X(__gttf2) X(__getf2) X(__unordtf2) X(__extendsftf2) X(__extenddftf2) X(__trunctfsf2)            \
  X(__trunctfdf2) X(__fixtfsi) X(__fixtfdi) X(__floatsitf) X(__floatditf)                          \
  X(__fixunstfsi) X(__fixunstfdi) X(__floatunsitf) X(__floatunditf)                                \
  X(floorl) X(ceill) X(truncl) X(roundl) X(rintl) X(nearbyintl) X(fminl) X(fmaxl) X(fmal)          \
  LANEFUZZ_MATH(X, fmod) LANEFUZZ_MATH(X, fma) LANEFUZZ_MATH(X, sqrt) LANEFUZZ_MATH(X, ldexp)      \
  LANEFUZZ_MATH(X, floor) LANEFUZZ_MATH(X, ceil) LANEFUZZ_MATH(X, trunc) LANEFUZZ_MATH(X, round)   \
  LANEFUZZ_MATH(X, roundeven) LANEFUZZ_MATH(X, rint) LANEFUZZ_MATH(X, nearbyint)                   \
  LANEFUZZ_MATH(X, lrint) LANEFUZZ_MATH(X, llrint) LANEFUZZ_MATH(X, lround)                        \
  LANEFUZZ_MATH(X, llround) LANEFUZZ_MATH(X, fmin) LANEFUZZ_MATH(X, fmax) LANEFUZZ_MATH(X, frexp)  \
  LANEFUZZ_MATH(X, sin) LANEFUZZ_MATH(X, cos) LANEFUZZ_MATH(X, tan) LANEFUZZ_MATH(X, sincos)       \
  LANEFUZZ_MATH(X, exp) LANEFUZZ_MATH(X, exp2) LANEFUZZ_MATH(X, log) LANEFUZZ_MATH(X, log2)        \
  LANEFUZZ_MATH(X, log10) LANEFUZZ_MATH(X, pow) LANEFUZZ_MATH(X, tanh) LANEFUZZ_MATH(X, atan2)     \
  LANEFUZZ_MATH(X, fminimum_num) LANEFUZZ_MATH(X, fmaximum_num) LANEFUZZ_MATH(X, modf)             \
  X(memcpy) X(memmove) X(memset) X(memcmp) X(bcmp) X(memchr) X(strlen) X(strcmp)                   \
  OWN(malloc, allocate) OWN(calloc, allocateZeroed) OWN(realloc, reallocate)                       \
  OWN(aligned_alloc, allocateAligned) OWN(free, ignore)                                            \
  OWN(printf, printFormatted) OWN(puts, printLine) OWN(putchar, printCharacter)                    \
  OWN(fprintf, printToStream) OWN(fputs, printText) OWN(fwrite, printBytes)                        \
  OWN(putc, printCharacter) OWN(fputc, printCharacter) OWN(fflush, ignore) OWN(stdout, ignore)     \
  OWN(exit, exitRun) OWN(_exit, exitRun)                                                           \
  OWN(abort, abortRun) OWN(__assert_fail, abortRun) OWN(__stack_chk_fail, abortRun)
// clang-format on
