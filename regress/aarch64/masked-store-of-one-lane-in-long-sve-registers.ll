; RUN: llc -mtriple=aarch64-unknown-linux-gnu -mattr=+sve < %s -o /dev/null
; FAILS-ON: 15-23 crash: Do not know how to scalarize this operator's operand

; LLVM 22.1.8 crashes: Do not know how to scalarize this operator's operand, on masked.store of <1 x i64>

define void @test(ptr %p, <1 x i64> %a, <1 x i1> %mask) #0 {
  call void @llvm.masked.store.v1i64.p0(<1 x i64> %a, ptr %p, i32 1, <1 x i1> %mask)
  ret void
}

declare void @llvm.masked.store.v1i64.p0(<1 x i64>, ptr, i32, <1 x i1>)

attributes #0 = { vscale_range(4,4) }
