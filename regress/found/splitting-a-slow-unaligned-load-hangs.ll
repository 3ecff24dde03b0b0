; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx512f,+slow-unaligned-mem-32 < %s -o /dev/null
; UNSUPPORTED: llvm-15, llvm-16, llvm-17, llvm-18
; FAILS-ON: 19+ hang: hang

; LLVM 22.1.8 hangs: The compiler does not finish, on ucmp of i32

define void @test(ptr %p0, ptr %p1, <8 x i8> %a) nounwind {
  %load = load <8 x i32>, ptr %p0, align 2
  %trunc = trunc <8 x i32> %load to <8 x i8>
  %ucmp = call <8 x i32> @llvm.ucmp.v8i32.v8i8(<8 x i8> %trunc, <8 x i8> %a)
  store <8 x i32> %ucmp, ptr %p1, align 32
  ret void
}

declare <8 x i32> @llvm.ucmp.v8i32.v8i8(<8 x i8>, <8 x i8>)
