#include "fuzz/gen/Idiom.h"

#include "fuzz/gen/Common.h"
#include "fuzz/gen/IdiomTypes.h"
#include "fuzz/gen/PoisonFlags.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/ConstantFold.h"

namespace lanefuzz {

using namespace llvm;

namespace idiom {
namespace {

std::optional<unsigned> findOpcode(StringRef Name, unsigned Begin, unsigned End) {
  for (unsigned Opcode = Begin; Opcode < End; ++Opcode)
    if (Name == Instruction::getOpcodeName(Opcode))
      return Opcode;
  return std::nullopt;
}

class IdiomBuilder {
public:
  /// First, if not null, is the value of x.
  IdiomBuilder(Builder &B, const PatternTypes &Types, Value *First, const Node *NearMiss)
      : B(B), Types(Types), T(Types.Own), NearMiss(NearMiss) {
    Built[{"x", nullptr}] = First;
  }

  /// Hint is the type that N gets if it is a constant.
  Value *build(const Node &N, Type *Hint) {
    if (&N == NearMiss)
      return buildNearMiss(N, Hint);
    bool HoldsNearMiss = N.any([&](const Node &Each) { return &Each == NearMiss; });
    auto Key = std::pair(N.Text, N.isConstant() ? Hint : nullptr);
    if (Value *Same = HoldsNearMiss ? nullptr : Built.lookup(Key))
      return Same;
    Value *V = N.isVariable()       ? variable(N.Word[0])
               : N.Operands.empty() ? constant(N.Word, Hint)
                                    : operation(N, N.Word, Hint);
    return HoldsNearMiss ? V : Built[Key] = V;
  }

private:
  /// V, through a conversion or an operation that leaves most of its bits as they are. A combine
  /// that looks through such a node must allow for the other bits.
  Value *disguised(Value *V) {
    Type *Own = V->getType();
    unsigned Bits = elementBits(V);
    if (kindOf(Own) != Ints || B.R.oneIn(6))
      return B.IR.CreateFreeze(V);
    if (Own->isVectorTy() && B.R.oneIn(2)) {
      Value *Scalar = B.get(Own->getScalarType());
      return B.IR.CreateInsertElement(V, Scalar, B.R.below(lanesOf(Own)));
    }
    if (B.R.oneIn(2)) {
      Constant *Mask = B.constant(Own);
      return B.IR.CreateBinOp(B.R.pick({Instruction::And, Instruction::Or}), V, Mask);
    }
    unsigned Kept = B.Shared.Config.OddWidths && !Own->isVectorTy() && B.R.oneIn(2)
                        ? B.R.between(1, Bits - 1)
                        : 8U << B.R.below(3);
    if (Kept >= Bits)
      return B.IR.CreateFreeze(V);
    return B.IR.CreateIntCast(B.IR.CreateTrunc(V, Own->getWithNewBitWidth(Kept)), Own,
                              B.R.oneIn(2));
  }

  /// Exact is off by one, in all lanes or in one, or has lanes that are poison.
  Value *nearConstant(Constant *Exact) {
    Type *Own = Exact->getType();
    if (Own->isVectorTy() && B.makesPoison() && B.R.oneIn(2))
      return B.withPoisonLanes(Exact);
    auto *Other = cast<Constant>(
        Own->isFPOrFPVectorTy() ? ConstantFoldUnaryInstruction(Instruction::FNeg, Exact)
                                : binary(Instruction::Add, Exact, number(Own, B.R.pick({1, -1}))));
    if (!Own->isVectorTy() || B.R.oneIn(2))
      return Other;
    Constant *Lane = B.IR.getInt32(B.R.below(lanesOf(Own)));
    return ConstantFoldInsertElementInstruction(Exact, Other->getAggregateElement(Lane), Lane);
  }

  /// What stands in N's place: something that a combine's matcher could take for it.
  Value *buildNearMiss(const Node &N, Type *Hint) {
    static constexpr StringRef Related[] = {
        "add|sub|or|xor",      "and|or|xor", "shl|lshr|ashr", "zext|sext",
        "smin|smax|umin|umax", "fadd|fsub",  "sitofp|uitofp"};
    NearMiss = nullptr;
    if (N.isVariable())
      return B.R.oneIn(2) || N.Word == "s" || N.Word == "t" ? variable(N.Word[0])
                                                            : disguised(build(N, Hint));
    if (N.isConstant()) {
      Value *Exact = build(N, Hint);
      return isa<Constant>(Exact) ? nearConstant(cast<Constant>(Exact)) : Exact;
    }
    if (StringRef Name = N.Word; B.R.oneIn(2)) {
      if (findPredicate(Name, false) || findPredicate(Name, true))
        return operation(N, "icmp", Hint);
      for (StringRef Group : Related)
        if (auto Names = to_vector<4>(split(Group, '|')); is_contained(Names, Name))
          return operation(N, B.R.pick(Names), Hint);
    }
    Value *Exact = build(N, Hint);
    auto *I = dyn_cast<Instruction>(Exact);
    if (!I || !kindOf(I->getType()) || !I->use_empty())
      return Exact;
    if (B.R.oneIn(3))
      return disguised(I);
    bool CanSwap = isa<BinaryOperator, CmpInst>(I) && !I->isIntDivRem() && !I->isShift();
    if (B.makesPoison() && B.R.oneIn(2))
      addUnprovedFlags(*I, B.R);
    else if (CanSwap && B.R.oneIn(2))
      I->getOperandUse(0).swap(I->getOperandUse(1));
    else // Many combines ask for a single use.
      B.store(I);
    return I;
  }

  Type *floatType() const {
    unsigned Bits = T->getScalarSizeInBits();
    return T->getWithNewType(Bits == 16   ? B.IR.getHalfTy()
                             : Bits == 32 ? B.IR.getFloatTy()
                                          : B.IR.getDoubleTy());
  }

  Value *variable(char Name) {
    unsigned Bits = T->getScalarSizeInBits();
    auto Is = [&](StringRef Names) { return Names.contains(Name); };
    if (Is("mn"))
      return B.load(T);
    if (Is("pq"))
      return B.R.oneIn(3) ? B.variable(T->getWithNewBitWidth(1)) : B.compare(B.variable(T));
    if (Is("st"))
      return B.IR.CreateAnd(B.variable(T), number(T, bit_floor(Bits) - 1));
    if (Is("d"))
      return B.IR.CreateOr(B.IR.CreateLShr(B.deterministic(T), 1), 1);
    if (Is("i"))
      return B.R.oneIn(2) ? below(B, B.IR.getInt32Ty(), lanesOf(T))
                          : B.variable(B.IR.getIntNTy(B.R.pick({8, 32, 64})));
    return B.variable(Is("XY")    ? T->getWithNewBitWidth(Types.wider(Bits))
                      : Is("fgh") ? floatType()
                      : Is("kl")  ? T->getScalarType()
                                  : T);
  }

  APInt drawInteger(char Name, unsigned Bits) {
    switch (Name) {
    case 'S':
    case 'R':
      return {Bits, B.Integers.position(Bits)};
    case 'P':
    case 'Q':
      return APInt::getOneBitSet(Bits, std::min(std::max(B.Integers.position(Bits), 1U), Bits - 1));
    case 'K':
      return APInt(64,
                   B.R.oneIn(2) ? B.R.between(2, 100)
                                : B.R.pick<int64_t>({-128, -7, -4, -3, 3, 7, 10, 127}),
                   true)
          .sextOrTrunc(Bits);
    default:
      return APInt::getLowBitsSet(Bits, std::max(B.Integers.position(Bits), 1U));
    }
  }

  Constant *constant(StringRef Name, Type *Ty) {
    unsigned Bits = Ty->getScalarSizeInBits(), Half = Types.narrower(Bits);
    if (Name == "poison")
      return PoisonValue::get(Ty);
    if (Name == "C" || Name == "D")
      return B.constant(Ty);
    if (Ty->isFPOrFPVectorTy())
      return ConstantFP::get(Ty, Name);
    if (int64_t Literal = 0; !Name.getAsInteger(0, Literal))
      return number(Ty, Literal);
    if (Name == "BW")
      return number(Ty, Bits);
    if (Name == "min" || Name == "hmin")
      return ConstantInt::get(Ty, APInt::getSignedMinValue(Name == "min" ? Bits : Half).sext(Bits));
    if (Name == "max" || Name == "hmax" || Name == "humax")
      return ConstantInt::get(Ty, APInt::getLowBitsSet(Bits, Name == "max"    ? Bits - 1
                                                             : Name == "hmax" ? Half - 1
                                                                              : Half));
    if (!Ty->isVectorTy() || !B.R.oneIn(4))
      return ConstantInt::get(Ty, drawInteger(Name[0], Bits));
    SmallVector<Constant *, 64> Lanes;
    for (unsigned I = 0; I < lanesOf(Ty); ++I)
      Lanes.push_back(ConstantInt::get(Ty->getScalarType(), drawInteger(Name[0], Bits)));
    return ConstantVector::get(Lanes);
  }

  Value *binary(unsigned Opcode, Value *Left, Value *Right) {
    if (isa<Constant>(Left) && isa<Constant>(Right))
      return ConstantFoldBinaryInstruction(Opcode, cast<Constant>(Left), cast<Constant>(Right));
    return B.IR.CreateBinOp(Instruction::BinaryOps(Opcode), Left, Right);
  }

  /// A constant gets the type of the first operand that is no constant and no condition or index.
  SmallVector<Value *, 3> operandsOf(const Node &N, StringRef Name, Type *Hint) {
    SmallVector<Value *, 3> V(N.Operands.size());
    Type *Beside = nullptr;
    for (auto [Index, Each] : enumerate(N.Operands))
      if (!Each.isConstant()) {
        V[Index] = build(Each, Hint);
        if (!Beside && (Index > 0 || Name != "select") && Each.Word != "i")
          Beside = V[Index]->getType();
      }
    Beside = Beside ? Beside : Hint;
    for (auto [Index, Each] : enumerate(N.Operands))
      if (!V[Index])
        V[Index] = build(Each, Name == "insert" ? (Index ? Beside->getScalarType() : T) : Beside);
    return V;
  }

  Value *conversion(StringRef Name, Value *V) {
    unsigned Bits = elementBits(V), Own = T->getScalarSizeInBits();
    auto Integers = [&](unsigned Width) { return withElement(V, B.IR.getIntNTy(Width)); };
    Type *Floats = withElement(V, floatType()->getScalarType());
    Type *To =
        StringSwitch<Type *>(Name)
            .Cases({"zext", "sext"}, Integers(Bits == 1 ? Own : Types.wider(Bits)))
            .Case("trunc", Integers(Types.narrower(Bits)))
            .Case("bit", Integers(1))
            .Case("bits", Integers(Bits))
            .Cases({"fptosi", "fptoui", "fptosi.sat", "fptoui.sat"}, Integers(Own))
            .Cases({"float", "sitofp", "uitofp", "fptrunc"}, Floats)
            .Case("fpext", withElement(V, Bits == 16 ? B.IR.getFloatTy() : B.IR.getDoubleTy()))
            .Default(nullptr);
    if (!To || Name.ends_with(".sat"))
      return To ? B.call(intrinsicNamed(Name), To, {V}) : nullptr;
    unsigned Opcode = findOpcode(Name == "bit" ? "trunc" : Name, Instruction::CastOpsBegin,
                                 Instruction::CastOpsEnd)
                          .value_or(Instruction::BitCast);
    return B.IR.CreateCast(Instruction::CastOps(Opcode), V, To);
  }

  static Intrinsic::ID intrinsicNamed(StringRef Name) {
    return Intrinsic::lookupIntrinsicID(("llvm." + Name).str());
  }

  Value *intrinsic(StringRef Name, SmallVector<Value *, 3> V, bool PoisonFlag) {
    Type *Result = V[0]->getType();
    if (is_contained({"abs", "ctlz", "cttz"}, Name))
      V.push_back(B.IR.getInt1(PoisonFlag));
    if (Name.ends_with(".overflow"))
      Result = StructType::get(Result, Result->getWithNewBitWidth(1));
    return B.call(intrinsicNamed(Name),
                  Name.starts_with("vector.reduce") ? Result->getScalarType() : Result, V);
  }

  static Value *withFlag(Value *V, StringRef Flag) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || Flag.empty())
      return V;
    if (Flag == "nsw")
      I->setHasNoSignedWrap();
    else if (Flag == "nuw")
      I->setHasNoUnsignedWrap();
    else if (Flag == "exact")
      I->setIsExact();
    else if (Flag == "nneg")
      I->setNonNeg();
    else
      cast<PossiblyDisjointInst>(I)->setIsDisjoint(true);
    return V;
  }

  Value *operation(const Node &N, StringRef Word, Type *Hint) {
    auto [Name, Flag] = Word.split(':');
    if (Flag == "finite") {
      auto *I = cast<Instruction>(operation(N, Name, Hint));
      // Each flag is left out now and then, since a combine has to ask for every one that it needs.
      I->setHasNoNaNs(!B.R.oneIn(4));
      I->setHasNoInfs(!B.R.oneIn(4));
      I->setHasNoSignedZeros(!B.R.oneIn(4));
      return I;
    }
    SmallVector<Value *, 3> V = operandsOf(N, Name, Hint);
    Type *First = V[0]->getType();
    if (auto Opcode = findOpcode(Name, Instruction::BinaryOpsBegin, Instruction::BinaryOpsEnd))
      return withFlag(binary(*Opcode, V[0], V[1]), Flag);
    if (Name == "icmp" || Name == "fcmp")
      return B.IR.CreateCmp(drawPredicate(B.R, First), V[0], V[1]);
    if (std::optional<CmpInst::Predicate> Predicate =
            findPredicate(Name, First->isFPOrFPVectorTy()))
      return B.IR.CreateCmp(*Predicate, V[0], V[1]);
    if (Name == "not")
      return binary(Instruction::Xor, V[0], Constant::getAllOnesValue(First));
    if (Name == "neg")
      return binary(Instruction::Sub, zeroLike(V[0]), V[0]);
    if (Name == "fneg")
      return B.IR.CreateFNeg(V[0]);
    if (Name == "freeze")
      return B.IR.CreateFreeze(V[0]);
    if (Name == "select")
      return B.IR.CreateSelect(V[0], V[1], V[2]);
    if (Name == "value" || Name == "flag")
      return B.IR.CreateExtractValue(V[0], Name == "flag");
    if (Name == "both") {
      B.store(V[0]);
      return V[1];
    }
    if (const VectorOperation *Row = findVectorOperation(Name))
      return Row->Build(B, V, lanesOf(First), Seed);
    if (Value *Converted = V.size() == 1 && kindOf(First) ? conversion(Name, V[0]) : nullptr)
      return withFlag(Converted, Flag);
    return intrinsic(Name, V, !Flag.empty());
  }

  Builder &B;
  const PatternTypes &Types;
  Type *T;
  /// The one node that is built slightly wrong, if any.
  const Node *NearMiss;
  uint64_t Seed = B.R.bits();
  SmallDenseMap<std::pair<StringRef, Type *>, Value *, 16> Built;
};

/// The nodes that can change without risk of undefined behaviour: all but divisors.
void collectChangeable(const Node &N, SmallVectorImpl<const Node *> &Into) {
  Into.push_back(&N);
  bool Divides = N.Word.contains("div") || N.Word.contains("rem");
  for (const Node &Each : drop_end(N.Operands, Divides ? 1 : 0))
    collectChangeable(Each, Into);
}

} // namespace
} // namespace idiom

Value *buildIdiom(Builder &B, StringRef Pattern, Value *First) {
  using namespace idiom;
  Node Root = parsePattern(Pattern, B.R);
  std::optional<PatternTypes> Types =
      First ? typesAround(B, Root, First)
            : drawTypes(B, Root, !needsVectors(Root) && B.R.percent(B.Shared.Config.ScalarShare));
  if (!Types)
    return nullptr;
  Type *T = Types->Own;
  auto ReleaseLacks = [&](const Node &Each) {
    // Release 16 has llvm.minimum and llvm.maximum, but cannot lower them.
    StringRef Name = Each.Word.split(':').first;
    return Name.contains("imum") && !(B.has("17+") && B.has(("llvm." + Name).str()));
  };
  if (Root.any(ReleaseLacks) || (Root.mentions({"d"}) && !affordable(B, 2 * lanesOf(T))))
    return nullptr;
  SmallVector<const Node *, 16> Changeable;
  collectChangeable(Root, Changeable);
  const Node *NearMiss = B.R.oneIn(2) ? B.R.pick(Changeable) : nullptr;
  Value *V = IdiomBuilder(B, *Types, First, NearMiss).build(Root, T);
  // A scalar condition is selected differently as a value, as a conditional move and as a branch.
  if (V->getType()->isIntegerTy(1) && B.R.oneIn(2)) {
    Value *Arms[] = {B.variable(T->getScalarType()), B.get(T->getScalarType())};
    return B.IR.CreateSelect(V, Arms[0], Arms[1]);
  }
  return V;
}

} // namespace lanefuzz
