// The child behind trialParse(). It does to the IR on standard input what lanefuzz will do, and
// exits with 0 if it lives. If the IR passes a limit, it prints that and exits with 1.
#include "harness/ir/Parse.h"
#include "harness/ir/TrialParse.h"
#include "harness/support/Files.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Support/thread.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace lanefuzz;

namespace {

/// Types cost LLVM little, but the reducer and the mutator work lane by lane and level by level.
class TypeChecker {
public:
  Error check(const llvm::Module &M) {
    for (const llvm::GlobalValue &GV : M.global_values())
      LF_CHECK(depthOf(GV.getValueType()).takeError());
    for (const llvm::Function &F : M)
      for (const llvm::Instruction &I : llvm::instructions(F)) {
        LF_CHECK(depthOf(I.getType()).takeError());
        for (const llvm::Value *Operand : I.operands())
          LF_CHECK(depthOf(Operand->getType()).takeError());
      }
    return Error::success();
  }

private:
  Expected<int> depthOf(llvm::Type *T) {
    if (auto Known = Depths.find(T); Known != Depths.end())
      return Known->second;
    if (auto *Vector = llvm::dyn_cast<llvm::VectorType>(T))
      if (unsigned Lanes = Vector->getElementCount().getKnownMinValue(); Lanes > MostLanes)
        return makeError("a vector of " + Twine(Lanes) + " lanes passes the limit of " +
                         Twine(MostLanes));
    int Depth = 0;
    for (llvm::Type *Part : T->subtypes()) {
      LF_TRY(Below, depthOf(Part));
      Depth = std::max(Depth, Below + 1);
    }
    if (Depth > DeepestNesting)
      return makeError("types nest deeper than the limit of " + Twine(DeepestNesting));
    return Depths[T] = Depth;
  }

  llvm::DenseMap<llvm::Type *, int> Depths;
};

Error tryInput() {
  LF_TRY(IR, readFile("-"));
  llvm::LLVMContext Context;
  auto M = llvm::expectedToOptional(parseIR(IR, Context));
  if (!M)
    return Error::success();
  LF_CHECK(TypeChecker().check(**M));
  llvm::nulls() << *llvm::CloneModule(**M);
  return Error::success();
}

} // namespace

int main() {
  llvm::install_out_of_memory_new_handler();
  std::string Refusal;
  llvm::thread(std::optional(ParserStack), [&] { Refusal = llvm::toString(tryInput()); }).join();
  llvm::outs() << Refusal;
  return Refusal.empty() ? 0 : 1;
}
