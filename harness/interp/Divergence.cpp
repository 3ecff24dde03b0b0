#include "harness/interp/Divergence.h"

namespace lanefuzz::interp {

ArrayRef<DivergenceInfo> knownDivergences() {
  static const DivergenceInfo Table[] = {
      {ConversionRoundsTwice, "conversion to half or bfloat rounds twice",
       "the value is rounded to float first, where the language reference asks for one rounding; "
       "upstream treats that as a bug on other targets (llvm-project issues 133995 and 210207)"},
      {HalfFmaRoundsTwice, "half fma rounds twice",
       "the result is rounded to float first; upstream calls that a miscompilation "
       "(llvm-project issue 98389) and fixed it in LLVM 22"},
      {BfloatFmaRoundsTwice, "bfloat fma rounds twice",
       "the result is rounded to a wider type first; upstream knows of it (llvm-project issue "
       "131531)"},
      {BfloatFlush, "bfloat subnormal flushed to zero",
       "the bfloat instructions flush subnormals, which other targets keep; upstream has no "
       "consensus on whether that is a bug (llvm-project issues 138424 and 221052)"},
      {MoveQuietsNaN, "half or bfloat signalling NaN quieted by a move",
       "the value goes through float and back, where the language reference keeps its bits; "
       "upstream knows of it (llvm-project issues 97981 and 151692)"},
      {ExcessPrecision, "half or bfloat result used before it is rounded",
       "a chain of operations is done in float, where the language reference rounds after each; "
       "upstream knows of it (llvm-project issue 97975)"},
      {StrictBfloatCall, "strictfp code takes a bfloat from the wrong register",
       "in a strictfp function the result of __truncsfbf2 is read from an integer register, where "
       "other functions and compiler-rt have it in a vector register; upstream calls strict bfloat "
       "unsupported (llvm-project issue 167694)"},
  };
  return Table;
}

} // namespace lanefuzz::interp
