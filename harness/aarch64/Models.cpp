// Models of NEON and SVE intrinsics, from the Arm Architecture Reference Manual.
#include "harness/aarch64/AArch64.h"
#include "harness/interp/LaneModels.h"

namespace lanefuzz::interp {
namespace {

using Operands = LaneOperands;

/// An operation on two lanes, which NEON and SVE name alike. An SVE form may have a predicate
/// first; lanes that are off then keep the first operand's value, or any if the name ends in ".u".
struct BinaryRow {
  StringRef Names;
  Wide (*Compute)(Operands &, Wide, Wide);
};

/// Any other. A name that starts with "s" takes signed lanes.
struct ModelRow {
  StringRef Names;
  Wide (*Compute)(Operands &, size_t);
};

Wide doublingHigh(Operands &O, Wide A, Wide B, bool Rounds) {
  return O.saturate((A * B + (Wide(Rounds) << (O.Width - 2))) >> (O.Width - 1));
}

#define BINARY(Names, Value)                                                                       \
  {Names, []([[maybe_unused]] Operands &O, Wide A, Wide B) -> Wide { return Value; }}
constexpr BinaryRow BinaryRows[] = {
    BINARY("add", A + B),
    BINARY("sub", A - B),
    BINARY("subr", B - A),
    BINARY("mul smull umull", Wide(uint64_t(A) * uint64_t(B))),
    BINARY("and", A &B),
    BINARY("orr", A | B),
    BINARY("eor", A ^ B),
    BINARY("bic", A & ~B),
    BINARY("lsl", B >= O.Width ? 0 : Wide(uint64_t(A) << unsigned(B))),
    BINARY("lsr", B >= O.Width ? 0 : A >> unsigned(B)),
    BINARY("asr", llvm::SignExtend64(A, O.Width) >> unsigned(std::min<Wide>(B, O.Width - 1))),
    BINARY("smax umax", std::max(A, B)),
    BINARY("smin umin", std::min(A, B)),
    BINARY("sabd uabd", A > B ? A - B : B - A),
    BINARY("smulh umulh", O.multiplyHigh(A, B)),
    BINARY("sqadd uqadd", O.saturate(A + B)),
    BINARY("sqsub uqsub", O.saturate(A - B)),
    BINARY("shadd uhadd", (A + B) >> 1),
    BINARY("srhadd urhadd", (A + B + 1) >> 1),
    BINARY("shsub uhsub", (A - B) >> 1),
    BINARY("sqdmulh", doublingHigh(O, A, B, false)),
    BINARY("sqrdmulh", doublingHigh(O, A, B, true)),
    BINARY("sqdmull", O.saturate(2 * A * B)),
};
#undef BINARY

/// The sum of Length products that start at lanes First of operand 1 and Second of operand 2.
Wide products(Operands &O, size_t First, size_t Second, size_t Length, bool SecondIsSigned) {
  Wide Sum = 0;
  for (size_t K = 0; K < Length; ++K)
    Sum += O.n(1, First + K) * (SecondIsSigned ? O.s(2, Second + K) : O.n(2, Second + K));
  return Sum;
}

template <bool Mixed> Wide dot(Operands &O, size_t I) {
  return O.u(0, I) + products(O, 4 * I, 4 * I, 4, Mixed);
}

/// Each 128 bits hold a matrix of 2 by 2, and the rows and columns of its factors.
template <bool Mixed> Wide matrix(Operands &O, size_t I) {
  size_t Block = I / 4 * 16;
  return O.u(0, I) + products(O, Block + I % 4 / 2 * 8, Block + I % 2 * 8, 8, Mixed);
}

/// A step of BFDOT with FPCR.EBF clear: it flushes subnormals, and rounds to odd.
APFloat bfloatStep(APFloat A, APFloat B, bool Multiplies) {
  constexpr auto Truncating = APFloat::rmTowardZero;
  bool Lost = false;
  for (APFloat *Each : {&A, &B}) {
    if (Each->isDenormal())
      *Each = APFloat::getZero(Each->getSemantics(), Each->isNegative());
    Each->convert(APFloat::IEEEdouble(), Truncating, &Lost);
  }
  bool Inexact =
      (Multiplies ? A.multiply(B, Truncating) : A.add(B, Truncating)) & APFloat::opInexact;
  if (A.isFiniteNonZero() && ilogb(A) > 127)
    return APFloat::getInf(APFloat::IEEEsingle(), A.isNegative());
  if (A.isFiniteNonZero() && ilogb(A) < -126)
    return APFloat::getZero(APFloat::IEEEsingle(), A.isNegative());
  A.convert(APFloat::IEEEsingle(), Truncating, &Lost);
  return {APFloat::IEEEsingle(), A.bitcastToAPInt() | (A.isFinite() && (Inexact || Lost))};
}

APFloat bfloatPair(Operands &O, const APFloat &Sum, size_t First, size_t Second) {
  auto Product = [&](size_t K) { return bfloatStep(O.f(1, First + K), O.f(2, Second + K), true); };
  return bfloatStep(Sum, bfloatStep(Product(0), Product(1), false), false);
}

Wide bfloatMatrix(Operands &O, size_t I) {
  size_t Row = I / 4 * 8 + I % 4 / 2 * 4, Column = I / 4 * 8 + I % 2 * 4;
  return O.result(bfloatPair(O, bfloatPair(O, O.f(0, I), Row, Column), Row + 2, Column + 2));
}

Wide multiplyAddLong(Operands &O, size_t I, size_t From, bool Subtracts = false) {
  return O.result(fused(O.f(0, I), Subtracts ? -O.f(1, From) : O.f(1, From), O.f(2, From)));
}

/// Lane I of the first two operands in a row.
Wide joined(Operands &O, size_t I) { return I < O.count(0) ? O.n(0, I) : O.n(1, I - O.count(0)); }

/// The index of the last lane of the predicate that is on, or -1.
int64_t lastActive(Operands &O) {
  int64_t I = static_cast<int64_t>(O.count(0)) - 1;
  while (I >= 0 && !O.u(0, I))
    --I;
  return I;
}

/// How many lanes a pattern of PTRUE switches on.
size_t patternLength(size_t Pattern, size_t Count) {
  constexpr size_t MultipleOf4 = 29, MultipleOf3 = 30, All = 31;
  if (Pattern >= MultipleOf4)
    return Pattern == All ? Count : Count - Count % (Pattern == MultipleOf3 ? 3 : 4);
  size_t Length = Pattern == 0   ? llvm::bit_floor(Count)
                  : Pattern <= 8 ? Pattern
                                 : 16 << (Pattern - 9);
  return Pattern <= 13 && Length <= Count ? Length : 0;
}

/// Lanes up to the first that is on in both predicates, with or without that one.
template <bool With> Wide breakAt(Operands &O, size_t I) {
  for (size_t K = 0; K < I + !With; ++K)
    if (O.u(0, K) && O.u(1, K))
      return 0;
  return O.u(0, I);
}

Wide compact(Operands &O, size_t I) {
  for (size_t K = 0; K < O.Count; ++K)
    if (O.u(0, K) && I-- == 0)
      return O.u(1, K);
  return 0;
}

Wide splice(Operands &O, size_t I) {
  size_t First = 0, End = lastActive(O) + 1;
  while (First < End && !O.u(0, First))
    ++First;
  return First + I < End ? O.u(1, First + I) : O.u(2, First + I - End);
}

/// The sum of Term over the lanes that are on in the first operand.
Wide sumActive(Operands &O, llvm::function_ref<Wide(size_t)> Term) {
  Wide Sum = 0;
  for (size_t K = 0; K < O.count(0); ++K)
    Sum += O.u(0, K) ? Term(K) : 0;
  return Sum;
}

Wide testFirst(Operands &O, size_t) {
  for (size_t K = 0; K < O.count(0); ++K)
    if (O.u(0, K))
      return O.u(1, K);
  return 0;
}

/// The operand after the predicate, or else Value.
Wide merging(Operands &O, size_t I, llvm::function_ref<APFloat()> Value) {
  return O.u(0, I) ? O.result(Value()) : O.u(1, I);
}

#define LANE(Names, ...)                                                                           \
  {Names, [](Operands &O, [[maybe_unused]] size_t I) -> Wide { return __VA_ARGS__; }}
constexpr ModelRow ModelRows[] = {
    {"neon.sdot neon.udot sve.sdot sve.udot", dot<false>},
    {"neon.usdot sve.usdot", dot<true>},
    {"neon.smmla neon.ummla sve.smmla sve.ummla", matrix<false>},
    {"neon.usmmla sve.usmmla", matrix<true>},
    LANE("neon.bfdot sve.bfdot", O.result(bfloatPair(O, O.f(0, I), 2 * I, 2 * I))),
    {"neon.bfmmla sve.bfmmla", bfloatMatrix},
    LANE("neon.bfmlalb sve.bfmlalb sve.fmlalb", multiplyAddLong(O, I, 2 * I)),
    LANE("neon.bfmlalt sve.bfmlalt sve.fmlalt", multiplyAddLong(O, I, 2 * I + 1)),
    LANE("neon.fmlal", multiplyAddLong(O, I, I)),
    LANE("neon.fmlal2", multiplyAddLong(O, I, O.Count + I)),
    LANE("neon.fmlsl", multiplyAddLong(O, I, I, true)),
    LANE("neon.fmlsl2", multiplyAddLong(O, I, O.Count + I, true)),

    LANE("neon.addp", joined(O, 2 * I) + joined(O, 2 * I + 1)),
    LANE("neon.smaxp neon.umaxp", std::max(joined(O, 2 * I), joined(O, 2 * I + 1))),
    LANE("neon.sminp neon.uminp", std::min(joined(O, 2 * I), joined(O, 2 * I + 1))),
    LANE("neon.saddlp neon.uaddlp", O.n(0, 2 * I) + O.n(0, 2 * I + 1)),
    LANE("neon.sqxtn neon.uqxtn", O.saturate(O.n(0, I))),
    LANE("neon.sqxtun", std::clamp<Wide>(O.s(0, I), 0, llvm::maxUIntN(O.Width))),
    LANE("neon.sqabs", O.saturate(std::max(O.s(0, I), -O.s(0, I)))),
    LANE("neon.sqneg", O.saturate(-O.s(0, I))),
    LANE("neon.raddhn", (O.u(0, I) + O.u(1, I) + (Wide(1) << (O.Width - 1))) >> O.Width),
    LANE("neon.tbl1", O.u(1, I) < O.count(0) ? O.u(0, O.u(1, I)) : 0),

    LANE("sve.ptrue", I < patternLength(O.u(0), O.Count)),
    LANE("sve.whilelo", O.u(0) + I < O.u(1)),
    LANE("sve.whilelt", O.s(0) + I < O.s(1)),
    LANE("sve.cmpeq", O.u(0, I) && O.u(1, I) == O.u(2, I)),
    LANE("sve.cmpne", O.u(0, I) && O.u(1, I) != O.u(2, I)),
    LANE("sve.cmpgt", O.u(0, I) && O.s(1, I) > O.s(2, I)),
    LANE("sve.cmpge", O.u(0, I) && O.s(1, I) >= O.s(2, I)),
    LANE("sve.cmphi", O.u(0, I) && O.u(1, I) > O.u(2, I)),
    LANE("sve.cmphs", O.u(0, I) && O.u(1, I) >= O.u(2, I)),
    LANE("sve.fcmpeq", O.u(0, I) && O.f(1, I) == O.f(2, I)),
    LANE("sve.fcmpgt", O.u(0, I) && O.f(1, I) > O.f(2, I)),
    LANE("sve.and.z", O.u(0, I) && O.u(1, I) & O.u(2, I)),
    LANE("sve.orr.z", O.u(0, I) && O.u(1, I) | O.u(2, I)),
    LANE("sve.eor.z", O.u(0, I) && O.u(1, I) ^ O.u(2, I)),
    LANE("sve.bic.z", O.u(0, I) && O.u(1, I) & ~O.u(2, I)),
    LANE("sve.nand.z", O.u(0, I) && !(O.u(1, I) & O.u(2, I))),
    LANE("sve.nor.z", O.u(0, I) && !(O.u(1, I) | O.u(2, I))),
    {"sve.brka.z", breakAt<true>},
    {"sve.brkb.z", breakAt<false>},
    LANE("sve.convert.from.svbool", O.u(0, I *(O.count(0) / O.Count))),
    LANE("sve.convert.to.svbool", I *O.count(0) % O.Count == 0 && O.u(0, I *O.count(0) / O.Count)),
    LANE("sve.cntp", sumActive(O, [&](size_t K) { return O.u(1, K); })),
    LANE("sve.ptest.any", sumActive(O, [&](size_t K) { return O.u(1, K); }) != 0),
    {"sve.ptest.first", testFirst},
    LANE("sve.ptest.last", lastActive(O) >= 0 && O.u(1, lastActive(O))),

    LANE("sve.saddv sve.uaddv", sumActive(O, [&](size_t K) { return O.n(1, K); })),
    LANE("sve.lasta", O.u(1, (lastActive(O) + 1) % O.count(1))),
    LANE("sve.lastb", O.u(1, (lastActive(O) + O.count(1)) % O.count(1))),
    LANE("sve.sel", O.u(O.u(0, I) ? 1 : 2, I)),
    LANE("sve.dup.x", O.u(0)),
    LANE("sve.dup", O.u(O.u(1, I) ? 2 : 0, I)),
    LANE("sve.index", O.u(0) + O.u(1) * I),
    LANE("sve.insr", I ? O.u(0, I - 1) : O.u(1)),
    LANE("sve.tbl", O.u(1, I) < O.Count ? O.u(0, O.u(1, I)) : 0),
    LANE("sve.zip1", O.u(I % 2, I / 2)),
    LANE("sve.zip2", O.u(I % 2, (O.Count + I) / 2)),
    LANE("sve.uzp1", joined(O, 2 * I)),
    LANE("sve.uzp2", joined(O, 2 * I + 1)),
    LANE("sve.trn1", O.u(I % 2, I & ~size_t(1))),
    LANE("sve.trn2", O.u(I % 2, I | 1)),
    LANE("sve.sunpklo sve.uunpklo sve.punpklo", O.n(0, I)),
    LANE("sve.sunpkhi sve.uunpkhi sve.punpkhi", O.n(0, O.Count + I)),
    {"sve.compact", compact},
    {"sve.splice", splice},
    LANE("sve.mla", O.u(1, I) + (O.u(0, I) ? uint64_t(O.u(2, I)) * uint64_t(O.u(3, I)) : 0)),
    LANE("sve.bsl", (O.u(0, I) & O.u(2, I)) | (O.u(1, I) & ~O.u(2, I))),
    LANE("sve.fadd", merging(O, I, [&] { return O.f(1, I) + O.f(2, I); })),
    LANE("sve.fsub", merging(O, I, [&] { return O.f(1, I) - O.f(2, I); })),
    LANE("sve.fmul", merging(O, I, [&] { return O.f(1, I) * O.f(2, I); })),
    LANE("sve.fmla", merging(O, I, [&] { return fused(O.f(1, I), O.f(2, I), O.f(3, I)); })),
};
#undef LANE

/// What the tables have for one intrinsic. Both are null if they have nothing.
struct Found {
  const ModelRow *Model = nullptr;
  const BinaryRow *Binary = nullptr;
  bool Signed = false, AnyWhereOff = false;
};

Found findModel(llvm::Intrinsic::ID ID) {
  static const auto Models = indexByName<ModelRow>(ModelRows);
  static const auto Binaries = indexByName<BinaryRow>(BinaryRows);
  StringRef Name = llvm::Intrinsic::getBaseName(ID);
  Name.consume_front("llvm.aarch64.");
  auto [Unit, Operation] = Name.split('.');
  if (Unit != "neon" && Unit != "sve")
    return {};
  bool AnyWhereOff = Operation.consume_back(".u");
  Operation.consume_back(".x");
  return {Models.lookup(Name), Binaries.lookup(Operation), Operation.starts_with("s"), AnyWhereOff};
}

class AArch64Models final : public TargetModels {
public:
  bool has(llvm::Intrinsic::ID ID) const override {
    Found Rows = findModel(ID);
    return Rows.Model || Rows.Binary;
  }

  Lanes call(const Call &C) const override {
    Found Rows = findModel(C.Site.getIntrinsicID());
    Operands O(C);
    O.Signed = Rows.Signed;
    return O.evaluate([&](size_t I) {
      if (Rows.Model)
        return Rows.Model->Compute(O, I);
      unsigned First = O.arguments() - 2;
      if (First && !O.u(0, I))
        return Rows.AnyWhereOff ? O.unspecified() : O.u(1, I);
      Wide Left = O.n(First, I);
      return Rows.Binary->Compute(O, Left, O.n(First + 1, I));
    });
  }
};

} // namespace
} // namespace lanefuzz::interp

const lanefuzz::interp::TargetModels &lanefuzz::aarch64Models() {
  static const interp::AArch64Models Instance;
  return Instance;
}
