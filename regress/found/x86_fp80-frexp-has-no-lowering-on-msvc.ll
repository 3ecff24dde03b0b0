; RUN: llc -mtriple=i686-pc-windows-msvc < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-19, llvm-24
; FAILS-ON: 17-18 crash: terminate called after throwing an instance of 'std::logic_error'
; FAILS-ON: 20+ crash: Cannot select: f80,i32 = ffrexp

; LLVM 22.1.8 crashes: Cannot select: f80,i32 = ffrexp

define { x86_fp80, i32 } @test(x86_fp80 %a) nounwind {
  %frexp = call { x86_fp80, i32 } @llvm.frexp.f80.i32(x86_fp80 %a)
  ret { x86_fp80, i32 } %frexp
}

declare { x86_fp80, i32 } @llvm.frexp.f80.i32(x86_fp80)
