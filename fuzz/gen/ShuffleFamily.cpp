// Operations that move lanes, in the patterns that have a lowering of their own.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"

namespace lanefuzz {

using namespace llvm;

namespace {

/// The draws that fix a pattern. Lanes from Size up are those of the second operand.
struct Layout {
  int Size;
  /// Most instructions repeat within groups of lanes.
  int Group;
  /// Below Group.
  int Amount;
  /// 2, 4 or 8.
  int Scale;
  uint64_t Seed;

  int start(int Lane) const { return Lane - Lane % Group; }
  int noise(int Key, int Bound) const { return deriveSeed(Seed, Key) % Bound; }
  /// How many lanes before Lane are chosen.
  int rank(int Lane) const { return popcount(Seed & maskTrailingOnes<uint64_t>(Lane % 64)); }
  bool chosen(int Lane) const { return Seed >> Lane % 64 & 1; }
};

struct Pattern {
  StringRef Name;
  /// Where lane I of the result comes from, modulo twice the size.
  int (*Source)(const Layout &L, int I);
  /// The chance, in percent, that the second operand is zero.
  unsigned ZeroShare;
};

} // namespace

static int shiftDown(const Layout &L, int I) {
  return I % L.Group + L.Amount < L.Group ? I + L.Amount : L.Size + I + L.Amount - L.Group;
}

static int unpack(const Layout &L, int I) {
  return L.start(I) + I % L.Group / 2 + L.chosen(0) * (L.Group / 2) + I % 2 * L.Size;
}

static int pack(const Layout &L, int I) {
  int Lane = I % L.Group * 2 + L.chosen(0);
  return L.start(I) + Lane % L.Group + Lane / L.Group * L.Size;
}

static int compress(const Layout &L, int I) {
  for (int Lane = 0, Left = I; Lane < L.Size; ++Lane)
    if (L.chosen(Lane) && Left-- == 0)
      return Lane;
  return L.Size + I;
}

static constexpr Pattern Patterns[] = {
    {"any", [](auto &L, int I) { return L.noise(I, 2 * L.Size); }, 25},
    {"permute", [](auto &L, int I) { return L.noise(I, L.Size); }, 0},
    {"shift-down", shiftDown, 60},
    {"shift-up", [](auto &L, int I) { return I % L.Group < L.Amount ? L.Size + I : I - L.Amount; },
     70},
    {"rotate", [](auto &L, int I) { return L.start(I) + (I + L.Amount) % L.Group; }, 0},
    {"blend", [](auto &L, int I) { return I + L.chosen(I % L.Group) * L.Size; }, 30},
    {"unpack", unpack, 25},
    {"pack", pack, 20},
    {"broadcast", [](auto &L, int I) { return L.chosen(0) * L.start(I) + L.Amount; }, 0},
    {"repeat", [](auto &L, int I) { return I % L.Scale + L.chosen(0) * L.Scale; }, 0},
    {"reverse", [](auto &L, int I) { return L.start(I) + L.Group - 1 - I % L.Group; }, 0},
    {"in-group",
     [](auto &L, int I) {
       return L.start(I) + L.noise(I % L.Group, L.Group) + L.chosen(I % L.Group / 2) * L.Size;
     },
     25},
    {"blocks",
     [](auto &L, int I) { return L.noise(I / L.Scale, 2 * L.Size) * L.Scale + I % L.Scale; }, 25},
    {"groups", [](auto &L, int I) { return L.noise(I / L.Group, 8) * L.Group + I % L.Group; }, 30},
    {"stride", [](auto &L, int I) { return std::min(I * L.Scale + L.chosen(0), 2 * L.Size - 1); },
     50},
    {"spread", [](auto &L, int I) { return I % L.Scale ? L.Size : I / L.Scale + L.chosen(0); }, 85},
    {"duplicate", [](auto &L, int I) { return L.chosen(0) ? I / L.Scale : (I & ~1) + L.chosen(1); },
     0},
    {"one-lane", [](auto &L, int I) { return I == L.Amount ? L.noise(0, L.Size) : L.Size + I; },
     40},
    {"compress", compress, 60},
    {"expand", [](auto &L, int I) { return L.chosen(I) ? L.rank(I) : L.Size + I; }, 70},
};

static Value *shuffleBy(Builder &B, Value *V, const Pattern &Shape) {
  int Size = lanesOf(V);
  int In128Bits = std::max(128 / elementBits(V), 1U);
  int Group = std::min(Size, B.R.pick({Size, Size, In128Bits, In128Bits, 2, 4, 8}));
  Layout L{Size, Group, int(B.R.below(Group)), B.R.pick({2, 2, 4, 8}), B.R.bits()};

  SmallVector<int, 64> Order(B.R.oneIn(8) ? B.lanes() : Size);
  for (auto [I, Lane] : enumerate(Order))
    Lane = Shape.Source(L, I) % (2 * Size);
  // Matchers go wrong on masks that differ from a pattern in a lane or two.
  for (unsigned Left = B.R.pick({0, 0, 0, 0, 1, 2}); Left; --Left) {
    int &Lane = Order[B.R.below(Order.size())];
    Lane = B.makesPoison() ? PoisonMaskElem : B.R.below(2 * Size);
  }
  // Poison lanes let the backend choose among more instructions.
  bool Loose = B.R.oneIn(12);
  for (int &Lane : Order)
    if (Loose && B.R.oneIn(3))
      Lane = PoisonMaskElem;

  Value *Other = PoisonValue::get(V->getType());
  if (any_of(Order, [&](int Lane) { return Lane >= Size; }))
    Other = B.R.percent(Shape.ZeroShare) ? zeroLike(V) : B.like(V);
  V = B.IR.CreateShuffleVector(V, Other, Order);
  return Loose && !B.makesPoison() ? B.IR.CreateFreeze(V) : V;
}

Value *shuffleLanes(Builder &B) {
  Value *V = B.vector(B.variant());
  return shuffleBy(B, V, B.R.pick(Patterns));
}

static Value *shuffleByVariant(Builder &B) {
  Value *V = shuffleBy(B, B.vector(B.R.oneIn(6) ? Masks : Numbers), Patterns[B.variant()]);
  return B.R.oneIn(2) ? B.maybeMasked(V) : V;
}

static Value *join(Builder &B, Value *Low, Value *High) {
  return B.IR.CreateShuffleVector(Low, High, to_vector(seq<int>(2 * lanesOf(Low))));
}

static bool canDouble(Value *V) { return lanesOf(V) <= 64 && totalBits(V->getType()) <= 1024; }

Value *concatenate(Builder &B) {
  Value *V = B.vector(B.variant());
  if (!canDouble(V))
    return nullptr;
  Value *Other = B.R.oneIn(3) ? zeroLike(V) : B.like(V);
  return B.R.oneIn(4) ? join(B, Other, V) : join(B, V, Other);
}

/// The same operation on two halves, which the backend may do once on the whole.
static Value *concatenateTwins(Builder &B) {
  auto *Low = dyn_cast<Instruction>(B.vector(AnyElement));
  auto CanDiffer = [](const Use &Operand) {
    return !canCauseUB(Operand) && !mayHavePoison(Operand);
  };
  if (!Low || !canDouble(Low) || isa<PHINode>(Low) || none_of(Low->operands(), CanDiffer))
    return nullptr;
  Instruction *High = Low->clone();
  bool Differs = false;
  for (const Use &Operand : Low->operands())
    if (CanDiffer(Operand) && (!std::exchange(Differs, true) || B.R.oneIn(2)))
      High->setOperand(Operand.getOperandNo(), isa<Constant>(Operand)
                                                   ? B.constant(Operand->getType())
                                                   : B.variable(Operand->getType()));
  High->dropPoisonGeneratingFlags();
  return join(B, Low, B.IR.Insert(High));
}

Value *extractPart(Builder &B) {
  Value *V = B.vector(B.variant());
  unsigned Size = lanesOf(V), Count = B.R.oneIn(5) ? B.R.below(Size) : Size >> B.R.between(1, 2);
  if (!Count)
    return nullptr;
  unsigned First = B.R.oneIn(5) ? B.R.below(Size - Count + 1) : B.R.below(Size / Count) * Count;
  return takeLanes(B, V, First, Count);
}

Value *insertPart(Builder &B) {
  Value *Whole = B.vector(B.variant());
  int Size = lanesOf(Whole), Count = std::max(Size >> B.R.between(1, 3), 1);
  int First = B.R.oneIn(6) ? B.R.below(Size - Count + 1) : B.R.below(Size / Count) * Count;
  SmallVector<int, 64> Widen(Size, PoisonMaskElem), Order = to_vector<64>(seq(Size));
  for (int I = 0; I < Count; ++I) {
    Widen[I] = I;
    Order[First + I] = Size + I;
  }
  Value *Part = B.get(vectorOf(Whole->getType()->getScalarType(), Count));
  Part = B.IR.CreateShuffleVector(Part, Widen);
  return B.IR.CreateShuffleVector(B.R.oneIn(4) ? zeroLike(Whole) : Whole, Part, Order);
}

static Value *laneIndex(Builder &B, Value *V) {
  if (!B.R.oneIn(B.makesPoison() ? 2 : 4))
    return B.IR.getInt32(B.R.oneIn(3) ? 0 : B.R.below(lanesOf(V)));
  Type *Index = B.IR.getIntNTy(B.R.pick({8, 32, 32, 64}));
  if (!B.makesPoison())
    return below(B, Index, lanesOf(V));
  // An index out of range gives poison, and the code must still touch no memory outside the vector.
  return B.R.oneIn(3) ? below(B, Index, 4 * PowerOf2Ceil(lanesOf(V))) : B.variable(Index);
}

Value *extractLane(Builder &B) {
  Value *V = B.vector(B.variant());
  return B.IR.CreateExtractElement(V, laneIndex(B, V));
}

Value *insertLane(Builder &B) {
  Value *V = B.vector(B.variant());
  Value *Lane = B.get(V->getType()->getScalarType());
  Value *Into = B.R.oneIn(5) ? B.constant(V->getType()) : V;
  return B.IR.CreateInsertElement(Into, Lane, laneIndex(B, V));
}

Value *buildFromScalars(Builder &B) {
  Type *T = B.vectorType(B.variant());
  Value *Scalars[] = {B.variable(T->getScalarType()), B.get(T->getScalarType()),
                      B.get(T->getScalarType())};
  Value *V = B.constant(T);
  for (unsigned I = 0, Count = std::min(lanesOf(T), 16U); I < Count; ++I)
    if (I == 0 || !B.R.oneIn(6))
      V = B.IR.CreateInsertElement(V, B.R.pick(Scalars), I);
  return V;
}

Value *splatScalar(Builder &B) {
  Value *Scalar = B.variable(B.element(B.variant()));
  return B.maybeMasked(splat(B, Scalar, B.lanes()));
}

Value *compressLanes(Builder &B) {
  Value *V = B.vector(B.variant());
  if (!B.canCall(Intrinsic::experimental_vector_compress) || !affordable(B, lanesOf(V) / 2 + 1))
    return nullptr;
  return B.call(Intrinsic::experimental_vector_compress,
                {V, B.mask(lanesOf(V)), B.R.oneIn(3) ? zeroLike(V) : B.like(V)});
}

/// result[i] = table[indices[i]], as source code spells a variable permute.
static Value *permuteByVariable(Builder &B) {
  Value *Table = B.vector(Numbers);
  if (lanesOf(Table) > 16)
    return nullptr;
  Type *IndexType =
      B.intType(B.R.oneIn(4) ? B.R.pick({8U, 16U, 32U, 64U}) : elementBits(Table), lanesOf(Table));
  Value *Indices = B.makesPoison() ? B.variable(IndexType) : below(B, IndexType, lanesOf(Table));
  Value *V = zeroLike(Table);
  for (unsigned I = 0; I < lanesOf(Table); ++I)
    V = B.IR.CreateInsertElement(
        V, B.IR.CreateExtractElement(Table, B.IR.CreateExtractElement(Indices, I)), I);
  return V;
}

/// Neighbouring lanes are added or subtracted.
static Value *horizontal(Builder &B) {
  Value *V = B.vector(Numbers);
  Value *Other = B.like(V);
  int Size = lanesOf(V);
  Layout L{Size, std::clamp<int>(B.R.oneIn(3) ? Size : 128 / elementBits(V), 1, Size), 0, 2, 0};
  Value *Sides[2];
  for (Value *&Side : Sides) {
    auto Source = [&](int I) { return pack(L, I) % (2 * Size); };
    Side = B.IR.CreateShuffleVector(V, Other, to_vector(map_range(seq(Size), Source)));
    L.Seed = 1;
  }
  bool Add = B.R.percent(70);
  if (kindOf(V->getType()) == Ints)
    return B.IR.CreateBinOp(Add ? Instruction::Add : Instruction::Sub, Sides[0], Sides[1]);
  return B.IR.CreateBinOp(Add ? Instruction::FAdd : Instruction::FSub, Sides[0], Sides[1]);
}

static Value *reverseByIntrinsic(Builder &B) {
  return B.call(Intrinsic::vector_reverse, {B.vector(AnyElement)});
}

static Value *interleaveByIntrinsic(Builder &B) {
  Value *V = B.vector(AnyElement);
  if (!canDouble(V))
    return nullptr;
  Type *Result = vectorOf(V->getType()->getScalarType(), 2 * lanesOf(V));
  return B.call(Intrinsic::vector_interleave2, Result, {V, B.like(V)});
}

static Value *deinterleaveByIntrinsic(Builder &B) {
  Value *V = B.vector(AnyElement);
  if (lanesOf(V) % 2)
    return nullptr;
  Value *Both = B.IR.CreateIntrinsic(Intrinsic::vector_deinterleave2, {V->getType()}, {V});
  B.keep(B.IR.CreateExtractValue(Both, 0));
  return B.IR.CreateExtractValue(Both, 1);
}

static Value *partByIntrinsic(Builder &B) {
  Value *V = B.vector(AnyElement);
  unsigned Count = B.R.between(1, lanesOf(V));
  Type *Part = vectorOf(V->getType()->getScalarType(), Count);
  Value *First = B.IR.getInt64(B.R.below(lanesOf(V) / Count) * Count);
  if (B.R.oneIn(2))
    return B.call(Intrinsic::vector_extract, Part, {V, First});
  return B.call(Intrinsic::vector_insert, {V, B.get(Part), First});
}

static Value *freeze(Builder &B) { return B.IR.CreateFreeze(B.operand(AnyElement)); }

std::vector<Operation> shuffleOperations() {
  std::vector<Operation> Rows = {
      {"concat", 10, concatenate, "", Numbers},
      {"concat-twins", 16, concatenateTwins},
      {"extract-part", 10, extractPart, "", Numbers},
      {"insert-part", 8, insertPart, "", Numbers},
      {"extract-lane", 6, extractLane, "", Numbers},
      {"insert-lane", 8, insertLane, "", Numbers},
      {"build", 3, buildFromScalars, "", Numbers},
      {"splat", 4, splatScalar, "", Numbers},
      {"bitcast", 14, reinterpret, "", Numbers},
      {"vector-compress", 2, compressLanes, "", Numbers},
      {"variable-permute", 1, permuteByVariable},
      {"horizontal", 4, horizontal},
      {"vector-reverse", 1, reverseByIntrinsic, "llvm.vector.reverse"},
      {"vector-interleave", 1, interleaveByIntrinsic, "llvm.vector.interleave2"},
      {"vector-deinterleave", 1, deinterleaveByIntrinsic, "llvm.vector.deinterleave2"},
      {"vector-part", 2, partByIntrinsic, "llvm.vector.insert"},
      {"freeze", 3, freeze},
  };
  for (auto [Index, Shape] : enumerate(Patterns))
    Rows.push_back({Shape.Name, 4, shuffleByVariant, "", unsigned(Index)});
  return Rows;
}

} // namespace lanefuzz
