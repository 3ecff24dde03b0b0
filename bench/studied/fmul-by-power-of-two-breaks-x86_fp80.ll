; RUN: llc -mtriple=x86_64-unknown-linux-gnu -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; FAILS-ON: 18-19 wrong-code: wrong value

; LLVM 19.1.7 miscompiles this: wrong value: x86_fp80 from fmul
; Written after https://github.com/llvm/llvm-project/issues/128528

define i32 @f(i32 %x) noinline nounwind {
  %zero = icmp eq i32 %x, 0
  %pow = select i1 %zero, i32 8, i32 1
  %wide = uitofp i32 %pow to x86_fp80
  %scaled = fmul x86_fp80 %wide, 0xK4007D055555555555800
  %r = fptosi x86_fp80 %scaled to i32
  ret i32 %r
}

define i32 @main() nounwind {
  %got = call i32 @f(i32 0)
  %wrong = icmp ne i32 %got, 3333
  %status = zext i1 %wrong to i32
  ret i32 %status
}
