#include "harness/exec/CodeChecker.h"
#include "harness/exec/Executors.h"
#include "harness/interp/Interpreter.h"
#include "harness/ir/Parse.h"
#include "harness/oracle/Oracle.h"
#include "harness/testing/Testing.h"
#include "harness/x86/Bfloat.h"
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
  unsigned Used[2] = {};
  auto Fresh = [&](unsigned Buffer) {
    return B.CreateConstGEP1_32(B.getInt8Ty(), Kernel->getArg(Buffer), 64 * Used[Buffer]++);
  };
  for (unsigned Round = 0; Round < 4; ++Round) {
    std::vector<llvm::Value *> Args;
    for (auto [I, Ty] : llvm::enumerate(Callee->getFunctionType()->params())) {
      ArrayRef<uint8_t> Legal = legalValues(Row.role(I), Features);
      bool IsIndex = I == 2 && (Row.Name.contains("gather") || Row.Name.contains("scatter"));
      if (Ty->isPointerTy())
        Args.push_back(Fresh(Row.role(I) == OperandRole::Destination));
      else if (Callee->hasParamAttribute(I, llvm::Attribute::ImmArg))
        Args.push_back(llvm::ConstantInt::get(
            Ty, Legal.empty() ? Round : Legal[(Round * 77 + 27) % Legal.size()]));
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

/// Holds the model of each chosen intrinsic that this CPU has against it. Returns their number.
unsigned checkModels(llvm::function_ref<bool(StringRef)> Chosen) {
  Target Tgt{DefaultTriple, "x86-64",
             splitFeatures(llvm::join(Executors::nativeVectorFeatures(), ",")), 1};
  llvm::StringSet<> Features = enabledFeatures(Tgt);
  Oracle Judge(must(findToolchain("22")), {});
  unsigned Count = 0;
  for (const X86Intrinsic &Row : x86Intrinsics()) {
    if (!Chosen(Row.Name) || !missingFeatures(Row, Features, 22).empty() ||
        (Row.Name.contains("dpbf16ps") && !interp::dotProductModelFitsHost()))
      continue;
    Outcome Result = must(Judge.screen({kernelFor(Row, Features), Tgt}));
    EXPECT_TRUE(Result.ran()) << Row.Name.str() << ": " << Result.Hint << Result.Sig.Title;
    // A bfloat that is merely loaded may meet a divergence.
    EXPECT_FALSE(Result.Sig.Broad) << Row.Name.str() << ": " << Result.Log;
    ++Count;
  }
  return Count;
}

TEST(X86Models, VnniModelsFitTheHardware) {
  if (!checkModels([](StringRef Name) { return Name.contains(".vpdp"); }))
    GTEST_SKIP() << "this CPU has no VNNI";
}

TEST(X86Models, BfloatModelsFitTheHardware) {
  if (!checkModels([](StringRef Name) { return Name.starts_with("avx512bf16."); }))
    GTEST_SKIP() << "this CPU lacks avx512bf16";
}

TEST(X86Models, TernaryLogicModelFitsTheHardware) {
  if (!checkModels([](StringRef Name) { return Name.contains("pternlog"); }))
    GTEST_SKIP() << "this CPU lacks avx512f";
}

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

TEST(X86Models, EveryModelFitsTheHardware) { EXPECT_GT(checkModels(modelsX86Intrinsic), 50U); }

} // namespace
} // namespace lanefuzz
