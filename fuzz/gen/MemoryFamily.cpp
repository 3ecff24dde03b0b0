// Loads and stores beyond the plain ones that every program has.
#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;

bool isAddressable(Type *T) {
  return T->getScalarSizeInBits() >= 8 && isPowerOf2_32(T->getScalarSizeInBits()) &&
         bytesOf(T) <= Builder::MaxAccess;
}

static unsigned elementBytes(Type *T) { return bytesOf(T->getScalarType()); }

static Align elementAlignment(Builder &B, Type *T) {
  return Align(B.R.oneIn(4) ? 1 : std::min(elementBytes(T), 64U));
}

/// Whether to go on with a masked access of a T. Without an instruction for it, the backend makes
/// a branch for each lane, which is slow to compile. Access is "masked", "gather" or "compress".
static bool suits(Builder &B, Type *T, StringRef Access) {
  bool Native =
      elementBytes(T) <= 8 && B.has((Access + (elementBytes(T) < 4 ? "-narrow" : "-wide")).str());
  return isAddressable(T) && affordable(B, Native ? lanesOf(T) / 8 + 1 : lanesOf(T) * 2);
}

static Value *accessMask(Builder &B, Type *T) {
  if (B.R.oneIn(6))
    return B.constant(T->getWithNewType(B.IR.getInt1Ty()));
  return B.R.oneIn(6) ? tailMask(B, lanesOf(T)) : B.mask(lanesOf(T));
}

static Value *passThrough(Builder &B, Type *T) {
  if (B.makesPoison() && B.R.oneIn(3))
    return PoisonValue::get(T);
  return B.R.oneIn(2) ? B.constant(T) : B.get(T);
}

Value *loadMasked(Builder &B, Value *Mask, Value *PassThrough) {
  Type *T = PassThrough->getType();
  Address From = B.reserveEdge(Input, bytesOf(T), elementAlignment(B, T).value());
  return B.IR.CreateMaskedLoad(T, From.Pointer, From.Alignment, Mask, PassThrough);
}

Value *storeMasked(Builder &B, Value *V, Value *Mask) {
  Type *T = V->getType();
  Address To = B.reserveEdge(Output, bytesOf(T), elementAlignment(B, T).value());
  return B.IR.CreateMaskedStore(V, To.Pointer, To.Alignment, Mask);
}

Value *maskedLoad(Builder &B) {
  Type *T = B.vectorType(B.variant());
  if (!suits(B, T, "masked"))
    return nullptr;
  Value *Mask = accessMask(B, T);
  if (!B.R.oneIn(6))
    return loadMasked(B, Mask, passThrough(B, T));
  Value *Loaded = loadMasked(B, Mask, PoisonValue::get(T));
  return B.IR.CreateSelect(Mask, Loaded, B.get(T));
}

Value *maskedStore(Builder &B) {
  Value *V = B.vector(B.variant());
  if (!suits(B, V->getType(), "masked"))
    return nullptr;
  if (B.R.oneIn(10))
    V = B.constant(V->getType());
  return storeMasked(B, V, accessMask(B, V->getType()));
}

Value *lanePointers(Builder &B, BufferRole Which, Type *T) {
  constexpr int Slots = 32;
  unsigned Size = elementBytes(T), Scale = B.R.pick({1, 1, 1, 2, 3, 4});
  Value *Base = B.reserve(Which, Slots * Scale * Size, std::min(Size, 64U)).Pointer;
  Type *Element = T->getScalarType();
  Value *Index = below(B, B.intType(B.R.pick({8, 16, 32, 32, 32, 64, 64}), lanesOf(T)), Slots);
  if (B.R.oneIn(3)) {
    Base = B.IR.CreateConstGEP1_32(Element, Base, Slots / 2 * Scale);
    Index = B.IR.CreateSub(Index, number(Index->getType(), Slots / 2));
  }
  if (B.R.oneIn(3))
    Index = B.IR.CreateSExt(Index, B.intType(64, lanesOf(T)));
  if (B.R.oneIn(6))
    Base = splat(B, Base, lanesOf(T));
  if (Scale > 1 && B.R.oneIn(2))
    return B.IR.CreateGEP(ArrayType::get(Element, Scale), Base, Index);
  if (Scale > 1)
    Index = B.IR.CreateMul(Index, number(Index->getType(), Scale));
  return B.IR.CreateGEP(Element, Base, Index);
}

Value *gather(Builder &B) {
  Type *T = B.vectorType(B.variant());
  if (!suits(B, T, "gather"))
    return nullptr;
  Value *Pointers = lanePointers(B, Input, T);
  Value *Mask = B.R.oneIn(5) ? nullptr : accessMask(B, T);
  Value *Other = passThrough(B, T);
  return B.IR.CreateMaskedGather(T, Pointers, elementAlignment(B, T), Mask, Other);
}

Value *scatter(Builder &B) {
  Value *V = B.vector(B.variant());
  Type *T = V->getType();
  if (!suits(B, T, "gather"))
    return nullptr;
  Value *Pointers = lanePointers(B, Output, T);
  Value *Mask = B.R.oneIn(5) ? nullptr : accessMask(B, T);
  return B.IR.CreateMaskedScatter(V, Pointers, elementAlignment(B, T), Mask);
}

Value *expandLoad(Builder &B) {
  Type *T = B.vectorType(B.variant());
  if (!suits(B, T, "compress"))
    return nullptr;
  Value *Mask = accessMask(B, T);
  Value *Other = passThrough(B, T);
  return B.IR.CreateMaskedExpandLoad(T, B.reserveEdge(Input, bytesOf(T), 1).Pointer, {}, Mask,
                                     Other);
}

Value *compressStore(Builder &B) {
  Value *V = B.vector(B.variant());
  Type *T = V->getType();
  if (!suits(B, T, "compress"))
    return nullptr;
  Value *Mask = accessMask(B, T);
  return B.IR.CreateMaskedCompressStore(V, B.reserveEdge(Output, bytesOf(T), 1).Pointer, {}, Mask);
}

Value *truncatingStore(Builder &B) {
  Value *V = B.vector(B.variant());
  unsigned Bits = elementBits(V) >> B.R.pick({1, 1, 2, 3});
  Type *T = B.intType(std::max(Bits, 8U), lanesOf(V));
  if (elementBits(V) <= 8 || !suits(B, T, "masked"))
    return nullptr;
  if (B.R.oneIn(3))
    V = clampTo(B, V, T->getScalarSizeInBits());
  V = B.IR.CreateTrunc(V, T);
  return B.R.oneIn(4) ? B.store(V) : storeMasked(B, V, accessMask(B, T));
}

Value *reload(Builder &B) {
  Value *V = B.operand(B.variant());
  Type *T = V->getType();
  if (bytesOf(T) > 256)
    return nullptr;
  Address Slot = B.reserve(Scratch, bytesOf(T));
  bool Volatile = B.R.oneIn(3);
  B.IR.CreateAlignedStore(V, Slot.Pointer, Slot.Alignment, Volatile);
  if (!isAddressable(T) || B.R.oneIn(2))
    return B.IR.CreateAlignedLoad(T, Slot.Pointer, Slot.Alignment, Volatile);
  unsigned Count = B.R.between(1, lanesOf(T));
  Value *Part =
      B.IR.CreateConstGEP1_32(T->getScalarType(), Slot.Pointer, B.R.below(lanesOf(T) - Count + 1));
  return B.IR.CreateAlignedLoad(vectorOf(T->getScalarType(), Count), Part, Align(1));
}

/// Several accesses to the same bytes, some masked, which the backend may merge or must keep apart.
static Value *overlap(Builder &B) {
  Value *V = B.vector(Numbers);
  Type *T = V->getType();
  if (!suits(B, T, "masked"))
    return nullptr;
  auto [Pointer, Alignment] = B.reserve(Scratch, bytesOf(T));
  Value *Mask = accessMask(B, T);
  for (unsigned Left = B.R.between(2, 3); Left; --Left) {
    if (B.R.oneIn(3))
      Mask = accessMask(B, T);
    if (B.R.oneIn(2))
      V = B.keep(B.IR.CreateMaskedLoad(T, Pointer, Alignment, Mask, B.get(T)));
    else
      B.IR.CreateMaskedStore(B.R.oneIn(2) ? V : B.get(T), Pointer, Alignment, Mask);
  }
  Value *Old = B.IR.CreateAlignedLoad(T, Pointer, Alignment);
  return B.IR.CreateAlignedStore(B.IR.CreateSelect(Mask, V, Old), Pointer, Alignment);
}

static Value *extendingLoad(Builder &B) {
  unsigned Bits = B.R.pick({8, 8, 16, 32}), Lanes = B.lanes();
  Type *T = B.intType(Bits, Lanes);
  Value *V = nullptr;
  if (B.R.oneIn(2) && suits(B, T, "masked")) {
    Value *Mask = accessMask(B, T);
    V = loadMasked(B, Mask, passThrough(B, T));
  } else {
    V = B.load(T);
  }
  Type *Wide = B.intType(std::min(Bits << B.R.between(1, 3), 64U), Lanes);
  return B.maybeMasked(B.IR.CreateIntCast(V, Wide, B.R.oneIn(2)));
}

/// Scalar loads of neighbouring elements, with gaps, that may be merged into one.
static Value *consecutiveLoads(Builder &B) {
  Type *T = B.vectorType(Numbers), *Element = T->getScalarType();
  if (!isAddressable(T))
    return nullptr;
  unsigned Count = B.R.between(1, std::min(lanesOf(T), 8U));
  Value *Base = B.reserveEdge(Input, Count * elementBytes(T), 1).Pointer;
  Value *V = Constant::getNullValue(T);
  bool Backwards = B.R.oneIn(5);
  for (unsigned I = 0; I < Count; ++I)
    if (I == 0 || !B.R.oneIn(6)) {
      Value *From = B.IR.CreateConstGEP1_32(Element, Base, I);
      V = B.IR.CreateInsertElement(V, B.IR.CreateAlignedLoad(Element, From, Align(1)),
                                   Backwards ? Count - 1 - I : I);
    }
  return V;
}

/// The fields of an array of structures, as the loop vectorizer reads them.
static Value *interleavedLoad(Builder &B) {
  Type *T = B.vectorType(Numbers);
  unsigned Fields = B.R.between(2, 5);
  if (bytesOf(T) > 64 || lanesOf(T) > 32)
    return nullptr;
  Value *All = B.load(vectorOf(T->getScalarType(), lanesOf(T) * Fields));
  for (unsigned Field = 1; Field < Fields; ++Field)
    if (!B.R.oneIn(4))
      B.keep(takeLanes(B, All, Field, lanesOf(T), Fields));
  return takeLanes(B, All, 0, lanesOf(T), Fields);
}

static Value *interleavedStore(Builder &B) {
  Value *V = B.vector(Numbers);
  int Lanes = lanesOf(V), Fields = B.R.between(2, 4);
  if (bytesOf(V->getType()) > 64 || Lanes > 32)
    return nullptr;
  Value *Parts[] = {V, B.like(V), B.like(V), B.like(V)};
  auto Both = to_vector(seq(2 * Lanes));
  Value *Low = B.IR.CreateShuffleVector(Parts[0], Parts[1], Both);
  Value *High = B.IR.CreateShuffleVector(Parts[2], Parts[3], Both);
  auto Source = [&](int I) { return I % Fields * Lanes + I / Fields; };
  return B.store(
      B.IR.CreateShuffleVector(Low, High, to_vector(map_range(seq(Fields * Lanes), Source))));
}

static Value *nontemporal(Builder &B) {
  Value *V = B.R.oneIn(2) ? B.load(B.vectorType(Numbers)) : B.store(B.operand(AnyElement));
  MDNode *Hint = MDNode::get(B.IR.getContext(), ConstantAsMetadata::get(B.IR.getInt32(1)));
  if (isa<LoadInst, StoreInst>(V))
    cast<Instruction>(V)->setMetadata(LLVMContext::MD_nontemporal, Hint);
  return V;
}

/// A vector in a stack slot, with a lane read at a computed place.
static Value *stackSlot(Builder &B) {
  Value *V = B.vector(Numbers);
  Type *T = V->getType();
  if (!isAddressable(T) || bytesOf(T) > 256)
    return nullptr;
  Align Alignment(1U << B.R.below(7));
  Value *Slot = addStackSlot(B, T, Alignment);
  B.IR.CreateAlignedStore(V, Slot, Alignment);
  Value *Lane = B.IR.CreateGEP(T->getScalarType(), Slot, below(B, B.IR.getInt32Ty(), lanesOf(T)));
  B.IR.CreateAlignedStore(B.get(T->getScalarType()), Lane, Align(1));
  return B.IR.CreateAlignedLoad(T, Slot, Alignment);
}

std::vector<Operation> memoryOperations() {
  return {
      {"masked-load", 6, maskedLoad, "", Numbers},
      {"masked-store", 6, maskedStore, "", Numbers},
      {"gather", 5, gather, "", Numbers},
      {"scatter", 4, scatter, "", Numbers},
      {"truncating-store", 6, truncatingStore, "", Ints},
      {"extending-load", 6, extendingLoad},
      {"reload", 6, reload, "", Numbers},
      {"overlap", 5, overlap},
      {"consecutive-loads", 5, consecutiveLoads},
      {"interleaved-load", 3, interleavedLoad},
      {"interleaved-store", 2, interleavedStore},
      {"nontemporal", 3, nontemporal},
      {"stack-slot", 2, stackSlot},
  };
}

} // namespace lanefuzz
