#include "harness/interp/Lane.h"

#include "harness/interp/Halt.h"

#include "llvm/IR/DerivedTypes.h"

namespace lanefuzz::interp {

static constexpr size_t MaxLanes = 1 << 16;
static constexpr unsigned MaxLaneWidth = 1 << 14;
static constexpr uint64_t MaxValueBits = 64 * MaxLanes;
static constexpr unsigned MaxNesting = 32;

Lane either(const Lane &A, const Lane &B) {
  if (A.tainted() || B.tainted())
    return Lane::unknown(A.width(), A.Taint == B.Taint ? A.Taint : Poison::Maybe);
  if (A.Block && A.Block == B.Block && A.Bits == B.Bits)
    return A;
  Lane Result{A.Bits, A.Unknown | B.Unknown | (A.Bits ^ B.Bits)};
  Result.Undefined = A.Undefined == B.Undefined ? A.Undefined : Undef::Maybe;
  if (A.NaNs.Size == B.NaNs.Size)
    Result.NaNs = {A.NaNs.Size, static_cast<uint8_t>(A.NaNs.Mask & B.NaNs.Mask)};
  return Result;
}

Lane select(const Lane &Condition, const Lane &IfTrue, const Lane &IfFalse) {
  if (Condition.known())
    return Condition.Bits.isZero() ? IfFalse : IfTrue;
  if (Condition.tainted())
    return Lane::unknown(IfTrue.width(), Condition.Taint);
  return either(IfTrue, IfFalse);
}

/// Marks in To the NaNs of From that lie whole in it. From's lowest bit is at bit Shift of To.
static void copyNaNs(const Lane &From, int64_t Shift, Lane &To) {
  int64_t Width = 8 * int64_t(From.NaNs.Size);
  if (To.NaNs.Mask && To.NaNs.Size != From.NaNs.Size)
    return;
  for (unsigned Part = 0; Part < 8; ++Part) {
    int64_t At = Shift + Part * Width;
    if (From.NaNs.Mask >> Part & 1 && At >= 0 && At % Width == 0 && At + Width <= To.width() &&
        At / Width < 8)
      To.NaNs = {From.NaNs.Size, static_cast<uint8_t>(To.NaNs.Mask | 1 << At / Width)};
  }
}

/// The Width bits of From that start at bit Start.
static Lane slice(LanesRef From, uint64_t Start, unsigned Width) {
  unsigned FromWidth = From.front().width();
  Lane Result = Lane::unknown(Width);
  size_t Index = Start / FromWidth;
  for (unsigned Done = 0, At = Start % FromWidth; Done < Width && Index < From.size();) {
    const Lane &Part = From[Index];
    Result.Taint = std::max(Result.Taint, Part.Taint);
    unsigned Count = std::min({Width - Done, FromWidth - At, 64U});
    uint64_t Unknown = Part.Unknown.extractBitsAsZExtValue(Count, At);
    Result.Bits.insertBits(Part.Bits.extractBitsAsZExtValue(Count, At), Done, Count);
    Result.Unknown.insertBits(Unknown, Done, Count);
    if (Unknown)
      Result.Undefined = std::max(Result.Undefined, Part.Undefined);
    if (Part.NaNs.Mask)
      copyNaNs(Part, int64_t(Done) - At, Result);
    if (!Result.Source)
      Result.Source = Part.Source;
    Done += Count;
    At += Count;
    if (At == FromWidth) {
      At = 0;
      ++Index;
    }
  }
  return Result.tainted() ? Lane::unknown(Width, Result.Taint) : Result;
}

Lanes regroup(LanesRef From, unsigned Width, size_t Count) {
  if (From.front().width() == Width && From.size() == Count)
    return From.vec();
  Lanes Result;
  Result.reserve(Count);
  for (size_t I = 0; I < Count; ++I)
    Result.push_back(slice(From, I * Width, Width));
  return Result;
}

unsigned laneWidth(const llvm::Type *Ty) {
  const llvm::Type *Scalar = Ty->getScalarType();
  if (Scalar->isIntegerTy() && Scalar->getIntegerBitWidth() <= MaxLaneWidth)
    return Scalar->getIntegerBitWidth();
  if (Scalar->isPointerTy() && Scalar->getPointerAddressSpace() == 0)
    return 64;
  if (!Scalar->isFloatingPointTy() || Scalar->isPPC_FP128Ty())
    notModelled("the type " + typeName(Scalar));
  unsigned Width = Scalar->getScalarSizeInBits();
  if (Width == 80 && Ty->isVectorTy()) // Releases disagree on how it lies in memory.
    notModelled("the type " + typeName(Ty));
  return Width;
}

namespace {
/// How large a value is. Members counts the types in it, with every element of an array.
struct Extent {
  uint64_t Lanes = 0, Bits = 0, Members = 1;
};
} // namespace

/// Gives up as soon as a limit is passed, so it is quick for a type of any size.
static Extent extentOf(const llvm::Type *Ty, unsigned Depth) {
  if (Depth > MaxNesting)
    notModelled("types that nest more than " + Twine(MaxNesting) + " deep");
  Extent Total;
  auto Add = [&](const Extent &Part, uint64_t Times) {
    Times = std::min(Times, MaxValueBits + 1);
    Total = {Total.Lanes + Times * Part.Lanes, Total.Bits + Times * Part.Bits,
             Total.Members + Times * Part.Members};
    if (Total.Lanes > MaxLanes || Total.Bits > MaxValueBits || Total.Members > 4 * MaxLanes)
      notModelled("a value of more than " + Twine(MaxLanes) + " lanes or " +
                  Twine(MaxValueBits / 8) + " bytes");
  };
  if (Ty->isArrayTy())
    Add(extentOf(Ty->getArrayElementType(), Depth + 1), Ty->getArrayNumElements());
  else if (Ty->isStructTy())
    for (const llvm::Type *Member : Ty->subtypes())
      Add(extentOf(Member, Depth + 1), 1);
  else if (const auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(Ty))
    Add({1, laneWidth(Ty), 0}, Vector->getNumElements());
  else if (Ty->isVectorTy())
    notModelled("scalable vectors");
  else
    Add({1, laneWidth(Ty), 0}, 1);
  return Total;
}

size_t laneCount(const llvm::Type *Ty) {
  if (!Ty->isAggregateType() && !Ty->isVectorTy())
    return 1;
  Extent Whole = extentOf(Ty, 0);
  // The step budget counts lanes, so walking a type must not take much longer than that.
  if (Whole.Members > 4 * Whole.Lanes + 2 * uint64_t(MaxNesting))
    notModelled("an aggregate that is mostly empty members");
  return Whole.Lanes;
}

static void append(Lanes &To, const llvm::Type *Ty, llvm::function_ref<Lane(unsigned)> Make) {
  if (Ty->isStructTy())
    for (const llvm::Type *Member : Ty->subtypes())
      append(To, Member, Make);
  else if (Ty->isArrayTy())
    for (uint64_t I = 0; I < Ty->getArrayNumElements(); ++I)
      append(To, Ty->getArrayElementType(), Make);
  else
    To.insert(To.end(), laneCount(Ty), Make(laneWidth(Ty)));
}

Lanes filled(const llvm::Type *Ty, llvm::function_ref<Lane(unsigned)> Make) {
  Lanes Result;
  Result.reserve(laneCount(Ty));
  append(Result, Ty, Make);
  return Result;
}

std::string typeName(const llvm::Type *Ty) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Name;
}

} // namespace lanefuzz::interp
