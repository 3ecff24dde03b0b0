// Target-independent intrinsics that work lane by lane, and the way to all the others.
#include "harness/arch/Architecture.h"
#include "harness/interp/Call.h"
#include "harness/interp/PredicatedIntrinsics.h"
#include "harness/interp/TargetModels.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz::interp {

namespace ID = llvm::Intrinsic;
using llvm::CmpInst;
using llvm::Instruction;
using llvm::RoundingMode;

static Lanes lanewise(const Call &C, llvm::function_ref<Lane(size_t)> Make) {
  return generate(C.Args[0].size(), Make);
}

static Lanes integerIntrinsic(const Call &C, const IntegerIntrinsic &Row) {
  size_t Last = Row.IsPoison ? 0 : C.Args.size() - 1;
  bool MayPoison = Row.IsPoison && C.number(1);
  bool Shifts = Row.ID == ID::sshl_sat || Row.ID == ID::ushl_sat;
  return lanewise(C, [&](size_t I) {
    const Lane &A = C.Args[0][I], &B = C.Args[std::min<size_t>(1, Last)][I];
    const Lane &Risky = Shifts ? B : A;
    if ((MayPoison || Shifts) && !Risky.known())
      return Lane::unknown(A.width(), std::max(Risky.Taint, Poison::Maybe));
    if (Shifts ? B.Bits.uge(A.width()) : MayPoison && Row.IsPoison(A.Bits))
      return Lane::poison(A.width());
    return Row.apply(A, B, C.Args[Last][I]);
  });
}

static Lanes floatIntrinsic(const Call &C, const FloatOperation &Row) {
  const fltSemantics &Format = formatOf(C.type());
  return lanewise(C, [&](size_t I) {
    llvm::SmallVector<const Lane *, 3> Operands;
    for (LanesRef Arg : C.Args)
      Operands.push_back(&Arg[I]);
    return C.M.Floats.apply(Row, Format, Operands);
  });
}

static Lanes multiplyAdd(const Call &C) {
  Lanes Fused = floatIntrinsic(C, *findFloatIntrinsic(ID::fma));
  Lanes Product = C.M.binary(Instruction::FMul, C.type(), C.Args[0], C.Args[1]);
  C.M.Floats.allowForMoves(Product, C.type());
  Lanes Apart = C.M.binary(Instruction::FAdd, C.type(), Product, C.Args[2]);
  return lanewise(C, [&](size_t I) { return either(Fused[I], Apart[I]); });
}

static Lane withSignOf(const Lane &Magnitude, const Lane &Sign) {
  Lane Bit = Lane::of(APInt::getSignMask(Magnitude.width())), Rest = Lane::of(~Bit.Bits);
  return integerBinary(Instruction::Or, integerBinary(Instruction::And, Magnitude, Rest),
                       integerBinary(Instruction::And, Sign, Bit));
}

static Lanes absolute(const Call &C) {
  Lane Positive = Lane::of(laneWidth(C.type()), 0);
  return lanewise(C, [&](size_t I) { return withSignOf(C.Args[0][I], Positive); });
}

static Lanes copySign(const Call &C) {
  return lanewise(C, [&](size_t I) { return withSignOf(C.Args[0][I], C.Args[1][I]); });
}

static Lanes isClass(const Call &C) {
  return lanewise(C, [&](size_t I) {
    const Lane &A = C.Args[0][I];
    std::optional<APFloat> Value = decodeFloat(A, formatOf(C.type(0)));
    if (!Value || (!A.known() && Value->isSignaling()))
      return Lane::unknown(1, A.Taint);
    return Lane::of(1, (Value->classify() & C.number(1)) != 0);
  });
}

static Lanes scaleByPower(const Call &C) {
  const fltSemantics &Format = formatOf(C.type());
  return lanewise(C, [&](size_t I) {
    const Lane &A = C.Args[0][I], &Power = laneOf(C.Args[1], I);
    std::optional<APFloat> Value = decodeFloat(A, Format);
    if (!Value || !Power.known() || Power.width() > 32)
      return Lane::unknown(A.width(), std::max(A.Taint, Power.Taint));
    if (Value->isNaN())
      return someNaN(Format, !Value->isSignaling());
    return Lane::of(scalbn(*Value, Power.Bits.getSExtValue(), RoundingMode::NearestTiesToEven)
                        .bitcastToAPInt());
  });
}

/// llvm.frexp: the fractions, and then the exponents.
static Lanes splitExponent(const Call &C) {
  const fltSemantics &Format = formatOf(C.type(0));
  unsigned Width = C.type()->isStructTy() ? laneWidth(C.type()->getStructElementType(1)) : 32;
  Lanes Fractions, Exponents;
  for (const Lane &A : C.Args[0]) {
    std::optional<APFloat> Value = decodeFloat(A, Format);
    int Exponent = 0;
    if (Value && !Value->isNaN())
      Fractions.push_back(
          Lane::of(frexp(*Value, Exponent, RoundingMode::NearestTiesToEven).bitcastToAPInt()));
    else
      Fractions.push_back(Value ? someNaN(Format, !Value->isSignaling())
                                : Lane::unknown(A.width(), A.Taint));
    bool Specified = Value && Value->isFinite() && llvm::isIntN(Width, Exponent);
    Exponents.push_back(Specified ? Lane::of(Width, Exponent) : Lane::unknown(Width, A.Taint));
  }
  llvm::append_range(Fractions, Exponents);
  return Fractions;
}

/// llvm.modf: the fractional parts, and then the integral ones. Both have the operand's sign.
static Lanes splitInteger(const Call &C) {
  const fltSemantics &Format = formatOf(C.type(0));
  Lanes Whole = lanewise(C, [&](size_t I) {
    return C.M.Floats.apply(*findFloatIntrinsic(ID::trunc), Format, {&C.Args[0][I]});
  });
  Lanes Result = C.M.binary(Instruction::FSub, C.type(0), C.Args[0], Whole);
  for (auto [Fraction, A] : llvm::zip(Result, C.Args[0]))
    if (A.known() && APFloat(Format, A.Bits).isInfinity())
      Fraction = withSignOf(Lane::of(A.width(), 0), A);
    else if (Fraction.known())
      Fraction = withSignOf(Fraction, A);
  llvm::append_range(Result, Whole);
  return Result;
}

template <bool Signed, FloatUnit::OutOfRange Beyond, RoundingMode Mode>
static Lanes toInteger(const Call &C) {
  return lanewise(C, [&](size_t I) {
    return C.M.Floats.toInteger(C.Args[0][I], formatOf(C.type(0)), laneWidth(C.type()), Signed,
                                Beyond, Mode);
  });
}

static Lanes withOverflow(const Call &C) {
  const auto &Site = llvm::cast<llvm::WithOverflowInst>(C.Site);
  Lanes Result = C.M.binary(Site.getBinaryOp(), C.type(0), C.Args[0], C.Args[1]);
  Promises NoWrap{!Site.isSigned(), Site.isSigned()};
  for (auto [A, B] : llvm::zip(C.Args[0], C.Args[1]))
    Result.push_back(A.known() && B.known()
                         ? Lane::of(1, integerBinary(Site.getBinaryOp(), A, B, NoWrap).tainted())
                         : Lane::unknown(1, std::max(A.Taint, B.Taint)));
  return Result;
}

template <CmpInst::Predicate Less> static Lanes threeWay(const Call &C) {
  unsigned Width = laneWidth(C.type());
  return lanewise(C, [&](size_t I) {
    const Lane &A = C.Args[0][I], &B = C.Args[1][I];
    return select(integerCompare(Less, A, B), Lane::of(APInt::getAllOnes(Width)),
                  integerCast(Instruction::ZExt, integerCompare(Less, B, A), Width));
  });
}

/// The direction of rounding is unspecified.
template <bool Signed, bool Saturating> static Lanes fixedProduct(const Call &C) {
  unsigned Width = laneWidth(C.type()), Scale = C.number(2);
  return lanewise(C, [&](size_t I) {
    const Lane &A = C.Args[0][I], &B = C.Args[1][I];
    if (!A.known() || !B.known())
      return Lane::unknown(Width, std::max({A.Taint, B.Taint, Poison::Maybe}));
    auto Widen = [&](const APInt &X) {
      return Signed ? X.sext(2 * Width + 1) : X.zext(2 * Width + 1);
    };
    auto Narrow = [&](const APInt &X) {
      if (Signed ? X.isSignedIntN(Width) : X.isIntN(Width))
        return Lane::of(X.trunc(Width));
      if (!Saturating)
        cannotJudge("a fixed-point product overflows");
      return Lane::of(Signed ? X.truncSSat(Width) : X.truncUSat(Width));
    };
    APInt Product = Widen(A.Bits) * Widen(B.Bits), Down = Product.ashr(Scale);
    return either(Narrow(Down), Narrow(Down + (Product.countr_zero() < Scale)));
  });
}

static Lanes assume(const Call &C) {
  if (decisive(C.scalar(0), "an assumption").isZero())
    undefined("an assumption is false");
  return {};
}

static Lanes nothing(const Call &) { return {}; }
static Lanes firstArgument(const Call &C) { return C.Args[0].vec(); }
static Lanes trap(const Call &) { cannotJudge("the program traps"); }

static ArrayRef<IntrinsicRow> lanewiseIntrinsics() {
  using enum FloatUnit::OutOfRange;
  using enum RoundingMode;
  static constexpr IntrinsicRow Table[] = {
      {ID::fmuladd, multiplyAdd},
      {ID::fabs, absolute},
      {ID::copysign, copySign},
      {ID::is_fpclass, isClass},
      {ID::ldexp, scaleByPower},
      {ID::frexp, splitExponent},
      {ID::modf, splitInteger},
      {ID::fptosi_sat, toInteger<true, Saturates, TowardZero>},
      {ID::fptoui_sat, toInteger<false, Saturates, TowardZero>},
      {ID::lrint, toInteger<true, GivesAnything, NearestTiesToEven>},
      {ID::llrint, toInteger<true, GivesAnything, NearestTiesToEven>},
      {ID::lround, toInteger<true, GivesAnything, NearestTiesToAway>},
      {ID::llround, toInteger<true, GivesAnything, NearestTiesToAway>},
      {ID::sadd_with_overflow, withOverflow},
      {ID::uadd_with_overflow, withOverflow},
      {ID::ssub_with_overflow, withOverflow},
      {ID::usub_with_overflow, withOverflow},
      {ID::smul_with_overflow, withOverflow},
      {ID::umul_with_overflow, withOverflow},
      {ID::scmp, threeWay<CmpInst::ICMP_SLT>},
      {ID::ucmp, threeWay<CmpInst::ICMP_ULT>},
      {ID::smul_fix, fixedProduct<true, false>},
      {ID::umul_fix, fixedProduct<false, false>},
      {ID::smul_fix_sat, fixedProduct<true, true>},
      {ID::umul_fix_sat, fixedProduct<false, true>},
      {ID::assume, assume},
      {ID::expect, firstArgument},
      {ID::expect_with_probability, firstArgument},
      {ID::arithmetic_fence, firstArgument},
      {ID::donothing, nothing},
      {ID::sideeffect, nothing},
      {ID::prefetch, nothing},
      {ID::fake_use, nothing},
      {ID::launder_invariant_group, firstArgument},
      {ID::strip_invariant_group, firstArgument},
      {ID::trap, trap},
      {ID::ubsantrap, trap},
  };
  return Table;
}

/// The default environment is the only one, so each is its plain operation.
static Lanes constrained(const Call &C, const llvm::ConstrainedFPIntrinsic &Site) {
  RoundingMode Mode = Site.getRoundingMode().value_or(RoundingMode::Dynamic);
  if (Mode != RoundingMode::Dynamic && Mode != RoundingMode::NearestTiesToEven)
    notModelled("other rounding modes than to nearest");
  if (const auto *Compare = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(&Site))
    return C.M.compare(Compare->getPredicate(), C.type(0), C.Args[0], C.Args[1]);

  struct Plain {
    ID::ID Constrained;
    unsigned Opcode;
    ID::ID Intrinsic;
  };
  static constexpr Plain Table[] = {
#define INSTRUCTION(Name, Arguments, Rounds, Constrained) {ID::Constrained, Instruction::Name, 0},
#define FUNCTION(Name, Arguments, Rounds, Constrained) {ID::Constrained, 0, ID::Name},
#include "llvm/IR/ConstrainedOps.def"
  };
  const Plain &Row =
      *llvm::find_if(Table, [&](const Plain &R) { return R.Constrained == Site.getIntrinsicID(); });
  if (!Row.Opcode)
    return callIntrinsic(C, Row.Intrinsic);
  return Instruction::isCast(Row.Opcode) ? C.M.cast(Row.Opcode, C.type(0), C.type(), C.Args[0])
                                         : C.M.binary(Row.Opcode, C.type(), C.Args[0], C.Args[1]);
}

Lanes callIntrinsic(const Call &C, ID::ID Which) {
  StringRef Name = C.Site.getCalledOperand()->getName();
  if (Which == ID::not_intrinsic)
    notModelled(Name);
  if (const TargetModels *Models = architectureOfName(Name).models(); Models && Models->has(Which))
    return Models->call(C);
  if (const IntegerIntrinsic *Row = findIntegerIntrinsic(Which))
    return integerIntrinsic(C, *Row);
  if (const FloatOperation *Row = findFloatIntrinsic(Which))
    return floatIntrinsic(C, *Row);
  for (ArrayRef<IntrinsicRow> Table :
       {memoryIntrinsics(), vectorIntrinsics(), lanewiseIntrinsics()})
    for (const IntrinsicRow &Row : Table)
      if (Row.ID == Which)
        return Row.Run(C);
  if (ID::isConstrainedFPIntrinsic(Which))
    return constrained(C, llvm::cast<llvm::ConstrainedFPIntrinsic>(C.Site));
  if (std::optional<Lanes> Result = callPredicated(C, Which))
    return std::move(*Result);
  notModelled(ID::getBaseName(Which));
}

} // namespace lanefuzz::interp
