; RUN: llc -mtriple=x86_64-unknown-linux-gnu < %s -o /dev/null
; FAILS-ON: 15+ crash: fatal signal in isel

; LLVM 22.1.8 crashes: SIGSEGV in X86 DAG->DAG Instruction Selection (llvm::EVT::isExtendedFixedLengthVector), on add of i48, shufflevector of i48

define i48 @test(<8 x i8> %a) nounwind {
  %zext = zext <8 x i8> %a to <8 x i48>
  %shuffle0 = shufflevector <8 x i48> %zext, <8 x i48> %zext, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 4, i32 5, i32 6, i32 7>
  %add0 = add <8 x i48> %zext, %shuffle0
  %shuffle1 = shufflevector <8 x i48> %add0, <8 x i48> %add0, <8 x i32> <i32 2, i32 3, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %add1 = add <8 x i48> %add0, %shuffle1
  %shuffle2 = shufflevector <8 x i48> %add1, <8 x i48> %add1, <8 x i32> <i32 1, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %add2 = add <8 x i48> %add1, %shuffle2
  %elt = extractelement <8 x i48> %add2, i64 0
  ret i48 %elt
}
