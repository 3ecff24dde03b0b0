#include "harness/interp/Integer.h"

#include "harness/interp/Halt.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"

namespace lanefuzz::interp {

using llvm::dyn_cast;
using llvm::Instruction;

Promises Promises::of(const llvm::User &Operation) {
  if (const auto *Op = dyn_cast<llvm::OverflowingBinaryOperator>(&Operation))
    return {Op->hasNoUnsignedWrap(), Op->hasNoSignedWrap()};
  if (const auto *Op = dyn_cast<llvm::TruncInst>(&Operation))
    return {Op->hasNoUnsignedWrap(), Op->hasNoSignedWrap()};
  if (const auto *Op = dyn_cast<llvm::PossiblyExactOperator>(&Operation))
    return {.Exact = Op->isExact()};
  if (const auto *Op = dyn_cast<llvm::PossiblyDisjointInst>(&Operation))
    return {.Disjoint = Op->isDisjoint()};
  if (const auto *Op = dyn_cast<llvm::PossiblyNonNegInst>(&Operation))
    return {.NonNegative = Op->hasNonNeg()};
  if (const auto *Op = dyn_cast<llvm::ICmpInst>(&Operation))
    return {.SameSign = Op->hasSameSign()};
  return {};
}

using CheckedOperation = APInt (APInt::*)(const APInt &, bool &) const;

static bool breaks(Promises Flags, const APInt &A, const APInt &B, CheckedOperation Unsigned,
                   CheckedOperation Signed) {
  bool Wraps = false;
  if (Flags.NoUnsignedWrap)
    (void)(A.*Unsigned)(B, Wraps);
  if (Flags.NoSignedWrap && !Wraps)
    (void)(A.*Signed)(B, Wraps);
  return Wraps;
}

static bool breaksPromise(unsigned Opcode, const APInt &A, const APInt &B, Promises Flags) {
  switch (Opcode) {
  case Instruction::Add:
    return breaks(Flags, A, B, &APInt::uadd_ov, &APInt::sadd_ov);
  case Instruction::Sub:
    return breaks(Flags, A, B, &APInt::usub_ov, &APInt::ssub_ov);
  case Instruction::Mul:
    return breaks(Flags, A, B, &APInt::umul_ov, &APInt::smul_ov);
  case Instruction::Shl:
    return (Flags.NoUnsignedWrap && A.shl(B).lshr(B) != A) ||
           (Flags.NoSignedWrap && A.shl(B).ashr(B) != A);
  case Instruction::UDiv:
    return !A.urem(B).isZero();
  case Instruction::SDiv:
    return !A.srem(B).isZero();
  case Instruction::Or:
    return A.intersects(B);
  default: // A shift to the right.
    return B.ugt(A.countr_zero());
  }
}

static APInt compute(unsigned Opcode, const APInt &A, const APInt &B) {
  switch (Opcode) {
  case Instruction::Add:
    return A + B;
  case Instruction::Sub:
    return A - B;
  case Instruction::Mul:
    return A * B;
  case Instruction::UDiv:
    return A.udiv(B);
  case Instruction::SDiv:
    return A.sdiv(B);
  case Instruction::URem:
    return A.urem(B);
  case Instruction::SRem:
    return A.srem(B);
  case Instruction::Shl:
    return A.shl(B);
  case Instruction::LShr:
    return A.lshr(B);
  case Instruction::AShr:
    return A.ashr(B);
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  default:
    return A ^ B;
  }
}

static void checkDivision(unsigned Opcode, const Lane &A, const Lane &B) {
  if (B.knownOnes().isZero() && decisive(B, "a divisor").isZero())
    undefined("a division by zero");
  if (Opcode != Instruction::SDiv && Opcode != Instruction::SRem)
    return;
  APInt Lowest = APInt::getSignedMinValue(A.width());
  if (!B.knownZeros().isZero() || !((A.Bits ^ Lowest) & ~A.Unknown).isZero())
    return;
  decisive(A, "overflow in a division");
  decisive(B, "overflow in a division");
  undefined("overflow in a signed division");
}

/// Neither lane is poison, one has unspecified bits, and no promise is made.
static Lane partlyKnown(unsigned Opcode, const Lane &A, const Lane &B) {
  switch (Opcode) {
  case Instruction::And:
    return {A.Bits & B.Bits, (A.Unknown | B.Unknown) & ~(A.knownZeros() | B.knownZeros())};
  case Instruction::Or:
    return {A.Bits | B.Bits, (A.Unknown | B.Unknown) & ~(A.knownOnes() | B.knownOnes())};
  case Instruction::Xor:
    return {A.Bits ^ B.Bits, A.Unknown | B.Unknown};
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    if (B.known())
      return {compute(Opcode, A.Bits, B.Bits), compute(Opcode, A.Unknown, B.Bits)};
    return Lane::unknown(A.width(), (~B.knownZeros()).uge(A.width()) ? Poison::Maybe : Poison::No);
  default:
    return Lane::unknown(A.width());
  }
}

/// The NaNs of Value that stay NaNs in a bitwise operation, because it changes only their signs.
static NaNParts survivingNaNs(unsigned Opcode, const Lane &Value, const Lane &Other) {
  APInt Unchanged = Opcode == Instruction::And ? Other.knownOnes() : Other.knownZeros();
  NaNParts Result = Value.NaNs;
  for (unsigned Part = 0, Width = 8 * Result.Size; Result.Mask >> Part; ++Part)
    if (!Unchanged.extractBits(Width - 1, Part * Width).isAllOnes())
      Result.Mask &= ~(1U << Part);
  return Result;
}

Lane integerBinary(unsigned Opcode, const Lane &A, const Lane &B, Promises Flags) {
  unsigned Width = A.width();
  if (Instruction::isIntDivRem(Opcode))
    checkDivision(Opcode, A, B);
  if (Instruction::isShift(Opcode) && B.known() && B.Bits.uge(Width))
    return Lane::poison(Width);
  if (A.known() && B.known())
    return Flags.any() && breaksPromise(Opcode, A.Bits, B.Bits, Flags)
               ? Lane::poison(Width)
               : Lane::of(compute(Opcode, A.Bits, B.Bits));
  if (A.tainted() || B.tainted())
    return Lane::unknown(Width, std::max(A.Taint, B.Taint));
  if (Flags.any())
    return Lane::unknown(Width, Poison::Maybe);
  Lane Result = partlyKnown(Opcode, A, B);
  if (Instruction::isBitwiseLogicOp(Opcode))
    Result.NaNs = A.NaNs.Mask ? survivingNaNs(Opcode, A, B) : survivingNaNs(Opcode, B, A);
  return Result;
}

Lane integerCast(unsigned Opcode, const Lane &A, unsigned Width, Promises Flags) {
  if (A.width() == Width)
    return A;
  if (A.tainted() || (Flags.any() && !A.known()))
    return Lane::unknown(Width, std::max(A.Taint, Poison::Maybe));
  if ((Flags.NoUnsignedWrap && !A.Bits.isIntN(Width)) ||
      (Flags.NoSignedWrap && !A.Bits.isSignedIntN(Width)) ||
      (Flags.NonNegative && A.Bits.isNegative()))
    return Lane::poison(Width);
  if (Opcode == Instruction::SExt)
    return {A.Bits.sextOrTrunc(Width), A.Unknown.sextOrTrunc(Width)};
  return {A.Bits.zextOrTrunc(Width), A.Unknown.zextOrTrunc(Width)};
}

static llvm::KnownBits knownBits(const Lane &Value) {
  llvm::KnownBits Result(Value.width());
  Result.Zero = Value.knownZeros();
  Result.One = Value.knownOnes();
  return Result;
}

Lane integerCompare(llvm::CmpInst::Predicate How, const Lane &A, const Lane &B, Promises Flags) {
  if (A.known() && B.known())
    return Flags.SameSign && A.Bits.isNegative() != B.Bits.isNegative()
               ? Lane::poison(1)
               : Lane::of(1, llvm::ICmpInst::compare(A.Bits, B.Bits, How));
  if (A.tainted() || B.tainted() || Flags.SameSign)
    return Lane::unknown(1, std::max({A.Taint, B.Taint, Poison::Maybe}));
  std::optional<bool> Result = llvm::ICmpInst::compare(knownBits(A), knownBits(B), How);
  return Result ? Lane::of(1, *Result) : Lane::unknown(1);
}

Lane IntegerIntrinsic::apply(const Lane &A, const Lane &B, const Lane &C) const {
  if (A.known() && B.known() && C.known())
    return Lane::of(Compute(A.Bits, B.Bits, C.Bits));
  return Lane::unknown(A.width(), std::max({A.Taint, B.Taint, C.Taint}));
}

static APInt funnelLeft(const APInt &High, const APInt &Low, unsigned Amount) {
  return High.shl(Amount) | Low.lshr(High.getBitWidth() - Amount);
}

static APInt like(const APInt &Model, uint64_t Value) { return {Model.getBitWidth(), Value}; }

const IntegerIntrinsic *findIntegerIntrinsic(llvm::Intrinsic::ID ID) {
  using namespace llvm::Intrinsic;
  using In = const APInt &;
  static constexpr IntegerIntrinsic Table[] = {
      {smin, [](In A, In B, In) { return A.slt(B) ? A : B; }},
      {smax, [](In A, In B, In) { return A.sgt(B) ? A : B; }},
      {umin, [](In A, In B, In) { return A.ult(B) ? A : B; }},
      {umax, [](In A, In B, In) { return A.ugt(B) ? A : B; }},
      {sadd_sat, [](In A, In B, In) { return A.sadd_sat(B); }},
      {uadd_sat, [](In A, In B, In) { return A.uadd_sat(B); }},
      {ssub_sat, [](In A, In B, In) { return A.ssub_sat(B); }},
      {usub_sat, [](In A, In B, In) { return A.usub_sat(B); }},
      {sshl_sat, [](In A, In B, In) { return A.isZero() ? A : A.sshl_sat(B); }},
      {ushl_sat, [](In A, In B, In) { return A.isZero() ? A : A.ushl_sat(B); }},
      {fshl, [](In A, In B, In C) { return funnelLeft(A, B, C.urem(A.getBitWidth())); }},
      {fshr, [](In A, In B,
                In C) { return funnelLeft(A, B, A.getBitWidth() - C.urem(A.getBitWidth())); }},
      {clmul, [](In A, In B, In) { return llvm::APIntOps::clmul(A, B); }},
      {bswap, [](In A, In, In) { return A.byteSwap(); }},
      {bitreverse, [](In A, In, In) { return A.reverseBits(); }},
      {ctpop, [](In A, In, In) { return like(A, A.popcount()); }},
      {ctlz, [](In A, In, In) { return like(A, A.countl_zero()); }, [](In A) { return !A; }},
      {cttz, [](In A, In, In) { return like(A, A.countr_zero()); }, [](In A) { return !A; }},
      {llvm::Intrinsic::abs, [](In A, In, In) { return A.abs(); },
       [](In A) { return A.isMinSignedValue(); }},
  };
  const auto *Row = llvm::find_if(Table, [&](const IntegerIntrinsic &R) { return R.ID == ID; });
  return Row == std::end(Table) ? nullptr : Row;
}

} // namespace lanefuzz::interp
