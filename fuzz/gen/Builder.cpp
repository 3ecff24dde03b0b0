// The builder's target, types, memory, results and structure. Operands.cpp has the rest.
#include "fuzz/gen/Builder.h"

#include "fuzz/gen/Catalog.h"
#include "fuzz/gen/Common.h"
#include "fuzz/gen/ProgramConfig.h"
#include "fuzz/gen/Scalable.h"
#include "harness/model/Case.h"

namespace lanefuzz {

using namespace llvm;

unsigned kindOf(Type *T) {
  if (isa<ScalableVectorType>(T))
    return 0;
  if (T->isIntOrIntVectorTy())
    return T->getScalarSizeInBits() == 1 ? Masks : Ints;
  if (T->isFPOrFPVectorTy())
    return T->getScalarSizeInBits() == 16 ? ShortFloats : LongFloats;
  return 0;
}

unsigned lanesOf(Type *T) {
  const auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

Argument *findBuffer(const Function &F, BufferRole Which) {
  for (const Argument &Arg : F.args())
    if (Arg.getName() == BufferNames[Which] &&
        Arg.getType() == PointerType::getUnqual(F.getContext()))
      return F.getArg(Arg.getArgNo());
  return nullptr;
}

Builder::Builder(BuildContext &Shared, BasicBlock *Block, ArrayRef<Value *> Buffers)
    : Shared(Shared), R(Shared.R), IR(Block), Buffers(Buffers) {
  if (!compileOnly() || R.oneIn(3))
    return;
  FastMathFlags Flags;
  for (auto Set :
       {&FastMathFlags::setAllowReassoc, &FastMathFlags::setNoNaNs, &FastMathFlags::setNoInfs,
        &FastMathFlags::setNoSignedZeros, &FastMathFlags::setAllowReciprocal,
        &FastMathFlags::setAllowContract, &FastMathFlags::setApproxFunc})
    (Flags.*Set)(R.percent(70));
  IR.setFastMathFlags(Flags);
}

bool Builder::hasWord(StringRef Word) const {
  if (Word == "compile-only")
    return compileOnly();
  for (const HardwareRow &Row : Shared.Tables.Hardware)
    if (Row.Property == Word)
      return has(Row.Needs);
  if (Word.starts_with("llvm."))
    return Shared.Known.Intrinsics.contains(Word);
  if (unsigned Release = 0; Word.consume_back("+") && !Word.getAsInteger(10, Release))
    return Shared.Known.Major >= Release;
  return Shared.Features.contains(Word);
}

bool Builder::has(StringRef Needs) const {
  return Needs.empty() || any_of(split(Needs, '|'), [&](StringRef Choice) {
           return all_of(split(Choice, ','), [&](StringRef Word) { return hasWord(Word); });
         });
}

bool Builder::canCall(Intrinsic::ID ID) const {
  return Shared.Known.Intrinsics.contains(Intrinsic::getBaseName(ID)) &&
         Shared.Tables.Arch.canCall(ID, function(), Shared.Features, Shared.Known.Major);
}

Type *Builder::element(unsigned Kinds) {
  if (Kinds & Masks && (!(Kinds & Numbers) || R.oneIn(4)))
    return IR.getInt1Ty();
  Type **Chosen =
      R.pickWeighted(Shared.Config.Elements, [&](Type *T) { return (kindOf(T) & Kinds) != 0; });
  if (Chosen)
    return *Chosen;
  return Shared.Config.Elements.emplace_back(drawElement(R, IR.getContext(), Kinds & Numbers));
}

Type *Builder::vectorType(unsigned Kinds) {
  Type *Element = element(Kinds);
  return vectorOf(Element, lanes());
}

Address Builder::reserve(BufferRole Which, unsigned Bytes, unsigned MinAlignment) {
  unsigned Natural = std::min<unsigned>(PowerOf2Ceil(Bytes), 64);
  Align Alignment(
      std::max(MinAlignment, R.oneIn(2) ? Natural : std::min(Natural, 1U << R.below(5))));
  if (Shared.Config.Scalable && Bytes * MaxVScale <= MaxAccess)
    Bytes *= MaxVScale;
  unsigned Offset = alignTo(Shared.Used[Which], Alignment);
  if (Offset + Bytes > KernelBufferSize - KernelBufferOrigin)
    Offset = 0;
  Shared.Used[Which] = Offset + Bytes;
  return {Offset ? IR.CreateConstInBoundsGEP1_32(IR.getInt8Ty(), Buffers[Which], Offset)
                 : Buffers[Which],
          Alignment};
}

Address Builder::reserveEdge(BufferRole Which, unsigned Bytes, unsigned MinAlignment) {
  BufferRole Edge = Which == Input ? EdgeInput : EdgeOutput;
  if (Edge < Buffers.size() && Buffers[Edge]->use_empty())
    return {Buffers[Edge], Align(MinAlignment)};
  return reserve(Which, Bytes, MinAlignment);
}

Address Builder::place(BufferRole Which, Type *T) {
  unsigned Bytes = bytesOf(T);
  if (!InLoop || T->isVectorTy() || !isPowerOf2_32(Bytes) || (Which == Input && R.oneIn(16)))
    return reserve(Which, Bytes);
  Value *Index = InLoop->Index;
  if (R.oneIn(10))
    Index = IR.CreateNSWSub(number(Index->getType(), InLoop->Length - 1), Index);
  // A stride above one is a field in an array of structures.
  unsigned Stride = Which == Input && R.oneIn(7) ? R.between(2, 4) : 1;
  Value *Array = reserve(Which, InLoop->Length * Stride * Bytes, Bytes).Pointer;
  return {
      IR.CreateInBoundsGEP(ArrayType::get(IR.getInt8Ty(), uint64_t(Stride) * Bytes), Array, Index),
      Align(Bytes)};
}

Value *Builder::store(Value *V) {
  while (bytesOf(V->getType()) > MaxAccess && lanesOf(V) > 1)
    V = takeLanes(*this, V, 0, lanesOf(V) / 2);
  if (bytesOf(V->getType()) > MaxAccess)
    V = IR.CreateTrunc(V, withElement(V, IR.getInt64Ty()));
  if (kindOf(V->getType()) == Masks && (InLoop || R.percent(60)))
    V = convertElements(V, IR.getIntNTy(R.pick({8, 8, 16, 32})));
  Address To = place(Output, V->getType());
  return IR.CreateAlignedStore(V, To.Pointer, To.Alignment);
}

Value *Builder::call(Intrinsic::ID ID, Type *Result, ArrayRef<Value *> Args) {
  return IR.CreateIntrinsic(Result, ID, Args);
}

Value *Builder::call(Intrinsic::ID ID, ArrayRef<Value *> Args) {
  return call(ID, Args[0]->getType(), Args);
}

Value *Builder::maybeMasked(Value *V) {
  return V->getType()->isVectorTy() && R.percent(35) ? masked(*this, V) : V;
}

Value *Builder::keep(Value *V) {
  if (kindOf(V->getType()) && !isa<Constant>(V) && !is_contained(Values, V)) {
    Values.push_back(V);
    Drawn.push_back(V);
  }
  return V;
}

void Builder::build(unsigned Count) {
  unsigned Outer = Variant;
  for (unsigned Tries = Count * 6; Count && Tries; --Tries) {
    unsigned Index = Shared.Operations.draw(R);
    const Operation &Row = Shared.Operations.catalog().row(Index);
    Variant = Row.Variant;
    Drawn.clear();
    if (Value *Result = has(Row.Needs) ? Row.Build(*this) : nullptr) {
      keep(Result);
      Shared.Operations.Built.push_back(Index);
      --Count;
    }
  }
  Variant = Outer;
  Drawn.clear();
}

void Builder::storeUnused(size_t Count) {
  for (Value *V : SmallVector<Value *, 64>(drop_begin(Values, Count)))
    if (V->use_empty() || R.oneIn(16))
      store(V);
  Values.truncate(Count);
}

void removeUnused(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    for (BasicBlock &Block : reverse(F))
      for (Instruction &I : make_early_inc_range(reverse(Block)))
        if (I.use_empty() && !I.mayHaveSideEffects() && !I.isTerminator() && !I.isEHPad())
          I.eraseFromParent();
    if (F.use_empty() && (F.isDeclaration() || F.hasLocalLinkage()))
      F.eraseFromParent();
  }
}

} // namespace lanefuzz
