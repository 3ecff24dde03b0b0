#include "fuzz/gen/ProgramConfig.h"

#include "fuzz/gen/Filter.h"
#include "fuzz/gen/TargetTables.h"

namespace lanefuzz {

namespace {

struct LaneRange {
  unsigned Low, High;
  double Weight;
};

struct ElementRow {
  Type::TypeID ID;
  unsigned Bits;
  ElementKind Kind;
  double Weight;
};

} // namespace

static constexpr LaneRange LaneRanges[] = {
    {1, 1, 4},      {2, 2, 9},       {3, 3, 3},        {4, 4, 17},       {5, 7, 3.5},
    {8, 8, 22},     {9, 15, 1.5},    {12, 12, 0.7},    {16, 16, 19},     {17, 31, 0.7},
    {24, 24, 0.4},  {32, 32, 9},     {33, 63, 0.3},    {48, 48, 0.2},    {64, 64, 4},
    {65, 127, 0.1}, {128, 128, 0.6}, {256, 256, 0.04}, {512, 512, 0.02}, {1024, 1024, 0.02},
};

static constexpr ElementRow ElementRows[] = {
    {Type::IntegerTyID, 1, Masks, 5},       {Type::IntegerTyID, 8, Ints, 10},
    {Type::IntegerTyID, 16, Ints, 10},      {Type::IntegerTyID, 32, Ints, 12},
    {Type::IntegerTyID, 64, Ints, 9},       {Type::HalfTyID, 16, ShortFloats, 4},
    {Type::BFloatTyID, 16, ShortFloats, 5}, {Type::FloatTyID, 32, LongFloats, 9},
    {Type::DoubleTyID, 64, LongFloats, 6},
};

static unsigned drawLanes(Random &R, bool Ordinary) {
  const LaneRange &Range = *R.pickWeighted(LaneRanges, [&](const LaneRange &Row) {
    bool IsUsual = llvm::isPowerOf2_32(Row.Low) && Row.Low >= 2 && Row.Low <= 64;
    return IsUsual ? Row.Weight : Ordinary ? 0 : 2 * Row.Weight;
  });
  return R.between(Range.Low, Range.High);
}

Type *drawElement(Random &R, llvm::LLVMContext &Context, unsigned Kinds) {
  const ElementRow &Row =
      *R.pickWeighted(ElementRows, [&](auto &Row) { return Row.Kind & Kinds ? Row.Weight : 0; });
  return Row.ID == Type::IntegerTyID ? Type::getIntNTy(Context, Row.Bits)
                                     : Type::getPrimitiveType(Context, Row.ID);
}

static Type *drawOddElement(Random &R, llvm::LLVMContext &Context, const TargetTables &Tables,
                            bool CompileOnly) {
  if (CompileOnly && R.oneIn(3))
    return Type::getPrimitiveType(Context, Type::TypeID(R.pick(Tables.WideFloats)));
  return Type::getIntNTy(Context, R.pick({2,  3,  4,  4,  7,   12,  17,  24,  24,  31,
                                          33, 48, 65, 96, 128, 128, 128, 256, 256, 512}));
}

static unsigned widest(const ProgramConfig &Config) { return *llvm::max_element(Config.Lanes); }

ProgramConfig drawConfig(Random &R, llvm::LLVMContext &Context, const TargetTables &Tables,
                         const Exclusions &Excluded, const ConfigRequest &Request) {
  ProgramConfig Config;
  Config.CompileOnly = Request.CompileOnly;
  Config.OddWidths = !Request.Ordinary;
  Config.MakesPoison = Request.CompileOnly || R.oneIn(6);
  Config.ConstantShare = R.pick({3, 15, 15, 35});
  Config.LoadShare = R.pick({8, 20, 40});
  if (Request.Scalar)
    Config.ScalarShare = 100;

  unsigned First = drawLanes(R, Request.Ordinary);
  Config.Lanes = {First, First};
  for (unsigned Left = R.pick({0, 0, 1, 1, 2}); Left && First <= 64; --Left)
    Config.Lanes.push_back(R.oneIn(2) ? std::max((First + 1) / 2, Request.Ordinary ? 2U : 1U)
                                      : std::min(drawLanes(R, Request.Ordinary), 64U));

  for (unsigned Kinds :
       {Request.FavoredKinds, Request.FavoredKinds, unsigned(Ints), unsigned(Floats)}) {
    Type *Element = drawElement(R, Context, Kinds);
    for (unsigned Tries = 8; Tries && Excluded.has(Element); --Tries)
      Element = drawElement(R, Context, Kinds);
    Config.Elements.push_back(Element);
  }
  if (!Request.Ordinary && widest(Config) <= 16 && R.percent(Request.CompileOnly ? 25 : 18))
    Config.Elements.append(2, drawOddElement(R, Context, Tables, Request.CompileOnly));
  return Config;
}

unsigned drawOddWidth(Random &R, unsigned Widest) {
  // Whole bytes are what front ends use for bit-fields and small structures.
  unsigned Bits =
      R.pick({R.between(2, 7), R.between(9, 31), R.between(33, 63), 8 * R.between(3, 7)});
  if (R.oneIn(10))
    Bits = R.oneIn(2) ? R.between(65, 256) : 32 * R.between(3, 8);
  return Bits <= Widest ? Bits : R.between(2, Widest);
}

ProgramConfig drawExpressionConfig(Random &R, llvm::LLVMContext &Context,
                                   const TargetTables &Tables, const Exclusions &Excluded,
                                   const ConfigRequest &Request) {
  ProgramConfig Config = drawConfig(R, Context, Tables, Excluded, {Ints, /*Ordinary=*/true});
  Config.OddWidths = !Request.Ordinary;
  Config.MakesPoison = R.oneIn(3);
  Config.LoadShare = 8;
  Config.ScalarShare = Request.Scalar ? 100 : 11;
  // Combines mostly work on types that fill a register, or on what becomes a few scalars.
  unsigned Lanes = R.pick(
      {2U, 4U, R.pick({128U, 128U, 256U, 256U, 512U}) / Config.Elements[0]->getScalarSizeInBits()});
  Lanes = std::min(Lanes, 32U);
  Config.Lanes = {Lanes, Lanes, Lanes > 2 && R.oneIn(2) ? Lanes / 2 : Lanes};
  for (Type *&Element : Config.Elements) {
    Type *Other = Element;
    if (!Element->isIntegerTy())
      Other = R.oneIn(6) ? Element : drawElement(R, Context, LongFloats);
    else if (Config.OddWidths && R.oneIn(Request.Scalar ? 2 : 12))
      Other = Type::getIntNTy(Context, drawOddWidth(R, Request.Scalar ? 256 : 64));
    else if (Request.Scalar && R.oneIn(24))
      Other = Type::getInt128Ty(Context);
    Element = Excluded.has(Other) ? Element : Other;
  }
  return Config;
}

void halveWidth(ProgramConfig &Config) {
  for (unsigned &Lanes : Config.Lanes)
    if (Lanes >= 16)
      Lanes /= 2;
}

unsigned drawLength(Random &R, const ProgramConfig &Config) {
  unsigned Length = R.oneIn(40) ? R.between(12, 30) : R.between(1, 8);
  unsigned Cost = Config.isScalar() ? 16 : std::max(widest(Config), 16U);
  if (llvm::any_of(Config.Elements, [](Type *T) { return T->getScalarSizeInBits() > 64; }))
    Cost *= 3;
  return 1 + Length * 16 / Cost;
}

} // namespace lanefuzz
