// X86 instructions that move lanes about: packs, permutes and blends.
#include "harness/x86/Models.h"

namespace lanefuzz::interp {

using X = X86Operands;

/// In each 128 bits, lanes of the first argument and then lanes of the second.
template <bool Signed> static uint64_t pack(X &O, size_t I) {
  size_t Half = O.perBlock() / 2;
  int64_t Value = O.s(I / Half % 2, I / O.perBlock() * Half + I % Half);
  return Signed ? saturateSigned(Value, O.Width) : saturateUnsigned(Value, O.Width);
}

static uint64_t shuffleBytes(X &O, size_t I) {
  uint64_t Control = O.u(1, I);
  return Control & 0x80 ? 0 : O.u(0, (I & ~15) + Control % 16);
}

/// For doubles the choice is in bit 1, not bit 0.
static uint64_t permuteInBlock(X &O, size_t I) {
  uint64_t Control = O.u(1, I) >> (O.Width == 64);
  return O.u(0, I - I % O.perBlock() + Control % O.perBlock());
}

static uint64_t permuteTwo(X &O, size_t I) {
  uint64_t Control = O.u(1, I);
  return O.u(Control & O.Count ? 2 : 0, Control % O.Count);
}

/// The 64 bits of a byte vector in which byte I lies.
static uint64_t quadword(X &O, unsigned Arg, size_t I) {
  uint64_t Bits = 0;
  for (size_t J = 0; J < 8; ++J)
    Bits |= O.u(Arg, (I & ~7) + J) << 8 * J;
  return Bits;
}

static uint64_t insertSingle(X &O, size_t I) {
  uint64_t Control = O.u(2);
  if (Control >> I & 1)
    return 0;
  return I == (Control >> 4 & 3) ? O.u(1, Control >> 6 & 3) : O.u(0, I);
}

static uint64_t expand(X &O, size_t I) {
  if (!O.bit(2, I))
    return O.u(1, I);
  size_t Before = 0;
  for (size_t J = 0; J < I; ++J)
    Before += O.bit(2, J);
  return O.u(0, Before);
}

ArrayRef<X86Row> x86PermuteModels() {
  static constexpr X86Row Table[] = {
      {"packsswb packssdw", pack<true>},
      {"packuswb packusdw", pack<false>},
      {"pshuf.b", shuffleBytes},
      {"vpermilvar.ps vpermilvar.pd", permuteInBlock},
      {"permd permps permvar.qi permvar.hi permvar.si permvar.di permvar.sf permvar.df",
       [](X &O, size_t I) { return O.u(0, O.u(1, I) % O.Count); }},
      {"vpermi2var.qi vpermi2var.hi vpermi2var.d vpermi2var.q vpermi2var.ps vpermi2var.pd",
       permuteTwo},
      {"pblendvb blendvps blendvpd blendv.ps blendv.pd",
       [](X &O, size_t I) {
         O.u(0, I); // With an unspecified mask, poison on either side may come through.
         O.u(1, I);
         return O.u(O.s(2, I) < 0, I);
       }},
      {"pmultishift.qb",
       [](X &O, size_t I) { return llvm::rotr(quadword(O, 1, I), O.u(0, I) % 64); }},
      {"vpshufbitqmb", [](X &O, size_t I) { return quadword(O, 0, I) >> O.u(1, I) % 64; }},
      {"insertps", insertSingle},
      {"mask.expand", expand},
      {"mask.compress", nullptr,
       [](const Call &C) { return compressLanes(C.Args[0], C.Args[2], C.Args[1]); }},
  };
  return Table;
}

} // namespace lanefuzz::interp
