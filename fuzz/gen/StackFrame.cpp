// Local arrays whose lifetimes start, overlap, end and start again, so that the backend shares
// their stack slots and drops the stores that it takes to be dead.
#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;

AllocaInst *addStackSlot(Builder &B, Type *T, Align Alignment) {
  BasicBlock &Entry = B.function().getEntryBlock();
  auto *Slot = new AllocaInst(T, 0, nullptr, Alignment);
  Slot->insertInto(&Entry, Entry.begin());
  return Slot;
}

namespace {

class LocalArray {
public:
  LocalArray(Builder &B, Type *Element)
      : B(B), Element(Element), Length(B.R.pick({1, 2, 2, 3, 4, 4, 7, 8})),
        Slot(addStackSlot(B, ArrayType::get(Element, Length),
                          Align(uint64_t(bytesOf(Element)) << B.R.pick({0, 0, 1, 3})))) {}

  bool isLive() const { return Live; }

  /// Starts the lifetime, and gives each element a value.
  void start(Value *Usual) {
    B.IR.CreateLifetimeStart(Slot);
    Live = true;
    if (B.R.oneIn(4))
      B.IR.CreateMemSet(Slot, B.get(B.IR.getInt8Ty()), bytes(), Slot->getAlign());
    else if (B.R.oneIn(4))
      B.IR.CreateMemCpy(Slot, Slot->getAlign(), B.reserve(Input, bytes()).Pointer, {}, bytes());
    else if (B.R.oneIn(3) && Length > 1)
      fillFrom(below(B, B.IR.getInt32Ty(), Length), Usual);
    else
      fillFrom(B.IR.getInt32(0), Usual);
  }

  void end() {
    B.IR.CreateLifetimeEnd(Slot);
    Live = false;
  }

  void write(Value *Usual) { writeAt(drawIndex(), Usual); }
  Value *read() { return B.IR.CreateAlignedLoad(Element, at(drawIndex()), alignment()); }
  void copyOut() {
    B.IR.CreateMemCpy(B.reserve(Output, bytes()).Pointer, {}, Slot, Slot->getAlign(), bytes());
  }

  /// Source may be this array, and then the two ranges may overlap.
  void copyFrom(LocalArray &Source) {
    unsigned Count = B.R.between(1, std::min(Length, Source.Length));
    Value *To = at(B.IR.getInt32(B.R.below(Length - Count + 1)));
    Value *From = Source.at(B.IR.getInt32(B.R.below(Source.Length - Count + 1)));
    B.IR.CreateMemMove(To, alignment(), From, alignment(), uint64_t(Count) * bytesOf(Element));
  }

private:
  unsigned bytes() const { return Length * bytesOf(Element); }
  Align alignment() const { return Align(bytesOf(Element)); }
  Value *at(Value *Index) { return B.IR.CreateInBoundsGEP(Element, Slot, Index); }
  Value *drawIndex() {
    return B.R.oneIn(2) ? B.IR.getInt32(B.R.below(Length)) : below(B, B.IR.getInt32Ty(), Length);
  }

  void writeAt(Value *Index, Value *Usual) {
    Value *V = B.R.oneIn(2) ? Usual : B.get(Element);
    B.IR.CreateAlignedStore(V, at(Index), alignment());
  }

  /// Writes each element, from the one at First round to the one before it.
  void fillFrom(Value *First, Value *Usual) {
    for (unsigned I = 0; I < Length; ++I) {
      Value *Index = B.IR.getInt32(I);
      if (!isa<Constant>(First))
        Index = B.IR.CreateURem(B.IR.CreateAdd(First, Index), B.IR.getInt32(Length));
      writeAt(Index, Usual);
    }
  }

  Builder &B;
  Type *Element;
  unsigned Length;
  AllocaInst *Slot;
  bool Live = false;
};

} // namespace

Value *stackFrame(Builder &B) {
  Type *Element = B.element(Numbers);
  if (!isAddressable(Element) || B.Shared.Config.Scalable)
    return nullptr;
  SmallVector<LocalArray, 3> Arrays;
  for (unsigned Left = B.R.between(1, 3); Left; --Left)
    Arrays.emplace_back(B, Element);
  auto Any = [&]() -> LocalArray & { return Arrays[B.R.below(Arrays.size())]; };
  // Stores of one value are the ones that get merged, or taken to change nothing.
  Value *Usual = B.R.oneIn(2) ? B.constant(Element) : B.variable(Element), *Last = nullptr;
  for (unsigned Left = B.R.between(4, 12); Left; --Left) {
    LocalArray &Array = Any(), &Other = Any();
    if (!Array.isLive())
      Array.start(Usual);
    else if (B.R.oneIn(4))
      Array.end();
    else if (B.R.oneIn(3))
      Array.write(Usual);
    else if (B.R.oneIn(4) && Other.isLive())
      Array.copyFrom(Other);
    else if (B.R.oneIn(4))
      Array.copyOut();
    else
      Last = B.keep(Array.read());
  }
  for (LocalArray &Array : Arrays)
    if (Array.isLive()) {
      Last = B.keep(Array.read());
      Array.end();
    }
  return Last;
}

} // namespace lanefuzz
