#include "fuzz/neighbors/Shrink.h"

#include "fuzz/gen/Common.h"
#include "fuzz/mutate/Editor.h"
#include "fuzz/neighbors/Neighborhood.h"
#include "harness/model/Case.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

using namespace llvm;

/// An instruction that is there for its effect, and that nothing else depends on to be defined.
static bool isRemovableEffect(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
  return I.mayHaveSideEffects() && I.use_empty() && !I.isTerminator();
}

static bool writesOutput(const Instruction &I) {
  return isRemovableEffect(I) && any_of(I.operand_values(), [](const Value *V) {
           StringRef Name = V->getType()->isPointerTy() ? getUnderlyingObject(V)->getName() : "";
           return Name == BufferNames[Output] || Name == BufferNames[EdgeOutput];
         });
}

static SmallVector<Instruction *, 32> allThat(const Module &M, bool (*Test)(const Instruction &)) {
  SmallVector<Instruction *, 32> Found;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (Test(I))
        Found.push_back(const_cast<Instruction *>(&I));
  return Found;
}

std::vector<std::unique_ptr<Module>> halveResults(const Module &M) {
  std::vector<std::unique_ptr<Module>> Parts;
  size_t Count = allThat(M, writesOutput).size();
  if (Count < 2)
    return Parts;
  for (bool KeepsFirstHalf : {true, false}) {
    Module &Part = *Parts.emplace_back(CloneModule(M));
    for (auto [Index, Store] : enumerate(allThat(Part, writesOutput)))
      if ((Index < Count / 2) != KeepsFirstHalf)
        Store->eraseFromParent();
    removeUnused(Part);
  }
  return Parts;
}

namespace {

class Shrinker {
public:
  Shrinker(const Module &M, unsigned MaxTrials, function_ref<Expected<bool>(const Module &)> Test)
      : Best(CloneModule(M)), TrialsLeft(MaxTrials), IsInteresting(Test) {}

  Expected<std::unique_ptr<Module>> run() {
    LF_CHECK(removeEffects());
    // Storing an operand cuts a computation from the top, and a load cuts it from below.
    Pending = handles(allThat(*Best, [](const Instruction &I) { return isa<StoreInst>(I); }));
    while (Instruction *Store = next())
      LF_CHECK(storeAnOperand(*cast<StoreInst>(Store)));
    Pending = handles(allThat(*Best, isComputation));
    while (Instruction *I = next())
      if (canBeLoaded(*I))
        LF_CHECK(attempt({I}, [&](ArrayRef<Instruction *> Copy) {
                   replaceWithLoad(*Copy[0]);
                 }).takeError());
    return std::move(Best);
  }

private:
  static std::vector<WeakVH> handles(ArrayRef<Instruction *> All) {
    return {All.begin(), All.end()};
  }

  /// The last of Pending that is still in the program, or null.
  Instruction *next() {
    Value *Last = nullptr;
    for (; !Last && !Pending.empty() && TrialsLeft; Pending.pop_back())
      Last = Pending.back();
    return cast_or_null<Instruction>(Last);
  }

  /// Edits the copies of Subjects in a copy of the program, and keeps that if it is interesting.
  Expected<bool> attempt(ArrayRef<Instruction *> Subjects,
                         function_ref<void(ArrayRef<Instruction *>)> Edit) {
    if (TrialsLeft == 0)
      return false;
    --TrialsLeft;
    ValueToValueMapTy Copies;
    std::unique_ptr<Module> Trial = CloneModule(*Best, Copies);
    std::vector<WeakVH> StillPending;
    for (Value *Each : Pending)
      if (Each)
        StillPending.emplace_back(Copies[Each]);
    Edit(map_to_vector(Subjects, [&](Instruction *I) { return cast<Instruction>(Copies[I]); }));
    removeUnused(*Trial);
    LF_TRY(Keep, IsInteresting(*Trial));
    if (Keep) {
      Best = std::move(Trial);
      Pending = std::move(StillPending);
    }
    return Keep;
  }

  /// Tries to drop half of the effects at a time, and then smaller groups.
  Error removeEffects() {
    auto Erase = [](ArrayRef<Instruction *> Copies) {
      for_each(Copies, [](Instruction *I) { I->eraseFromParent(); });
    };
    SmallVector<Instruction *, 32> Effects = allThat(*Best, isRemovableEffect);
    for (size_t Size = Effects.size() / 2; Size; Size /= 2)
      for (size_t First = 0; First < Effects.size() && Size < Effects.size();) {
        LF_TRY(Removed, attempt(ArrayRef(Effects).drop_front(First).take_front(Size), Erase));
        if (Removed)
          Effects = allThat(*Best, isRemovableEffect);
        else
          First += Size;
      }
    return Error::success();
  }

  Error storeAnOperand(StoreInst &Store) {
    const auto *Top = dyn_cast<Instruction>(Store.getValueOperand());
    if (!Top || !isComputation(*Top) || !writesOutput(Store))
      return Error::success();
    for (const Use &Operand : Top->operands()) {
      const auto *Below = dyn_cast<Instruction>(Operand);
      if (!Below || !isComputation(*Below) || !kindOf(Below->getType()))
        continue;
      Pending.emplace_back(&Store); // It may be cut further.
      LF_TRY(
          Cut, attempt({&Store}, [Position = Operand.getOperandNo()](ArrayRef<Instruction *> Copy) {
            Copy[0]->setOperand(0, cast<Instruction>(Copy[0]->getOperand(0))->getOperand(Position));
          }));
      if (Cut)
        break;
      Pending.pop_back();
    }
    return Error::success();
  }

  static bool canBeLoaded(const Instruction &I) {
    return kindOf(I.getType()) & Numbers && isAddressable(I.getType()) &&
           bytesOf(I.getType()) <= SlotBytes && findBuffer(*I.getFunction(), Input) &&
           any_of(I.users(), [](const User *U) { return isComputation(*cast<Instruction>(U)); }) &&
           !findGuards(*I.getFunction()).contains(&I);
  }

  /// The load reads from the second half of the input, which a generated program seldom uses.
  void replaceWithLoad(Instruction &I) const {
    IRBuilder<> IR(&I);
    Value *From = IR.CreateConstGEP1_32(IR.getInt8Ty(), findBuffer(*I.getFunction(), Input),
                                        KernelBufferSize / 2 + TrialsLeft % 24 * SlotBytes);
    I.replaceAllUsesWith(IR.CreateAlignedLoad(I.getType(), From, Align(1)));
  }

  static constexpr unsigned SlotBytes = 256;
  std::unique_ptr<Module> Best;
  /// The instructions of Best that the current pass has yet to try.
  std::vector<WeakVH> Pending;
  unsigned TrialsLeft;
  function_ref<Expected<bool>(const Module &)> IsInteresting;
};

} // namespace

Expected<std::unique_ptr<Module>>
shrink(const Module &M, unsigned MaxTrials,
       function_ref<Expected<bool>(const Module &)> IsInteresting) {
  return Shrinker(M, MaxTrials, IsInteresting).run();
}

} // namespace lanefuzz
