#include "fuzz/gen/Idiom.h"

#include "fuzz/gen/Common.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/ConstantFold.h"

namespace lanefuzz {

using namespace llvm;

namespace {

struct Node {
  /// The first word, and the whole text.
  StringRef Word, Text;
  std::vector<Node> Operands;

  bool any(function_ref<bool(const Node &)> Test) const {
    return Test(*this) || any_of(Operands, [&](const Node &Each) { return Each.any(Test); });
  }
  bool mentions(std::initializer_list<StringRef> Words) const {
    return any([&](const Node &Each) { return is_contained(Words, Each.Word.split(':').first); });
  }
  bool isVariable() const {
    return Operands.empty() && Word.size() == 1 && StringRef("xyzwXYmnpqfghklstudi").contains(Word);
  }
  bool isConstant() const {
    return !any([](const Node &Each) { return Each.isVariable(); });
  }
};

/// Reads a pattern, and decides each choice such as "add|sub" once.
class Parser {
public:
  Parser(StringRef Pattern, Random &R) : Rest(Pattern), R(R) {}

  Node parse() {
    Rest = Rest.ltrim();
    const char *Start = Rest.data();
    bool IsList = Rest.consume_front("(");
    StringRef Word = Rest.take_until([](char C) { return C == ' ' || C == ')'; });
    Rest = Rest.drop_front(Word.size());
    Node Result{choose(Word == "ext" ? "zext|sext" : Word)};
    while (IsList && !Rest.consume_front(")"))
      Result.Operands.push_back(parse());
    Result.Text = IsList ? StringRef(Start, Rest.data() - Start) : Result.Word;
    return Result;
  }

private:
  StringRef choose(StringRef Word) {
    auto [Entry, IsNew] = Chosen.try_emplace(Word, Word);
    if (IsNew && Word.contains('|'))
      Entry->second = R.pick(to_vector<8>(split(Word, '|')));
    return Entry->second == "ext" ? R.pick({"zext", "sext"}) : Entry->second;
  }

  StringRef Rest;
  Random &R;
  SmallDenseMap<StringRef, StringRef, 16> Chosen;
};

using Operands = ArrayRef<Value *>;

/// The shuffle of one or two operands in which lane I comes from lane Source(I).
Value *shuffleFrom(Builder &B, Operands V, int Count, function_ref<int(int)> Source) {
  Value *Second = V.size() > 1 ? V[1] : PoisonValue::get(V[0]->getType());
  return B.IR.CreateShuffleVector(V[0], Second, to_vector(map_range(seq(Count), Source)));
}

/// V's bits as a vector with elements of Bits bits, if they divide evenly.
Value *regroup(Builder &B, Value *V, unsigned Bits) {
  unsigned Total = totalBits(V->getType());
  return Total % Bits || Total == Bits ? V : B.IR.CreateBitCast(V, B.intType(Bits, Total / Bits));
}

struct VectorOperation {
  StringRef Name;
  /// Size is the number of lanes of the first operand. Seed is the same throughout a pattern, so
  /// two shuffles with one name have one mask.
  Value *(*Build)(Builder &B, Operands V, int Size, uint64_t Seed);
};

constexpr VectorOperation VectorOperations[] = {
    {"shuffle",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return shuffleFrom(B, V, Size,
                          [&](int I) { return int(deriveSeed(Seed, I) % (V.size() * Size)); });
     }},
    {"shuffle2",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       int Group = std::min(Size, 4); // The same within each group of lanes.
       return shuffleFrom(B, V, Size, [&](int I) {
         uint64_t Choice = deriveSeed(~Seed, I % Group);
         return int(I - I % Group + Choice % Group + Choice / Group % V.size() * Size);
       });
     }},
    {"blend",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return shuffleFrom(B, V, Size, [&](int I) { return int(I + (Seed >> I % 8 & 1) * Size); });
     }},
    {"even",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size * V.size() / 2, [](int I) { return 2 * I; });
     }},
    {"odd",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size * V.size() / 2, [](int I) { return 2 * I + 1; });
     }},
    {"zip",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size, [&](int I) { return I / 2 + I % 2 * Size; });
     }},
    {"reverse",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return shuffleFrom(B, V, Size, [&](int I) { return Size - 1 - I; });
     }},
    {"concat", [](Builder &B, Operands V, int Size,
                  uint64_t) { return shuffleFrom(B, V, 2 * Size, [](int I) { return I; }); }},
    {"low",
     [](Builder &B, Operands V, int Size, uint64_t) { return takeLanes(B, V[0], 0, Size / 2); }},
    {"high", [](Builder &B, Operands V, int Size,
                uint64_t) { return takeLanes(B, V[0], Size / 2, Size / 2); }},
    {"splat",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return shuffleFrom(B, V, Size, [&](int) { return int(Seed & 1 ? 0 : Seed / 2 % Size); });
     }},
    {"lane",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return B.IR.CreateExtractElement(
           V[0], V.size() > 1 ? V[1] : B.IR.getInt64(Seed & 1 ? 0 : Seed / 2 % Size));
     }},
    {"lane2",
     [](Builder &B, Operands V, int Size, uint64_t Seed) {
       return B.IR.CreateExtractElement(V[0], ((Seed & 1 ? 0 : Seed / 2 % Size) + 1) % Size);
     }},
    {"insert",
     [](Builder &B, Operands V, int Size, uint64_t) {
       return B.IR.CreateInsertElement(
           V[0], V[1], V.size() > 2 ? V[2] : B.IR.getInt64(B.R.oneIn(3) ? 0 : B.R.below(Size)));
     }},
    {"movemask", [](Builder &B, Operands V, int, uint64_t) { return asBits(B, V[0]); }},
    {"wider", [](Builder &B, Operands V, int,
                 uint64_t) { return regroup(B, V[0], std::min(2 * elementBits(V[0]), 64U)); }},
    {"narrower", [](Builder &B, Operands V, int,
                    uint64_t) { return regroup(B, V[0], std::max(elementBits(V[0]) / 2, 8U)); }},
};

const VectorOperation *findVectorOperation(StringRef Name) {
  const auto *Found = find_if(VectorOperations, [&](auto &Row) { return Row.Name == Name; });
  return Found == std::end(VectorOperations) ? nullptr : Found;
}

bool needsVectors(const Node &Root) {
  return Root.any([](const Node &Each) {
    return findVectorOperation(Each.Word) || Each.Word.starts_with("vector.");
  });
}

std::optional<unsigned> findOpcode(StringRef Name, unsigned Begin, unsigned End) {
  for (unsigned Opcode = Begin; Opcode < End; ++Opcode)
    if (Name == Instruction::getOpcodeName(Opcode))
      return Opcode;
  return std::nullopt;
}

std::optional<CmpInst::Predicate> findPredicate(StringRef Name, bool OnFloats) {
  for (CmpInst::Predicate Each : OnFloats ? FCmpInst::predicates() : ICmpInst::predicates())
    if (CmpInst::getPredicateName(Each) == Name)
      return Each;
  return std::nullopt;
}

class IdiomBuilder {
public:
  IdiomBuilder(Builder &B, Type *T, const Node *NearMiss) : B(B), T(T), NearMiss(NearMiss) {}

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
  /// Another value in place of a variable, a constant off by one, or a related operation.
  Value *buildNearMiss(const Node &N, Type *Hint) {
    static constexpr StringRef Related[] = {
        "add|sub|or|xor",      "and|or|xor", "shl|lshr|ashr", "zext|sext",
        "smin|smax|umin|umax", "fadd|fsub",  "sitofp|uitofp"};
    NearMiss = nullptr;
    if (N.isVariable())
      return variable(N.Word[0]);
    if (N.Operands.empty()) {
      Value *Exact = build(N, Hint);
      return Hint->isFPOrFPVectorTy()
                 ? ConstantFoldUnaryInstruction(Instruction::FNeg, cast<Constant>(Exact))
                 : binary(Instruction::Add, Exact, number(Hint, B.R.pick({1, -1})));
    }
    StringRef Name = N.Word;
    if (findPredicate(Name, false) || findPredicate(Name, true))
      return operation(N, "icmp", Hint);
    for (StringRef Group : Related)
      if (auto Names = to_vector<4>(split(Group, '|')); is_contained(Names, Name))
        return operation(N, B.R.pick(Names), Hint);
    Value *Exact = build(N, Hint); // Many combines ask for a single use.
    if (kindOf(Exact->getType()) && !isa<Constant>(Exact))
      B.store(Exact);
    return Exact;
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
      return B.IR.CreateAnd(B.variable(T), number(T, Bits - 1));
    if (Is("d"))
      return B.IR.CreateOr(B.IR.CreateLShr(B.deterministic(T), 1), 1);
    if (Is("i"))
      return B.R.oneIn(2) ? below(B, B.IR.getInt32Ty(), lanesOf(T))
                          : B.variable(B.IR.getIntNTy(B.R.pick({8, 32, 64})));
    return B.variable(Is("XY")    ? T->getWithNewBitWidth(2 * Bits)
                      : Is("fgh") ? floatType()
                      : Is("kl")  ? T->getScalarType()
                                  : T);
  }

  APInt drawInteger(char Name, unsigned Bits) {
    switch (Name) {
    case 'S':
    case 'R':
      return {Bits, B.R.oneIn(2)
                        ? B.R.below(Bits)
                        : std::min(Bits - 1, B.R.pick({1U, 2U, 3U, 8U, 16U, Bits / 2, Bits - 1}))};
    case 'P':
    case 'Q':
      return APInt::getOneBitSet(Bits, B.R.between(1, Bits - 1));
    case 'K':
      return {Bits,
              uint64_t(B.R.oneIn(2) ? B.R.between(2, 100)
                                    : B.R.pick<int64_t>({-128, -7, -4, -3, 3, 7, 10, 127})),
              true};
    default:
      return APInt::getLowBitsSet(
          Bits, B.R.oneIn(2) ? B.R.between(1, Bits) : std::min(Bits - 1, B.R.pick({8U, 16U, 32U})));
    }
  }

  Constant *constant(StringRef Name, Type *Ty) {
    unsigned Bits = Ty->getScalarSizeInBits(), Half = std::max(Bits / 2, 1U);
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
            .Cases({"zext", "sext"}, Integers(Bits == 1 ? Own : 2 * Bits))
            .Case("trunc", Integers(std::max(Bits / 2, 1U)))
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

/// The width of N's value as a power of two times the pattern's width, or nothing for a condition.
/// Low and High are widened to cover it and the values below it.
std::optional<int> widthLevel(const Node &N, int &Low, int &High) {
  std::optional<int> Level;
  for (const Node &Each : N.Operands)
    if (std::optional<int> Own = widthLevel(Each, Low, High); Own && !Level && !Each.isConstant())
      Level = Own;
  StringRef Name = N.Word.split(':').first;
  if (is_contained({"p", "q", "icmp", "fcmp", "flag", "bit"}, Name) || findPredicate(Name, false) ||
      findPredicate(Name, true))
    return std::nullopt;
  if (Name == "zext" || Name == "sext")
    Level = Level.value_or(-1) + 1;
  else if (Name == "trunc")
    Level = Level.value_or(0) - 1;
  else if (N.Operands.empty() || is_contained({"select", "sitofp", "uitofp"}, Name))
    Level = Level.value_or(Name == "X" || Name == "Y");
  Low = std::min(Low, Level.value_or(0));
  High = std::max(High, Level.value_or(0));
  return Level;
}

Type *drawType(Builder &B, const Node &Root, bool Scalar) {
  Type *Element = B.element(Ints);
  unsigned Bits =
      Scalar && B.R.oneIn(2) ? B.R.pick({32, 64, 32, 64, 128}) : Element->getIntegerBitWidth();
  int Low = 0, High = 0;
  widthLevel(Root, Low, High);
  unsigned Narrowest = 8 << -Low, Widest = (Scalar && !B.InLoop ? 128 : 64) >> High;
  if (Root.mentions({"f", "g", "float", "sitofp", "uitofp"})) {
    Narrowest = B.element(Floats)->isHalfTy() ? 16 : 32;
    Widest = Root.mentions({"fpext"}) || High ? 32 : 64;
  }
  if (Root.mentions({"bswap"}))
    Narrowest = std::max(Narrowest, 16U);
  if (Root.mentions({"sdiv", "udiv", "srem", "urem"}) && !B.has("64-bit"))
    Widest = std::min(Widest, 64U >> High);
  Bits = std::max(std::min(bit_ceil(Bits), Widest), Narrowest);
  if (Scalar)
    return B.IR.getIntNTy(Bits);
  // Combines mostly work on types that fill one register.
  unsigned Lanes = B.R.oneIn(2)
                       ? B.lanes()
                       : B.R.pick({128, 128, 256, 256, B.has("wide-registers") ? 512 : 128}) / Bits;
  return B.intType(Bits, needsVectors(Root) ? std::clamp(bit_ceil(Lanes), 2U, 64U)
                                            : std::min(Lanes, 64U));
}

} // namespace

Value *buildIdiom(Builder &B, StringRef Pattern) {
  Node Root = Parser(Pattern, B.R).parse();
  bool Scalar = !needsVectors(Root) && B.R.percent(B.Shared.Config.ScalarShare);
  Type *T = drawType(B, Root, Scalar);
  auto ReleaseLacks = [&](const Node &Each) {
    // Release 16 has llvm.minimum and llvm.maximum, but cannot lower them.
    StringRef Name = Each.Word.split(':').first;
    return Name.contains("imum") && !(B.has("17+") && B.has(("llvm." + Name).str()));
  };
  if (Root.any(ReleaseLacks) || (Root.mentions({"d"}) && !affordable(B, 2 * lanesOf(T))))
    return nullptr;
  SmallVector<const Node *, 16> Changeable;
  collectChangeable(Root, Changeable);
  Value *V = IdiomBuilder(B, T, B.R.oneIn(3) ? B.R.pick(Changeable) : nullptr).build(Root, T);
  // A scalar condition is selected differently as a value, as a conditional move and as a branch.
  if (V->getType()->isIntegerTy(1) && B.R.oneIn(2)) {
    Value *Arms[] = {B.variable(T->getScalarType()), B.get(T->getScalarType())};
    return B.IR.CreateSelect(V, Arms[0], Arms[1]);
  }
  return V;
}

} // namespace lanefuzz
