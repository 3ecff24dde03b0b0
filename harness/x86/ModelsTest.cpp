#include "harness/exec/CodeChecker.h"
#include "harness/exec/Executors.h"
#include "harness/interp/Interpreter.h"
#include "harness/ir/Parse.h"
#include "harness/oracle/Oracle.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"
#include "harness/x86/Intrinsics.h"
#include "harness/x86/X86.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/ScopedPrinter.h"

namespace lanefuzz {
namespace {

/// A kernel that calls the intrinsic several times, on loaded operands and with legal immediates.
std::string kernelFor(const X86Intrinsic &Row, const llvm::StringSet<> &Features) {
  llvm::LLVMContext Context;
  llvm::Module M("", Context);
  llvm::Function *Callee = Row.declare(M);
  llvm::IRBuilder<> B(Context);
  auto *Kernel = llvm::Function::Create(
      llvm::FunctionType::get(B.getVoidTy(), {B.getPtrTy(), B.getPtrTy()}, false),
      llvm::Function::ExternalLinkage, KernelName, M);
  B.SetInsertPoint(llvm::BasicBlock::Create(Context, "", Kernel));
  // --gtest_random_seed chooses other immediates, and has the test try more inputs.
  Random Rng(GTEST_FLAG_GET(random_seed));
  unsigned Used[2] = {};
  auto Fresh = [&](unsigned Buffer) {
    return B.CreateConstGEP1_32(B.getInt8Ty(), Kernel->getArg(Buffer), 64 * Used[Buffer]++);
  };
  for (unsigned Round = 0; Round < 6; ++Round) {
    std::vector<llvm::Value *> Args;
    for (auto [I, Ty] : llvm::enumerate(Callee->getFunctionType()->params())) {
      ArrayRef<uint8_t> Legal = legalValues(Row.role(I), Features);
      bool IsIndex = I == 2 && (Row.Name.contains("gather") || Row.Name.contains("scatter"));
      if (Ty->isPointerTy())
        Args.push_back(Fresh(Row.role(I) == OperandRole::Destination));
      else if (Callee->hasParamAttribute(I, llvm::Attribute::ImmArg))
        Args.push_back(llvm::ConstantInt::get(Ty, Legal.empty() ? Rng.below(256)
                                                                : Legal[Rng.below(Legal.size())]));
      else
        Args.push_back(B.CreateAlignedLoad(Ty, Fresh(0), llvm::Align(1)));
      if (IsIndex)
        Args.back() = B.CreateAnd(Args.back(), 7);
    }
    llvm::Value *Result = B.CreateCall(Callee, Args);
    if (!Result->getType()->isVoidTy())
      B.CreateAlignedStore(Result, Fresh(1), llvm::Align(1));
  }
  B.CreateRetVoid();
  return llvm::to_string(M);
}

/// The parameter is a value of --emulator.
class X86ModelsOn : public testing::TestWithParam<const char *> {
  void SetUp() override { setenv(EmulatorVariable, GetParam(), /*replace=*/1); }
  void TearDown() override { unsetenv(EmulatorVariable); }
};

/// Under Bochs, this also finds faults of its own that KnownFaults.cpp lacks.
TEST_P(X86ModelsOn, EveryModelFitsTheMachine) {
  Executors Machines;
  Executor &Machine = llvm::cantFail(Machines.choose({Target{}}));
  if (!Machines.emulatorProblem().empty())
    GTEST_SKIP() << Machines.emulatorProblem();
  std::vector<std::string> Names =
      x86Architecture().vectorFeatures(llvm::cantFail(Machine.features()));
  Target Tgt{DefaultTriple, "x86-64", splitFeatures(llvm::join(Names, ",")), 1};
  llvm::StringSet<> Features = enabledFeatures(Tgt);
  Oracle Judge(must(findToolchain("22")), {});
  Effort Inputs = GTEST_FLAG_GET(random_seed) ? Effort::Normal : Effort::Quick;
  unsigned Compared = 0, Distrusted = 0;
  for (const X86Intrinsic &Row : x86Intrinsics()) {
    if (!modelsX86Intrinsic(Row.Name) || !missingFeatures(Row, Features, 22).empty())
      continue;
    Outcome Result = must(Judge.screen({kernelFor(Row, Features), Tgt}, {.Inputs = Inputs}));
    // Incomplete is what a distrusted instruction gives.
    EXPECT_TRUE(Result.ran() || Result.WhyNotRun == NotRun::Incomplete)
        << Row.Name.str() << ": " << Result.Hint << Result.Sig.Title;
    // A bfloat that is merely loaded may meet a divergence.
    EXPECT_FALSE(Result.Sig.Broad) << Row.Name.str() << ": " << Result.Log;
    Distrusted += Result.WhyNotRun == NotRun::Incomplete;
    Compared += Result.RanOn == Machine.name();
  }
  EXPECT_LE(Distrusted, Compared / 25);
  EXPECT_GT(Compared, isEmulator(Machine.name()) ? 1000U : 50U);
}

INSTANTIATE_TEST_SUITE_P(X86Models, X86ModelsOn, testing::Values("none", "bochs"),
                         [](const auto &Info) { return std::string(Info.param); });

TEST(X86Models, EveryModelTakesTheOperandsOfItsIntrinsics) {
  llvm::StringSet<> Features = enabledFeatures({DefaultTriple, "diamondrapids"});
  for (const X86Intrinsic &Row : x86Intrinsics()) {
    if (!modelsX86Intrinsic(Row.Name))
      continue;
    std::string IR = kernelFor(Row, Features);
    llvm::LLVMContext Context;
    EXPECT_TRUE(isCheckable(*must(parseIR(IR, Context)), {IR})) << Row.Name.str();
  }
}

} // namespace
} // namespace lanefuzz
