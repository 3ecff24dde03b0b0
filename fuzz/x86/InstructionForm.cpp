#include "fuzz/x86/InstructionForm.h"

#include "fuzz/gen/Common.h"

namespace lanefuzz {

using namespace llvm;

static InstructionForm::Masking drawMasking(Builder &B) {
  using enum InstructionForm::Masking;
  return B.has("avx512f") || B.R.oneIn(6) ? B.R.pick({None, Merge, Zero}) : None;
}

InstructionForm::InstructionForm(Builder &B)
    : Mask(drawMasking(B)), B(B),
      From(B.R.pick({Source::Register, Source::Memory,
                     B.has("avx512f") ? Source::Broadcast : Source::Memory})) {}

Value *InstructionForm::inRegister(Type *T) {
  if (B.R.oneIn(16))
    return B.get(T);
  Value *V = B.variable(T);
  if (V->use_empty() && !isa<BinaryOperator, CallInst, SelectInst>(V))
    B.store(V);
  return V;
}

Value *InstructionForm::fromMemory(Type *T, bool LowLane) {
  if (!T->isVectorTy() || kindOf(T) == Masks)
    return B.load(T);
  if (B.R.oneIn(5)) // From the constant pool, which is addressed relative to the instruction's end.
    return B.constant(T);
  if (LowLane && B.R.oneIn(2))
    return B.IR.CreateInsertElement(Constant::getNullValue(T), B.load(T->getScalarType()),
                                    uint64_t(0));
  return From == Source::Broadcast && !LowLane ? B.broadcast(T) : B.load(T);
}

void InstructionForm::drawMask(Type *Result, ArrayRef<Value *> Registers) {
  if (Mask == Masking::None)
    return;
  if (kindOf(Result) == Masks) {
    Lanes = B.variable(Result);
    return;
  }
  // The lanes of a mask need not be those of the operation.
  Type *Masked = Result;
  if (Result->isVectorTy() && totalBits(Result) % 128 == 0 && B.R.oneIn(12)) {
    unsigned Bits = B.R.pick({32, 64});
    Masked = B.intType(Bits, totalBits(Result) / Bits);
  }
  Lanes = B.variable(Masked->getWithNewType(B.IR.getInt1Ty()));
  if (Mask == Masking::Zero) {
    Other = Constant::getNullValue(Masked);
    return;
  }
  // An instruction with three sources merges into one of them.
  Value *Tied =
      Registers.empty() ? nullptr : Registers[B.R.oneIn(2) ? 0 : B.R.below(Registers.size())];
  bool CanTie = Tied && totalBits(Tied->getType()) == totalBits(Masked);
  Other = CanTie && B.R.percent(Registers.size() >= 3 ? 95 : 50) ? B.IR.CreateBitCast(Tied, Masked)
                                                                 : inRegister(Masked);
}

SmallVector<Value *, 4> InstructionForm::operands(ArrayRef<Type *> Types, Type *Result,
                                                  bool LowLane) {
  size_t InMemory = Types.size() - 1;
  if (From == Source::Register || Types.empty())
    InMemory = Types.size();
  else if (B.R.oneIn(Types.size() >= 3 ? 2 : 5))
    InMemory = B.R.below(Types.size());

  SmallVector<Value *, 4> Values(Types.size());
  for (size_t I = 0; I < Types.size(); ++I)
    if (I != InMemory)
      Values[I] = inRegister(Types[I]);
  if (Result)
    drawMask(Result, Values);
  // Last, so that no store comes between the load and its use.
  if (InMemory < Types.size())
    Values[InMemory] = fromMemory(Types[InMemory], LowLane);
  return Values;
}

Value *InstructionForm::finish(Value *Result) {
  if (!Lanes)
    return Result;
  if (!Other)
    return B.IR.CreateAnd(Result, Lanes);
  return B.IR.CreateSelect(Lanes, B.IR.CreateBitCast(Result, Other->getType()), Other);
}

Value *InstructionForm::onLowLane(Type *T, unsigned Count,
                                  function_ref<Value *(MutableArrayRef<Value *>)> Compute) {
  auto Low = [&](Value *V) { return B.IR.CreateExtractElement(V, uint64_t(0)); };
  size_t InMemory = From == Source::Register ? Count : B.R.oneIn(3) ? B.R.below(Count) : Count - 1;
  SmallVector<Value *, 3> Vectors, Scalars;
  for (unsigned I = 0; I < Count; ++I)
    if (I != InMemory)
      Vectors.push_back(inRegister(T));
  if (Vectors.empty())
    Vectors.push_back(inRegister(T));
  Value *Upper = B.R.oneIn(3) ? Vectors.back() : Vectors.front();
  if (Mask != Masking::None) {
    Lanes = Low(B.IR.CreateBitCast(inRegister(B.IR.getInt8Ty()), B.intType(1, 8)));
    Other = Mask == Masking::Zero ? Constant::getNullValue(T->getScalarType())
                                  : Low(Count == 3 ? Upper : inRegister(T));
  }
  for (unsigned I = 0, Next = 0; I < Count; ++I)
    Scalars.push_back(I == InMemory ? B.load(T->getScalarType()) : Low(Vectors[Next++]));
  return B.IR.CreateInsertElement(Upper, finish(Compute(Scalars)), uint64_t(0));
}

void negateSome(Builder &B, MutableArrayRef<Value *> Operands) {
  for (unsigned Index : {unsigned(B.R.below(2)), 2U})
    if (B.R.oneIn(2))
      Operands[Index] = B.IR.CreateFNeg(Operands[Index]);
}

} // namespace lanefuzz
