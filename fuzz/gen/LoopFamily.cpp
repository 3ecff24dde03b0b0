// Plain loops over arrays, as a front end emits them. The tested release's own `opt -O2` then
// vectorizes them (fuzz/optimize), which gives the IR that its backend meets in real use.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/Idiom.h"

namespace lanefuzz {

using namespace llvm;

/// A value that is computed from the elements at the loop's index.
static Value *element(Builder &B) {
  // With few constants and reused values, less of it folds away before it is vectorized.
  B.Shared.Config.ConstantShare = 3;
  B.Shared.Config.LoadShare = 50;
  Value *V = nullptr;
  for (int Left = B.R.pick({1, 1, 2}); !V || Left > 0;) {
    V = buildLanewiseIdiom(B);
    if (V) {
      B.keep(V);
      --Left;
    }
  }
  return V->getType()->isIntegerTy(1) ? B.IR.CreateZExt(V, B.IR.getInt8Ty()) : V;
}

/// What `#pragma clang loop` sets. Without interleaving and unrolling, the result is small enough
/// to be quick to compile.
static MDNode *loopHints(Builder &B) {
  LLVMContext &Context = B.IR.getContext();
  SmallVector<Metadata *, 4> Hints = {nullptr};
  auto Add = [&](StringRef Name, Constant *Setting) {
    Hints.push_back(MDNode::get(Context, {MDString::get(Context, ("llvm.loop." + Name).str()),
                                          ConstantAsMetadata::get(Setting)}));
  };
  Add("interleave.count", B.IR.getInt32(B.R.oneIn(8) ? 2 : 1));
  Add("unroll.count", B.IR.getInt32(1));
  Add("vectorize.enable", B.IR.getTrue());
  if (B.R.oneIn(2))
    Add("vectorize.width", B.IR.getInt32(B.R.pick({2, 4, 8, 16})));
  if (B.R.oneIn(6))
    Add("vectorize.predicate.enable", B.IR.getTrue());
  MDNode *Loop = MDNode::getDistinct(Context, Hints);
  Loop->replaceOperandWith(0, Loop);
  return Loop;
}

/// Runs Body for each index. Body takes the carried value and returns the next one.
static Value *forEachElement(Builder &B, Value *Initial, function_ref<Value *(Value *)> Body) {
  // A short loop is unrolled completely, and left to the SLP vectorizer.
  bool Short = B.R.oneIn(6);
  unsigned Length = Short ? B.R.pick({4, 4, 8, 8}) : B.R.pick({16, 32, 32, 64, 19, 35});
  Type *IndexType = B.IR.getInt64Ty();
  Value *Last =
      Short || B.R.percent(70) ? number(IndexType, Length - 1) : below(B, IndexType, Length);
  if (B.R.percent(80)) // Otherwise the vectorizer checks for overlap when the loop runs.
    for (Argument &Buffer : B.function().args())
      if (Buffer.getType()->isPointerTy())
        Buffer.addAttr(Attribute::NoAlias);

  Value *Result = loopUpTo(B, Last, Initial, [&](Value *Index, Value *Carried) {
    size_t Outer = B.values().size();
    B.InLoop = {Index, Length};
    Value *Next = Body(Carried);
    B.storeUnused(Outer);
    B.InLoop.reset();
    return Next;
  });
  if (!Short)
    B.IR.GetInsertBlock()->getSinglePredecessor()->getTerminator()->setMetadata(
        LLVMContext::MD_loop, loopHints(B));
  return Result;
}

static Value *mapLoop(Builder &B) {
  return forEachElement(B, B.IR.getFalse(), [&](Value *Unused) {
    B.store(element(B));
    return Unused;
  });
}

/// A store under a condition, which becomes a masked store.
static Value *conditionalLoop(Builder &B) {
  return forEachElement(B, B.IR.getFalse(), [&](Value *Unused) {
    Value *Condition = B.compare(B.load(B.element(Numbers)));
    if (!isDeterministic(Condition))
      Condition = B.IR.CreateIsNeg(B.load(B.IR.getInt32Ty()));
    auto Store = [&] {
      B.store(element(B));
      return Unused;
    };
    return branch(B, Condition, Store, [&] { return Unused; });
  });
}

static Value *reductionLoop(Builder &B) {
  Type *T = B.IR.getIntNTy(B.R.pick({8, 16, 32, 32, 32, 64}));
  return forEachElement(B, B.get(T), [&](Value *Sum) -> Value * {
    Value *V = B.convert(element(B), T), *Next = nullptr;
    switch (B.R.below(5)) {
    case 0:
      Next = B.call(B.R.pick({Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax}),
                    {Sum, V});
      break;
    case 1: // Whether any element passes a test.
      return B.IR.CreateSelect(B.compare(V), B.constant(T), Sum);
    case 2:
      Next = mix(B, Sum, V);
      break;
    default:
      Next = B.IR.CreateAdd(Sum, V);
    }
    return B.R.oneIn(5) ? B.IR.CreateSelect(B.compare(V), Next, Sum) : Next;
  });
}

/// out[i] = table[f(in[i])], which becomes a gather or a load for each lane.
static Value *lookupLoop(Builder &B) {
  constexpr unsigned Slots = 32;
  Type *T = B.element(Numbers);
  Value *Table = B.reserve(Input, Slots * bytesOf(T), bytesOf(T)).Pointer;
  return forEachElement(B, B.IR.getFalse(), [&](Value *Unused) {
    Value *Slot =
        B.IR.CreateZExt(below(B, B.IR.getIntNTy(B.R.pick({8, 32})), Slots), B.IR.getInt64Ty());
    B.keep(B.IR.CreateAlignedLoad(T, B.IR.CreateInBoundsGEP(T, Table, Slot), Align(bytesOf(T))));
    B.store(element(B));
    return Unused;
  });
}

std::vector<Operation> loopOperations() {
  return {{"map", 8, mapLoop},
          {"conditional", 2, conditionalLoop},
          {"reduction", 6, reductionLoop},
          {"lookup", 1, lookupLoop}};
}

} // namespace lanefuzz
