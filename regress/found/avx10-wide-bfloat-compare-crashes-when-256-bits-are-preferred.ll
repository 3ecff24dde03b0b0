; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mattr=+avx10.2-512,+prefer-256-bit < %s -o /dev/null
; FAILS-ON: 20-21 crash: Do not know how to scalarize this operator's operand
; FAILS-ON: 22-23 crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGTRAP in X86 DAG->DAG Instruction Selection, on fcmp of bfloat

define <32 x i1> @test(<32 x bfloat> %a0, <32 x bfloat> %a1) #0 {
  %cmp = fcmp oeq <32 x bfloat> %a0, %a1
  ret <32 x i1> %cmp
}

attributes #0 = { "min-legal-vector-width"="0" }
