// Which input each lane is made from. That is how InputSearch knows which input to change to turn a
// comparison round, or to make a loop shorter.
#include "harness/interp/Machine.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz::interp {

using llvm::Instruction;

/// Of two operands, the larger has more to do with a result that is too large.
static unsigned weightOf(const Lane &Operand) {
  return !Operand.Source ? 0 : Operand.Block ? 1 : 1 + Operand.Bits.getSignificantBits();
}

/// Whether the result's lanes are new, and not copies of other lanes.
static bool computes(const Instruction &I) {
  return I.isBinaryOp() || I.isUnaryOp() || (I.isCast() && I.getOpcode() != Instruction::BitCast) ||
         llvm::isa<llvm::CmpInst, llvm::GetElementPtrInst, llvm::SelectInst, llvm::IntrinsicInst>(
             I);
}

/// Gives the lanes that I has computed a Source, and marks those that undef may have gone into.
void Machine::inherit(Lanes &Value, const Instruction &I, Operands Args) {
  if (!computes(I))
    return;
  bool IsAddress = I.getOpcode() == Instruction::GetElementPtr;
  // An intrinsic may move lanes about, so there any lane of an operand counts.
  bool AnyUndef = llvm::isa<llvm::IntrinsicInst>(I) && llvm::any_of(Args, [](LanesRef Arg) {
                    return llvm::any_of(Arg, [](const Lane &Each) {
                      return Each.Undefined != Undef::No && !Each.known();
                    });
                  });
  for (size_t Index = 0, Count = Value.size(); Index < Count; ++Index) {
    Lane &Each = Value[Index];
    const Lane *Heaviest = nullptr;
    bool FromUndef = AnyUndef;
    for (LanesRef Arg : Args) {
      if (Arg.empty())
        continue;
      const Lane &Operand = Arg[Arg.size() == Count ? Index : Index * Arg.size() / Count];
      FromUndef |= Operand.Undefined != Undef::No;
      if (Operand.Source && (!Heaviest || weightOf(Operand) > weightOf(*Heaviest)))
        Heaviest = &Operand;
    }
    if (Heaviest && (!Each.Source || IsAddress || I.isBinaryOp()))
      Each.Source = Heaviest->Source;
    if (FromUndef && Each.Undefined == Undef::No && !Each.known() && !Each.Block &&
        (!llvm::isa<llvm::SelectInst>(I) || !laneOf(Args[0], Index).known()))
      Each.Undefined = Undef::Maybe;
  }
}

void Machine::reportComparison(const Instruction &I, Operands Args) {
  // Minima, saturating arithmetic and many of a target's intrinsics compare their operands too.
  bool Compares = llvm::isa<llvm::CmpInst>(I) ||
                  (llvm::isa<llvm::IntrinsicInst>(I) && Args.size() >= 2 &&
                   !I.getType()->isVoidTy() && !I.getOperand(0)->getType()->isPointerTy() &&
                   I.getOperand(0)->getType() == I.getOperand(1)->getType());
  if (Compares)
    Options.OnCompare(I, Args[0], Args[1]);
}

/// Called as a run ends early, while the values of the innermost function still exist.
void Machine::noteSuspects() {
  if (Suspect || !Current)
    return;
  Suspect = 0;
  unsigned Heaviest = 0;
  for (const llvm::Use &Operand : Current->operands()) {
    auto Found = Top->Values.find(Operand);
    bool IsStored = llvm::isa<llvm::StoreInst>(Current) && Operand.getOperandNo() == 0;
    if (Found == Top->Values.end() || IsStored || Operand->getType()->isFPOrFPVectorTy() ||
        !llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::AllocaInst, llvm::CallBase>(Current))
      continue;
    for (const Lane &Each : Found->second) {
      if (!Each.Source || Result.Inputs[Each.Source - 1].Ty->isPointerTy())
        continue;
      unsigned Weight = Result.Inputs[Each.Source - 1].Value.getSignificantBits() +
                        (Operand->getType()->isPtrOrPtrVectorTy() ? 64 : 0);
      if (Weight > Heaviest) {
        Heaviest = Weight;
        Suspect = Each.Source;
      }
    }
  }
}

/// The input behind the address or size at which the run ended, and the one behind its main loop.
void Machine::blameLargeInputs() {
  if (Suspect.value_or(0) && Result.Steps < StepLimit / 2)
    Result.TooLarge.push_back(*Suspect - 1);
  std::pair<uint64_t, uint32_t> Most(1, UINT32_MAX);
  for (auto [Source, Count] : Decisions)
    Most = std::max(Most, {Count, Source});
  if (Most.first > 1)
    Result.TooLarge.push_back(Most.second - 1);
}

} // namespace lanefuzz::interp
