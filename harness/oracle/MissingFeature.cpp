#include "harness/oracle/MissingFeature.h"

#include "harness/arch/Architecture.h"
#include "harness/ir/Print.h"
#include "harness/oracle/NonBugs.h"
#include "harness/runner/Capabilities.h"
#include "harness/signature/Classify.h"

#include "llvm/IR/IRBuilder.h"

namespace lanefuzz {

/// Each costs a compile.
static constexpr size_t MostIntrinsics = 40;

/// A function that does nothing but Call, with the attributes of the one that Call is in.
static std::string callAlone(const llvm::CallBase &Call, unsigned Major) {
  const llvm::Module &Whole = *Call.getModule();
  llvm::Module M("", Call.getContext());
  M.setTargetTriple(Whole.getTargetTriple());
  M.setDataLayout(Whole.getDataLayout());
  auto *F = llvm::Function::Create(Call.getFunctionType(), llvm::Function::ExternalLinkage, "f", M);
  F->addFnAttrs({M.getContext(), Call.getFunction()->getAttributes().getFnAttrs()});
  llvm::SmallVector<llvm::Value *> Arguments;
  for (auto [Given, Parameter] : llvm::zip(Call.args(), F->args()))
    Arguments.push_back(llvm::isa<llvm::ConstantInt>(Given) ? Given.get() : &Parameter);
  llvm::IRBuilder<> Builder(llvm::BasicBlock::Create(M.getContext(), "", F));
  llvm::CallInst *Result = Builder.CreateCall(
      M.getOrInsertFunction(Call.getCalledFunction()->getName(), Call.getFunctionType()),
      Arguments);
  Builder.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  return printIR(M, Major, /*KeepTriple=*/true);
}

/// The feature with which C compiles, or "".
static Expected<std::string> findCure(Compiler &Tested, const Case &C, StringRef Triple) {
  LF_TRY(Known, Capabilities::query(Tested.toolchain(), Triple));
  std::vector<StringRef> Features(Known.Features.keys().begin(), Known.Features.keys().end());
  llvm::sort(Features);
  auto CompilesWith = [&](ArrayRef<std::string> More) -> Expected<bool> {
    Case Trial = C;
    llvm::append_range(Trial.Tgt.Features, More);
    LF_TRY(Run, Tested.compile(Trial));
    return Run.succeeded();
  };
  std::vector<std::string> Cures;
  for (StringRef Feature : Features) {
    LF_TRY(Cured, CompilesWith({"+" + Feature.str()}));
    if (Cured)
      Cures.push_back("+" + Feature.str());
  }
  // Any feature that implies the right one is a cure too. Only the right one undoes all the others.
  for (const std::string &Cure : Cures) {
    std::vector<std::string> AllButThis = Cures;
    AllButThis.push_back("-" + Cure.substr(1));
    LF_TRY(Cured, CompilesWith(AllButThis));
    if (!Cured)
      return Cure;
  }
  return Cures.empty() ? "" : Cures.front();
}

/// The name of the first target intrinsic in M that crashes by itself as C does, and that case.
static Expected<std::pair<std::string, Case>>
findFailingCall(Compiler &Tested, const Case &C, const llvm::Module &M, const Outcome &Seen) {
  size_t Tried = 0;
  for (const llvm::Function &Callee : M) {
    if (!Callee.isTargetIntrinsic() || Callee.use_empty() || ++Tried > MostIntrinsics)
      continue;
    Case Alone{callAlone(*llvm::cast<llvm::CallBase>(Callee.user_back()), Tested.toolchain().Major),
               C.Tgt};
    LF_TRY(Run, Tested.compile(Alone));
    if (classifyCompile(Run).Sig.sameKind(Seen.Sig))
      return std::pair(Callee.getName().str(), std::move(Alone));
  }
  return std::pair<std::string, Case>();
}

static bool isOfAnotherArchitecture(StringRef Name, const llvm::Triple &Triple) {
  return Name.starts_with("llvm.") &&
         llvm::Intrinsic::isTargetIntrinsic(llvm::Intrinsic::lookupIntrinsicID(Name)) &&
         Name.split('.').second.split('.').first !=
             llvm::Triple::getArchTypePrefix(Triple.getArch());
}

Error checkForMissingFeature(Compiler &Tested, const Case &C, const llvm::Module *M,
                             Outcome &Seen) {
  llvm::Triple Triple = tripleOf(C.Tgt, M);
  if (isOfAnotherArchitecture(Seen.Sig.Operation, Triple)) {
    markNotABug(Seen, Verdict::Misuse,
                Seen.Sig.Operation + " is not an intrinsic of " + Triple.str());
    return Error::success();
  }
  if (architectureOf(C.Tgt, M).knowsEveryIntrinsic())
    return Error::success();
  // An intrinsic that is first lowered to a node is not named in the message.
  std::pair<std::string, Case> Suspect;
  if (Seen.Sig.Operation.starts_with("llvm."))
    Suspect = {Seen.Sig.Operation, C};
  else if (M)
    LF_CHECK(findFailingCall(Tested, C, *M, Seen).moveInto(Suspect));
  if (Suspect.first.empty())
    return Error::success();
  LF_TRY(Cure, findCure(Tested, Suspect.second, Triple.str()));
  if (!Cure.empty())
    markNotABug(Seen, Verdict::Misuse,
                Suspect.first + " needs a feature that is off: add -mattr=" + Cure);
  return Error::success();
}

} // namespace lanefuzz
