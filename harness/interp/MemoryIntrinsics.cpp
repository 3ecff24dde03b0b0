// Target-independent intrinsics that touch memory.
#include "harness/interp/Call.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz::interp {

namespace ID = llvm::Intrinsic;

/// Whether a lane may be touched. Where that is unspecified, touching it must be harmless.
static bool mayTouch(const Call &C, llvm::Type *Element, const Lane &Pointer, const Lane &Bit) {
  if (Bit.tainted() ||
      (!Bit.known() && !C.M.Mem.holds(Pointer, C.M.Layout.getTypeStoreSize(Element))))
    cannotJudge("which lanes are accessed depends on an unspecified value");
  return Bit.knownZeros().isZero();
}

Lanes loadLanes(const Call &C, llvm::Type *Element, LanesRef Pointers, LanesRef Mask,
                LanesRef Otherwise) {
  return generate(Pointers.size(), [&](size_t I) {
    if (!mayTouch(C, Element, Pointers[I], Mask[I]))
      return Otherwise[I];
    return select(Mask[I], C.M.Mem.load(Pointers[I], Element, I)[0], Otherwise[I]);
  });
}

void storeLanes(const Call &C, llvm::Type *Element, LanesRef Pointers, LanesRef Mask,
                LanesRef Value) {
  C.M.charge(Pointers.size());
  for (auto [I, Pointer] : llvm::enumerate(Pointers)) {
    if (!mayTouch(C, Element, Pointer, Mask[I]))
      continue;
    if (Mask[I].known())
      C.M.Mem.store(Pointer, Element, Value[I], I);
    else
      C.M.Mem.store(Pointer, Element, either(Value[I], C.M.Mem.load(Pointer, Element, I)[0]), I);
  }
}

Lanes consecutive(const Call &C, const Lane &First, llvm::Type *Element, size_t Count) {
  uint64_t Size = C.M.Layout.getTypeAllocSize(Element);
  if (Size * 8 != laneWidth(Element))
    notModelled("masked access to elements of type " + typeName(Element));
  return generate(Count, [&](size_t I) { return advanced(First, I * Size); });
}

static void claimAlignment(const Call &C, unsigned Arg, const Lane &Pointer) {
  C.M.claimAlignment(Pointer, C.Site.getParamAlign(Arg).valueOrOne());
}

namespace {
enum Addressing { InARow, Packed, Scattered };
} // namespace

/// The address of each lane. The argument after the pointer is the mask.
static Lanes addresses(const Call &C, Addressing How, unsigned Arg, llvm::Type *Element) {
  LanesRef Mask = C.Args[Arg + 1];
  if (How == Scattered) {
    // Without a stated alignment, code generation assumes the element's own.
    llvm::Align Align = C.Site.getParamAlign(Arg).value_or(C.M.Layout.getABITypeAlign(Element));
    for (auto [Pointer, Bit] : llvm::zip(C.Args[Arg], Mask))
      if (Bit.knownZeros().isZero())
        C.M.claimAlignment(Pointer, Align);
    return C.Args[Arg].vec();
  }
  if (!C.scalar(Arg).Block)
    cannotJudge("a masked access has no valid address");
  claimAlignment(C, Arg, C.scalar(Arg));
  Lanes Row = consecutive(C, C.scalar(Arg), Element, Mask.size());
  if (How == InARow)
    return Row;
  size_t Next = 0;
  return generate(Mask.size(), [&](size_t I) {
    if (!Mask[I].known())
      cannotJudge("an address depends on an unspecified mask");
    return Row[Mask[I].Bits.isOne() ? Next++ : Next];
  });
}

template <Addressing How> static Lanes maskedLoad(const Call &C) {
  llvm::Type *Element = C.type()->getScalarType();
  return loadLanes(C, Element, addresses(C, How, 0, Element), C.Args[1], C.Args[2]);
}

template <Addressing How> static Lanes maskedStore(const Call &C) {
  llvm::Type *Element = C.type(0)->getScalarType();
  storeLanes(C, Element, addresses(C, How, 1, Element), C.Args[2], C.Args[0]);
  return {};
}

Lanes copyMemory(const Call &C, bool MayOverlap) {
  const Lane &To = C.scalar(0), &From = C.scalar(1);
  uint64_t Size = C.number(2);
  if (!MayOverlap && To.Block && To.Block == From.Block && To.Bits != From.Bits &&
      (To.Bits - From.Bits).abs().ult(Size))
    undefined("the two sides of a memcpy overlap");
  claimAlignment(C, 0, To);
  claimAlignment(C, 1, From);
  if (Size) // An access out of bounds says more than a lack of steps.
    C.M.Mem.claimBytes(To, Size);
  C.M.charge(Size / 4);
  C.M.Mem.copy(To, From, Size, llvm::Type::getInt8Ty(C.Site.getContext()));
  return C.type()->isVoidTy() ? Lanes() : Lanes{To};
}

Lanes fillMemory(const Call &C) {
  const Lane &To = C.scalar(0);
  uint64_t Size = C.number(2);
  Lane Byte = integerCast(llvm::Instruction::Trunc, C.scalar(1), 8);
  claimAlignment(C, 0, To);
  if (Size)
    C.M.Mem.claimBytes(To, Size);
  C.M.charge(Size / 4);
  C.M.Mem.fill(To, Byte, Size, llvm::Type::getInt8Ty(C.Site.getContext()));
  return C.type()->isVoidTy() ? Lanes() : Lanes{To};
}

template <bool Live> static Lanes lifetime(const Call &C) {
  if (uint32_t Block = C.Args.back()[0].Block)
    C.M.Mem.setLive(Block, Live);
  return {};
}

static Lanes maskPointer(const Call &C) {
  return C.M.binary(llvm::Instruction::And, C.type(1), C.Args[0], C.Args[1]);
}

static Lanes saveStack(const Call &C) { return {C.M.allocateStack(0, llvm::Align(1))}; }

static Lanes restoreStack(const Call &C) {
  C.M.restoreStack(C.scalar(0));
  return {};
}

static Lanes declareScopes(const Call &C) {
  C.M.declareScopes(*llvm::cast<llvm::NoAliasScopeDeclInst>(C.Site).getScopeList());
  return {};
}

ArrayRef<IntrinsicRow> memoryIntrinsics() {
  static constexpr IntrinsicRow Table[] = {
      {ID::masked_load, maskedLoad<InARow>},
      {ID::masked_expandload, maskedLoad<Packed>},
      {ID::masked_gather, maskedLoad<Scattered>},
      {ID::masked_store, maskedStore<InARow>},
      {ID::masked_compressstore, maskedStore<Packed>},
      {ID::masked_scatter, maskedStore<Scattered>},
      {ID::memcpy, [](const Call &C) { return copyMemory(C, false); }},
      {ID::memcpy_inline, [](const Call &C) { return copyMemory(C, false); }},
      {ID::memmove, [](const Call &C) { return copyMemory(C, true); }},
      {ID::memset, fillMemory},
      {ID::memset_inline, fillMemory},
      {ID::lifetime_start, lifetime<true>},
      {ID::lifetime_end, lifetime<false>},
      {ID::ptrmask, maskPointer},
      {ID::stacksave, saveStack},
      {ID::stackrestore, restoreStack},
      {ID::experimental_noalias_scope_decl, declareScopes},
  };
  return Table;
}

} // namespace lanefuzz::interp
