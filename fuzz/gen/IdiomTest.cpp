#include "fuzz/gen/Idiom.h"

#include "fuzz/gen/Catalog.h"
#include "fuzz/gen/Filter.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/ProgramConfig.h"
#include "fuzz/libfuzzer/InProcess.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/testing/Testing.h"

#include "llvm/IR/PatternMatch.h"

namespace lanefuzz {
namespace {

class IdiomTest : public testing::Test {
protected:
  /// A kernel that stores the pattern's value.
  std::unique_ptr<llvm::Module> build(StringRef Pattern, bool Scalar) {
    auto M = must(parseIR("declare void @kernel(ptr, ptr, ptr, ptr, ptr)", Context));
    llvm::Function &Kernel = *M->getFunction(KernelName);
    OperationPicker Picker(Gen->catalog(), Gen->catalog().flowFamily(), R);
    Target Tgt{DefaultTriple};
    BuildContext Shared{
        R,
        Gen->tables(),
        Gen->capabilities(),
        Tgt,
        {},
        drawConfig(R, Context, Gen->tables(), {}, {.Ordinary = true, .Scalar = Scalar}),
        Picker};
    Builder B(Shared, llvm::BasicBlock::Create(Context, "", &Kernel),
              nameBuffers(Kernel, BufferCount));
    if (Value *Result = buildIdiom(B, Pattern))
      B.store(Result);
    B.IR.CreateRetVoid();
    return M;
  }

  std::unique_ptr<Generator> Gen = must(Generator::create(linkedCapabilities(), {}));
  llvm::LLVMContext Context;
  Random R{1};
};

TEST_F(IdiomTest, EveryPatternGivesValidAndMostlyOrdinaryIR) {
  constexpr unsigned Rounds = 24;
  for (StringRef Pattern : idiomPatterns()) {
    unsigned Ordinary = 0;
    std::string Problem;
    for (unsigned Round = 0; Round < Rounds && Problem.empty(); ++Round) {
      std::unique_ptr<llvm::Module> M = build(Pattern, Round % 2);
      Problem = errorOf(verifyIR(*M));
      Ordinary += isOrdinaryIR(*M);
    }
    EXPECT_EQ(Problem, "") << Pattern.str();
    EXPECT_TRUE(!Problem.empty() || Ordinary >= Rounds / 6) << Pattern.str();
  }
}

TEST_F(IdiomTest, BuildsThePatternOrANearMissOfIt) {
  unsigned Exact = 0;
  for (unsigned Round = 0; Round < 300; ++Round) {
    std::unique_ptr<llvm::Module> M =
        build("(sub (xor m (ashr m (sub BW 1))) (ashr m (sub BW 1)))", true);
    auto &Store =
        llvm::cast<llvm::StoreInst>(*M->getFunction(KernelName)->back().back().getPrevNode());
    using namespace llvm::PatternMatch;
    Value *X = nullptr, *Sign = nullptr;
    Exact +=
        match(Store.getValueOperand(), m_Sub(m_Xor(m_Value(X), m_Value(Sign)), m_Deferred(Sign))) &&
        match(Sign, m_AShr(m_Specific(X), m_SpecificInt(elementBits(X) - 1)));
  }
  EXPECT_GT(Exact, 140U);
  EXPECT_LT(Exact, 230U);
}

} // namespace
} // namespace lanefuzz
