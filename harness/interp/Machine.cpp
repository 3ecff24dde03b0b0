// Values and control flow within a function, and the limits on a run.
#include "harness/interp/Machine.h"

#include "llvm/Support/SaveAndRestore.h"

namespace lanefuzz::interp {

using llvm::dyn_cast;
using llvm::isa;

static constexpr unsigned MaxDepth = 1000;
/// This bounds the memory that values take, at about 100 MB.
static constexpr uint64_t MaxLiveWords = 1 << 21;

void Machine::runOutOfSteps() { overLimit("it runs for more than " + Twine(StepLimit) + " steps"); }

void Machine::nest() {
  if (++Depth > MaxDepth)
    overLimit("calls or constants nest more than " + Twine(MaxDepth) + " deep");
}

/// Counts a value that stays in memory.
void Machine::keep(LanesRef Value, uint64_t &Words) {
  for (const Lane &Each : Value)
    Words += Each.Bits.getNumWords();
  if (Words > MaxLiveWords)
    overLimit("its values need more memory than the interpreter allows");
}

/// Multiplying or dividing wide integers takes time in the square of their size.
static uint64_t costOf(LanesRef Value) {
  if (Value.empty())
    return 0;
  uint64_t Words = Value.front().Bits.getNumWords();
  return Value.size() * (Words + Words * Words / 16);
}

LanesRef Machine::value(const llvm::Value *V) {
  const auto *C = dyn_cast<llvm::Constant>(V);
  if (!C)
    return Top->Values.find(V)->second;
  bool SameInEveryRun = !Options.Tolerated && isa<llvm::ConstantData>(C);
  auto &Known = SameInEveryRun ? Cache.Constants : Constants;
  if (auto Found = Known.find(C); Found != Known.end())
    return Found->second;
  llvm::SaveAndRestore Nesting(Depth);
  nest();
  Lanes Value = constant(*C);
  Floats.allowForMoves(Value, C->getType());
  keep(Value, SameInEveryRun ? Cache.ConstantWords : ConstantWords);
  return Known.try_emplace(C, std::move(Value)).first->second;
}

void Machine::define(const llvm::Value &V, Lanes Value) {
  if (Options.Tolerated) {
    Floats.allowForMoves(Value, V.getType());
    if (Floats.tolerates(StrictBfloatCall) && Top->Strict &&
        V.getType()->getScalarType()->isBFloatTy())
      for (Lane &Each : Value)
        Each = Lane::unknown(Each.width(), Each.Taint);
  }
  if (Options.Watch)
    Options.Watch(V, Value);
  auto [Slot, IsNew] = Top->Values.try_emplace(&V);
  if (IsNew)
    keep(Value, LiveWords);
  Slot->second = std::move(Value);
}

Lane Machine::allocateStack(uint64_t Size, llvm::Align Align) {
  Lane Address = Mem.allocate(
      {.What = Block::Stack, .End = static_cast<int64_t>(Size), .Align = Align.value()});
  Top->Allocas.push_back(Address.Block);
  return Address;
}

void Machine::restoreStack(const Lane &Marker) {
  if (!llvm::binary_search(Top->Allocas, Marker.Block))
    undefined("a stackrestore of something that this function has not saved");
  for (; Top->Allocas.back() != Marker.Block; Top->Allocas.pop_back())
    Mem.release(Top->Allocas.back());
}

void Machine::execute(const llvm::Instruction &I) {
  const auto *Site = dyn_cast<llvm::CallBase>(&I);
  llvm::SmallVector<LanesRef, 4> Args;
  uint64_t Cost = 1;
  for (const llvm::Use &Operand : Site ? Site->args() : I.operands())
    if (!Operand->getType()->isMetadataTy())
      Cost = std::max(Cost, costOf(Args.emplace_back(value(Operand))));
  charge(Cost + Args.size() / 4);
  if (Options.OnCompare)
    reportComparison(I, Args);

  Lanes Value = Site ? call(*Site, Args) : evaluate(llvm::cast<llvm::Operator>(I), Args);
  if (I.getType()->isVoidTy())
    return;
  charge(std::max(costOf(Value), Cost) - Cost);
  applyFastMath(Value, I, Args);
  inherit(Value, I, Args);
  applyMetadata(Value, I, Args);
  define(I, std::move(Value));
}

void Machine::enterBlock(const llvm::BasicBlock &To, const llvm::BasicBlock *From) {
  llvm::SmallVector<Lanes, 4> Incoming;
  uint64_t Words = 0;
  for (const llvm::PHINode &Phi : To.phis()) {
    LanesRef Value = value(Phi.getIncomingValueForBlock(From));
    charge(1 + costOf(Value) + Phi.getNumIncomingValues() / 64);
    keep(Value, Words);
    Incoming.push_back(Value.vec());
  }
  for (auto [Phi, Value] : llvm::zip(To.phis(), Incoming)) {
    applyFastMath(Value, Phi, {});
    define(Phi, std::move(Value));
  }
}

const llvm::BasicBlock *Machine::successor(const llvm::Instruction &Terminator) {
  auto Decide = [&](const llvm::Value *Condition, const char *Use) -> const APInt & {
    const Lane &Value = value(Condition)[0];
    if (Value.Source)
      ++Decisions[Value.Source];
    return decisive(Value, Use);
  };
  if (const auto *Branch = dyn_cast<llvm::BranchInst>(&Terminator))
    return Branch->getSuccessor(Branch->isConditional() &&
                                Decide(Branch->getCondition(), "a branch").isZero());
  if (const auto *Switch = dyn_cast<llvm::SwitchInst>(&Terminator)) {
    const APInt &Key = Decide(Switch->getCondition(), "a switch");
    charge(Switch->getNumCases() / 8 * Key.getNumWords());
    for (const auto &Case : Switch->cases())
      if (Case.getCaseValue()->getValue() == Key)
        return Case.getCaseSuccessor();
    return Switch->getDefaultDest();
  }
  if (const auto *Invoke = dyn_cast<llvm::InvokeInst>(&Terminator)) {
    execute(*Invoke); // Nothing that is modelled throws.
    return Invoke->getNormalDest();
  }
  if (isa<llvm::UnreachableInst>(Terminator))
    undefined("unreachable code is reached");
  notModelled(Terminator.getOpcodeName());
}

Lanes Machine::runBody(const llvm::Function &F) {
  for (const llvm::BasicBlock *Here = &F.getEntryBlock();;) {
    for (const llvm::Instruction &I : llvm::make_range(Here->getFirstNonPHIIt(), Here->end())) {
      Mem.Accessor = Current = &I;
      if (!I.isTerminator())
        execute(I);
    }
    charge(1);
    if (const auto *Return = dyn_cast<llvm::ReturnInst>(Current))
      return Return->getReturnValue() ? value(Return->getReturnValue()).vec() : Lanes();
    const llvm::BasicBlock *From = std::exchange(Here, successor(*Current));
    enterBlock(*Here, From);
  }
}

} // namespace lanefuzz::interp
