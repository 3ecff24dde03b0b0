; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=znver4 -filetype=obj %s -o %t.o
; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t
; RUN: %t
; REQUIRES: host-avx512bf16, host-avx512vl
; FAILS-ON: 16+ wrong-code: conversion to half or bfloat rounds twice
; Conversion of an integer to bfloat goes through float, and so rounds twice.
; 16842753 lies just above a tie between two bfloat values and must round up to 0x4B81.
@in = global i32 16842753
define i32 @main() {
  %n = load volatile i32, i32* @in
  %b = sitofp i32 %n to bfloat
  %got = bitcast bfloat %b to i16
  %bad = icmp ne i16 %got, 19329
  %rc = zext i1 %bad to i32
  ret i32 %rc
}
