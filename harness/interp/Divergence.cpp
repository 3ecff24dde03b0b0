#include "harness/interp/Divergence.h"

namespace lanefuzz::interp {

ArrayRef<DivergenceInfo> knownDivergences() {
  static const DivergenceInfo Table[] = {
      {ConversionRoundsTwice, "conversion to half or bfloat rounds twice",
       "the value is rounded to float first, where the language reference asks for one rounding"},
      {HalfFmaRoundsTwice, "half fma rounds twice",
       "the result is rounded to float first; upstream calls that a miscompilation "
       "(llvm-project issue 98389) and fixed it in LLVM 22"},
      {BfloatFmaRoundsTwice, "bfloat fma rounds twice",
       "the result is rounded to a wider type first, which upstream calls a miscompilation for "
       "half "
       "(llvm-project issue 98389)"},
      {BfloatFlush, "bfloat subnormal flushed to zero",
       "the bfloat instructions flush subnormals, which other targets keep; upstream has no "
       "consensus on whether that is a bug"},
      {MoveQuietsNaN, "half or bfloat signalling NaN quieted by a move",
       "the value goes through float and back, where the language reference keeps its bits"},
      {ExcessPrecision, "half or bfloat result used before it is rounded",
       "a chain of operations is done in float, where the language reference rounds after each"},
      {StrictBfloatCall, "strictfp code takes a bfloat from the wrong register",
       "in a strictfp function the result of __truncsfbf2 is read from an integer register, where "
       "other functions "
       "and compiler-rt have it in a vector register"},
  };
  return Table;
}

} // namespace lanefuzz::interp
