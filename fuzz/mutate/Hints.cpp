// The changes of Editor.h that keep every instruction, and ask for other code for them.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/TargetTables.h"
#include "fuzz/mutate/Editor.h"

#include "llvm/IR/MDBuilder.h"

namespace lanefuzz {

using namespace llvm;

namespace {

struct AttributeRow {
  /// Values are separated by spaces. Those of "tune-cpu" come from the architecture.
  StringRef Name, Values;
  /// It lets the program compute something else.
  bool CompileOnly = false;
};

} // namespace

/// What clang sets for its options.
static constexpr AttributeRow Attributes[] = {
    {"optsize", ""},
    {"minsize", ""},
    {"cold", ""},
    {"noredzone", ""},
    {"stackrealign", ""},
    {"probe-stack", "inline-asm"},
    {"frame-pointer", "all non-leaf"},
    {"tune-cpu", ""},
    {"zero-call-used-regs", "used all used-gpr all-arg"},
    {"reciprocal-estimates", "all all:2 vec-divf:0,vec-sqrtf:1 divh,sqrth,vec-divh,vec-sqrth",
     true},
    {"denormal-fp-math", "preserve-sign positive-zero", true},
    {"no-nans-fp-math", "true", true},
    {"no-signed-zeros-fp-math", "true", true},
    {"no-trapping-math", "true", true},
};

bool addAttribute(Editor &E) {
  const AttributeRow &Row = *E.R.pickWeighted(
      Attributes, [&](const auto &Each) { return E.compileOnly() || !Each.CompileOnly; });
  if (E.F.hasOptNone() || E.F.hasFnAttribute(Attribute::StrictFP))
    return false;
  if (Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Row.Name); Kind != Attribute::None)
    E.F.addFnAttr(Kind);
  else
    E.F.addFnAttr(Row.Name, E.R.pick(to_vector<16>(split(
                                Row.Name == "tune-cpu" ? E.tables().TuneCPUs : Row.Values, ' '))));
  return true;
}

bool hintAtChoice(Editor &E) {
  Instruction *Choice = E.pick([](Instruction &I) {
    return (isa<SelectInst>(I) && !I.getOperand(0)->getType()->isVectorTy()) ||
           (isa<BranchInst>(I) && I.getNumSuccessors() == 2);
  });
  if (!Choice)
    return false;
  MDBuilder Metadata(Choice->getContext());
  if (E.R.oneIn(3))
    Choice->setMetadata(LLVMContext::MD_unpredictable, Metadata.createUnpredictable());
  else
    Choice->setMetadata(LLVMContext::MD_prof, E.R.oneIn(2)
                                                  ? Metadata.createLikelyBranchWeights()
                                                  : Metadata.createUnlikelyBranchWeights());
  return true;
}

template <typename Access> static void restrictAccess(Editor &E, Access &I) {
  Type *T = getLoadStoreType(&I);
  bool FitsAtomic = !T->isVectorTy() && kindOf(T) & Numbers && totalBits(T) <= 32 &&
                    isPowerOf2_32(totalBits(T)) && totalBits(T) >= 8 && I.getAlign() >= bytesOf(T);
  if (FitsAtomic && E.R.oneIn(2))
    I.setAtomic(E.R.pick({AtomicOrdering::Unordered, AtomicOrdering::Monotonic,
                          AtomicOrdering::SequentiallyConsistent}));
  else if (E.R.oneIn(2))
    I.setVolatile(true);
  else
    I.setMetadata(LLVMContext::MD_nontemporal,
                  MDNode::get(I.getContext(), ConstantAsMetadata::get(ConstantInt::get(
                                                  Type::getInt32Ty(I.getContext()), 1))));
}

bool hintAtAccess(Editor &E) {
  Instruction *I = E.pick(IsaPred<LoadInst, StoreInst>);
  if (auto *Load = dyn_cast_or_null<LoadInst>(I))
    restrictAccess(E, *Load);
  else if (I)
    restrictAccess(E, *cast<StoreInst>(I));
  return I != nullptr;
}

} // namespace lanefuzz
