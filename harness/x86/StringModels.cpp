// SSE4.2's string comparisons. An "explicit" form has a length after each string, and in an
// "implicit" one a zero ends the string.
#include "harness/x86/Models.h"

namespace lanefuzz::interp {

using X = X86Operands;

namespace {

struct Comparison {
  unsigned Control;
  /// The characters in a register, and those that belong to each string.
  size_t Count = Control & 1 ? 8 : 16;
  size_t Length[2] = {};
  int64_t Characters[2][16] = {};
  /// A bit for each character of the second string.
  unsigned Matches = 0;

  void read(X &O, bool Explicit, unsigned Which);
  bool matchesAt(size_t At) const;
};

} // namespace

void Comparison::read(X &O, bool Explicit, unsigned Which) {
  unsigned Arg = Explicit ? 2 * Which : Which, Width = 128 / Count;
  int64_t *Text = Characters[Which];
  for (size_t I = 0; I < Count; ++I) {
    uint64_t Bits = Width == 8 ? O.u(Arg, I) : O.u(Arg, 2 * I) | O.u(Arg, 2 * I + 1) << 8;
    Text[I] = Control & 2 ? llvm::SignExtend64(Bits, Width) : int64_t(Bits);
  }
  Length[Which] = Explicit ? std::min<size_t>(std::abs(O.s(Arg + 1)), Count)
                           : std::find(Text, Text + Count, 0) - Text;
}

bool Comparison::matchesAt(size_t At) const {
  enum { AnyOf, Ranges, Each, Substring };
  ArrayRef<int64_t> First(Characters[0], Length[0]), Second(Characters[1], Length[1]);
  bool Inside = At < Second.size();
  switch (Control >> 2 & 3) {
  case AnyOf:
    return Inside && llvm::is_contained(First, Second[At]);
  case Ranges:
    for (size_t I = 0; Inside && I + 1 < First.size(); I += 2)
      if (First[I] <= Second[At] && Second[At] <= First[I + 1])
        return true;
    return false;
  case Each:
    return At < First.size() ? Inside && First[At] == Second[At] : !Inside;
  default: // A match may run past the end of the register, but not past that of the string.
    for (size_t I = 0; I < First.size() && At + I < Count; ++I)
      if (At + I >= Second.size() || First[I] != Second[At + I])
        return false;
    return true;
  }
}

static Comparison compareStrings(X &O) {
  bool Explicit = O.arguments() == 5;
  Comparison Result{static_cast<unsigned>(O.u(O.arguments() - 1))};
  Result.read(O, Explicit, 0);
  Result.read(O, Explicit, 1);
  for (size_t At = 0; At < Result.Count; ++At) {
    bool Negated = Result.Control & 16 && (!(Result.Control & 32) || At < Result.Length[1]);
    Result.Matches |= unsigned(Result.matchesAt(At) != Negated) << At;
  }
  return Result;
}

static uint64_t matchIndex(X &O, size_t) {
  Comparison Done = compareStrings(O);
  return !Done.Matches       ? Done.Count
         : Done.Control & 64 ? llvm::Log2_32(Done.Matches)
                             : llvm::countr_zero(Done.Matches);
}

static uint64_t matchMask(X &O, size_t I) {
  Comparison Done = compareStrings(O);
  if (Done.Control & 64)
    return Done.Matches >> I * Done.Count / 16 & 1 ? 0xff : 0;
  return I < 2 ? Done.Matches >> 8 * I : 0;
}

template <unsigned Which> static uint64_t endsEarly(X &O, size_t) {
  Comparison Done = compareStrings(O);
  return Done.Length[Which] < Done.Count;
}

ArrayRef<X86Row> x86StringModels() {
  using Result = uint64_t;
  static constexpr X86Row Table[] = {
      {"pcmpestri pcmpistri", matchIndex},
      {"pcmpestrm pcmpistrm", matchMask},
      {"pcmpestric pcmpistric",
       [](X &O, size_t) -> Result { return compareStrings(O).Matches != 0; }},
      {"pcmpestrio pcmpistrio",
       [](X &O, size_t) -> Result { return compareStrings(O).Matches & 1; }},
      {"pcmpestris pcmpistris", endsEarly<0>},
      {"pcmpestriz pcmpistriz", endsEarly<1>},
      {"pcmpestria pcmpistria",
       [](X &O, size_t) -> Result { return !compareStrings(O).Matches && !endsEarly<1>(O, 0); }},
  };
  return Table;
}

} // namespace lanefuzz::interp
