#include "reducers/lit/Releases.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/CodeChecker.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/signature/Classify.h"
#include "harness/signature/Pattern.h"
#include "reducers/passes/Edit.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/ThreadPool.h"

namespace lanefuzz {

/// Enough for any compile that ends: the failure itself was confirmed with the full limit.
static double timeLimit(const Case &C, const Outcome &Failure) {
  double ForSize = 0.5 + (double(C.IR.size()) / 50000);
  return Failure.Result == Verdict::Hang ? ForSize : ForSize + (4 * Failure.Seconds);
}

static bool isMisuse(const Case &C, unsigned Major) {
  llvm::LLVMContext Context;
  auto M = llvm::expectedToOptional(parseIR(C, Context));
  return M && findMisuse(**M, C.Tgt, Major);
}

Expected<ReleaseTrial> tryRelease(Oracle &On, const Case &C, const Outcome &Failure) {
  // A release calls an intrinsic that it does not know as if it were any other function.
  static const Pattern UnknownIntrinsic(R"((?m)^\s+\w+\s+[^#\n]*\b_?llvm\.[a-z])");
  ReleaseTrial Result;
  double Limit = std::min(On.compiler().limits().Seconds, timeLimit(C, Failure));
  if (Failure.Result == Verdict::WrongCode) {
    LF_CHECK(On.screen(C, {.Timeout = Limit}).moveInto(Result.Seen));
    if (Result.Seen.Result == Verdict::Ok && !Result.Seen.ran())
      Result.Seen.Result = Verdict::Inconclusive;
    if (Result.Seen.Result != Verdict::Ok)
      return Result;
  }
  LF_TRY(Run,
         On.compiler().compile(C, {.Output = Emit::Assembly, .Fresh = true, .Timeout = Limit}));
  Result.Seen = classifyCompile(Run);
  if (isBug(Result.Seen.Result) && isMisuse(C, On.toolchain().Major))
    Result.Seen.Result = Verdict::Misuse;
  if (Result.Seen.Result == Verdict::Ok && UnknownIntrinsic.occursIn(Run.Out))
    Result.Seen.Result = Verdict::Unsupported;
  if (Result.Seen.Result == Verdict::InvalidIR) // The release that has the bug could read it.
    Result.Seen.Result = Verdict::Unsupported;
  if (Result.Seen.Result == Verdict::Ok)
    Result.Assembly = std::move(Run.Out);
  return Result;
}

std::vector<ReleaseTrial> tryReleases(ArrayRef<const Toolchain *> Releases, const Limits &Bounds,
                                      const Case &C, const Outcome &Failure, unsigned Jobs) {
  std::vector<ReleaseTrial> Trials(Releases.size());
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Jobs));
  for (size_t I = 0; I < Releases.size(); ++I)
    Pool.async([&, I] {
      Oracle On(*Releases[I], Bounds);
      if (!llvm::errorToBool(tryRelease(On, C, Failure).moveInto(Trials[I])))
        Trials[I].Release = Releases[I];
    });
  Pool.wait();
  llvm::erase_if(Trials, [](const ReleaseTrial &T) { return !T.Release; });
  return Trials;
}

/// C with a kernel that calls Name, if that can be run here.
static std::optional<Case> withKernel(const Case &C, StringRef Name, unsigned Major) {
  llvm::LLVMContext Context;
  Draft D{llvm::expectedToOptional(parseIR(C, Context)).value_or(nullptr), C.Tgt, Kernel};
  llvm::Function *Callee = D.M ? D.M->getFunction(Name) : nullptr;
  if (!Callee || D.M->getNamedValue(KernelName) || !Executors().canRun({C.Tgt, D.M.get()}))
    return std::nullopt;
  auto *Entry =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(Context), false),
                             llvm::Function::ExternalLinkage, KernelName, *D.M);
  Entry->addFnAttrs({Context, Callee->getAttributes().getFnAttrs().removeAttribute(
                                  Context, llvm::Attribute::Memory)});
  auto *Block = llvm::BasicBlock::Create(Context, "", Entry);
  std::vector<llvm::Instruction *> Inputs;
  for (llvm::Argument &A : Callee->args())
    Inputs.push_back(makePlaceholder(A.getType(), Block));
  auto *Call =
      llvm::IRBuilder<>(Block).CreateCall(Callee, llvm::to_vector_of<llvm::Value *>(Inputs));
  Call->setCallingConv(Callee->getCallingConv());
  Call->setAttributes(Callee->getAttributes());
  finishWith(D, *Block, Call->getType()->isVoidTy() ? nullptr : Call);
  replaceWithInputs(D, Inputs);
  if (D.Abandoned || llvm::errorToBool(verifyIR(*D.M)))
    return std::nullopt;
  Case Runnable{printIR(*D.M, Major, C.Tgt.Triple.empty()), C.Tgt};
  return isCheckable(*D.M, Runnable) ? std::optional(Runnable) : std::nullopt;
}

bool miscompiles(const Toolchain &Release, const Limits &Bounds, const Case &C,
                 ArrayRef<std::string> Functions) {
  Oracle On(Release, Bounds);
  return llvm::any_of(Functions, [&](StringRef Name) {
    std::optional<Case> Runnable =
        Name == KernelName || Name == "main" ? C : withKernel(C, Name, Release.Major);
    std::optional<Outcome> Seen =
        Runnable ? llvm::expectedToOptional(On.screen(*Runnable)) : std::nullopt;
    return Seen && Seen->Result == Verdict::WrongCode && Seen->Sig.Broad;
  });
}

} // namespace lanefuzz
