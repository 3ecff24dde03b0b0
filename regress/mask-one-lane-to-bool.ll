; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=znver4 < %s
; FAILS-ON: 20-23 crash: Cannot select: i8 = any_extend
; A one-lane mask is read as a scalar bool.
define i1 @only_lane(<1 x i1> %mask) {
  %bit = bitcast <1 x i1> %mask to i1
  ret i1 %bit
}
