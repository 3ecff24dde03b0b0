// What attributes, metadata and fast-math flags promise. Code may be compiled on the strength of
// any of them, so a broken promise must never look like a miscompile.
#include "harness/interp/Machine.h"

#include "llvm/IR/ConstantRange.h"

namespace lanefuzz::interp {

using llvm::Attribute;

static void poisonUnless(Lanes &Value, llvm::function_ref<bool(const APInt &)> Holds) {
  for (Lane &Each : Value)
    if (!Each.known())
      Each = Lane::unknown(Each.width(), std::max(Each.Taint, Poison::Maybe));
    else if (!Holds(Each.Bits))
      Each = Lane::poison(Each.width());
}

static void requireDefined(LanesRef Value) {
  for (const Lane &Each : Value)
    if (Each.tainted() || Each.Undefined != Undef::No)
      decisive(Each, "a noundef value");
}

static void requireNonNull(Lanes &Value) {
  for (Lane &Each : Value)
    if (!Each.Block && Each.knownOnes().isZero())
      Each = Lane::unknown(64, Each.known() ? Poison::Yes : std::max(Each.Taint, Poison::Maybe));
}

void Machine::poisonUnlessAligned(Lanes &Value, uint64_t Align) {
  for (Lane &Each : Value)
    if (std::optional<bool> Aligned = Mem.isAligned(Each, Align); Aligned != true)
      Each = Lane::unknown(64, Aligned ? Poison::Yes : std::max(Each.Taint, Poison::Maybe));
}

void Machine::requireDereferenceable(const Lane &Pointer, uint64_t Always, uint64_t UnlessNull) {
  bool IsNull = Pointer.known() && Pointer.Bits.isZero();
  if (uint64_t Size = std::max(Always, IsNull ? 0 : UnlessNull))
    Mem.claimBytes(Pointer, Size);
}

void Machine::applyAttributes(Lanes &Value, llvm::Type *Ty, llvm::AttributeSet Attributes) {
  if (!Attributes.hasAttributes())
    return;
  if (Attribute Range = Attributes.getAttribute(Attribute::Range); Range.isValid())
    poisonUnless(Value, [&](const APInt &Bits) { return Range.getRange().contains(Bits); });
  if (llvm::FPClassTest Excluded = Attributes.getNoFPClass())
    poisonUnless(Value, [&](const APInt &Bits) {
      return !(APFloat(formatOf(Ty), Bits).classify() & Excluded);
    });
  if (Attributes.hasAttribute(Attribute::NonNull))
    requireNonNull(Value);
  if (Ty->isPtrOrPtrVectorTy())
    poisonUnlessAligned(Value, Attributes.getAlignment().valueOrOne().value());
  if (Ty->isPointerTy())
    requireDereferenceable(Value[0], Attributes.getDereferenceableBytes(),
                           Attributes.getDereferenceableOrNullBytes());
  if (Attributes.hasAttribute(Attribute::NoUndef))
    requireDefined(Value);
}

void Machine::applyAssumptions(const llvm::CallBase &Assume) {
  for (unsigned Index = 0; Index < Assume.getNumOperandBundles(); ++Index) {
    llvm::OperandBundleUse Bundle = Assume.getOperandBundleAt(Index);
    StringRef Tag = Bundle.getTagName();
    auto Number = [&](unsigned I) {
      return I < Bundle.Inputs.size()
                 ? decisive(value(Bundle.Inputs[I])[0], "an assumption").getLimitedValue()
                 : 0;
    };
    charge(1);
    if (Tag == "ignore" || Tag == "cold")
      continue;
    if (Bundle.Inputs.empty() || !Bundle.Inputs[0]->getType()->isPointerTy())
      notModelled("the assumption \"" + Tag + "\"");
    Lanes Pointer = value(Bundle.Inputs[0]).vec();
    if (Tag == "align" && llvm::isPowerOf2_64(Number(1))) {
      Pointer[0] = advanced(Pointer[0], -Number(2));
      poisonUnlessAligned(Pointer, Number(1));
    } else if (Tag == "nonnull") {
      requireNonNull(Pointer);
    } else if (Tag == "dereferenceable") {
      requireDereferenceable(Pointer[0], Number(1), 0);
    } else if (Tag != "noundef") {
      notModelled("the assumption \"" + Tag + "\"");
    }
    requireDefined(Pointer);
  }
}

void Machine::applyMetadata(Lanes &Value, const llvm::Instruction &I, Operands Args) {
  using Context = llvm::LLVMContext;
  if (!I.hasMetadataOtherThanDebugLoc())
    return;
  auto Number = [&](unsigned Kind) -> uint64_t {
    const llvm::MDNode *Node = I.getMetadata(Kind);
    return Node ? llvm::mdconst::extract<llvm::ConstantInt>(Node->getOperand(0))->getZExtValue()
                : 0;
  };
  if (const llvm::MDNode *Ranges = I.getMetadata(Context::MD_range))
    poisonUnless(Value, [&](const APInt &Bits) {
      auto Bound = [&](unsigned N) {
        return llvm::mdconst::extract<llvm::ConstantInt>(Ranges->getOperand(N))->getValue();
      };
      charge(Ranges->getNumOperands() / 4);
      for (unsigned N = 0; N < Ranges->getNumOperands(); N += 2)
        if (llvm::ConstantRange(Bound(N), Bound(N + 1)).contains(Bits))
          return true;
      return false;
    });
  if (I.hasMetadata(Context::MD_nonnull))
    requireNonNull(Value);
  if (I.getType()->isPointerTy()) {
    poisonUnlessAligned(Value, std::max<uint64_t>(Number(Context::MD_align), 1));
    requireDereferenceable(Value[0], Number(Context::MD_dereferenceable),
                           Number(Context::MD_dereferenceable_or_null));
  }
  if (I.hasMetadata(Context::MD_noundef))
    requireDefined(Value);
  if (I.hasMetadata(Context::MD_fpmath)) {
    Approximated = true;
    poisonUnless(Value, [](const APInt &) { return false; });
  }
  if (llvm::isa<llvm::LoadInst>(I) && I.hasMetadata(Context::MD_invariant_load) &&
      Args[0][0].Block && Mem.block(Args[0][0].Block).Writable)
    notModelled("!invariant.load of memory that can change");
}

void Machine::applyFastMath(Lanes &Value, const llvm::Instruction &I, Operands Args) {
  if (!llvm::isa<llvm::FPMathOperator>(I) || I.getFastMathFlags().none())
    return;
  llvm::FastMathFlags Flags = I.getFastMathFlags();
  llvm::FPClassTest Excluded = (Flags.noNaNs() ? llvm::fcNan : llvm::fcNone) |
                               (Flags.noInfs() ? llvm::fcInf : llvm::fcNone) |
                               (Flags.noSignedZeros() ? llvm::fcZero : llvm::fcNone);
  bool Inexact = Flags.allowReassoc() || Flags.allowContract() || Flags.allowReciprocal() ||
                 Flags.approxFunc() || I.getType()->isAggregateType();
  Approximated |= Inexact;
  llvm::SmallVector<bool> Loose(Value.size(), Inexact);
  auto Inspect = [&](LanesRef Operand, llvm::Type *Ty) {
    if (!Ty->isFPOrFPVectorTy())
      return;
    for (auto [Index, Each] : llvm::enumerate(Operand)) {
      if (Each.known() && !(APFloat(formatOf(Ty), Each.Bits).classify() & Excluded))
        continue;
      if (Operand.size() == Value.size())
        Loose[Index] = true;
      else
        Loose.assign(Value.size(), true);
    }
  };
  Inspect(Value, I.getType());
  for (auto [Index, Arg] : llvm::enumerate(Args))
    Inspect(Arg, I.getOperand(Index)->getType());
  for (auto [Each, IsLoose] : llvm::zip(Value, Loose))
    if (IsLoose)
      Each = Lane::unknown(Each.width(), std::max(Each.Taint, Poison::Maybe));
}

} // namespace lanefuzz::interp
