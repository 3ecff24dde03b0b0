#include "reducers/lit/Spellings.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/CodeChecker.h"
#include "harness/exec/Driver.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "reducers/lit/Checks.h"
#include "reducers/lit/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

#include <re2/re2.h>
#include <set>

namespace lanefuzz {

/// Marks the functions that have no attribute as nounwind, which keeps CFI out of their assembly.
static std::string withoutUnwindTables(std::string IR) {
  static const RE2 Header(R"((?m)^(define .*\)) \{$)");
  RE2::GlobalReplace(&IR, Header, R"(\1 nounwind {)");
  return IR;
}

/// Wraps M's main in a new one, which returns 0 exactly when the old one returns Right.
static void checkExitInMain(llvm::Module &M, int Right) {
  llvm::Function *Old = M.getFunction("main");
  if (!Old || !Old->getReturnType()->isIntegerTy())
    return;
  Old->setName("compute");
  Old->removeFnAttr(llvm::Attribute::AlwaysInline);
  auto *Main = llvm::Function::Create(Old->getFunctionType(), Old->ExternalLinkage, "main", M);
  llvm::IRBuilder<> Builder(llvm::BasicBlock::Create(M.getContext(), "", Main));
  llvm::SmallVector<llvm::Value *> Arguments(llvm::make_pointer_range(Main->args()));
  llvm::Value *Status = Builder.CreateZExtOrTrunc(Builder.CreateCall(Old, Arguments, "result"),
                                                  Builder.getInt8Ty(), "status");
  llvm::Value *Wrong = Builder.CreateICmpNE(Status, Builder.getInt8(Right), "wrong");
  Builder.CreateRet(Builder.CreateZExt(Wrong, Main->getReturnType()));
}

/// A driver checks the results when the program calls exit, which _exit would bypass.
static void exitThroughHandlers(llvm::Module &M) {
  if (llvm::Function *Abrupt = M.getFunction("_exit"); Abrupt && Abrupt->isDeclaration())
    Abrupt->replaceAllUsesWith(
        M.getOrInsertFunction("exit", Abrupt->getFunctionType()).getCallee());
}

/// The features that a machine needs to run M, without those that another of them implies.
static std::vector<std::string> neededFeatures(const llvm::Module &M, const Target &Tgt) {
  const Architecture &Arch = architectureOf(Tgt, &M);
  llvm::StringSet<> Given = enabledFeatures({.Triple = tripleOf(Tgt, &M).str()});
  std::set<std::string> All;
  for (const llvm::Function &F : M)
    if (!F.isDeclaration())
      for (std::string &Feature : Arch.missingOn({}, Tgt, &F, std::nullopt))
        All.insert(std::move(Feature));
  std::vector<std::string> Needs;
  for (const std::string &Feature : All)
    if (!Given.contains(Feature) && llvm::none_of(All, [&](StringRef Other) {
          return Other != Feature && Arch.featureImplies(Other, Feature);
        }))
      Needs.push_back(Feature);
  return Needs;
}

static std::vector<std::string> checkedFunctions(const llvm::Module &M) {
  constexpr size_t Most = 8;
  std::vector<std::string> Names;
  for (const llvm::Function &F : M)
    if (!F.isDeclarationForLinker() && F.hasName() &&
        llvm::all_of(F.getName(), [](char C) { return llvm::isAlnum(C) || C == '_' || C == '.'; }))
      Names.push_back(F.getName().str());
  return Names.size() > Most ? std::vector<std::string>() : Names;
}

Expected<std::vector<Spelling>> spellingsOf(const FailingCase &Failing, unsigned Major,
                                            std::optional<int> ExpectExit) {
  Case Bare = withoutDriver(Failing.Subject);
  llvm::LLVMContext Context;
  std::vector<Spelling> All;
  Spelling Next{{"", Bare.Tgt}};
  std::string Driver;
  auto Add = [&](StringRef IR) {
    Next.Subject.IR = withoutDirectives(IR) + Driver;
    if (llvm::none_of(All, [&](const Spelling &S) { return S.Subject.IR == Next.Subject.IR; }))
      All.push_back(Next);
  };

  if (auto M = llvm::expectedToOptional(parseIR(Bare, Context)).value_or(nullptr)) {
    Next.Functions = checkedFunctions(*M);
    if (Failing.Failure.Result == Verdict::WrongCode) {
      Next.Needs = neededFeatures(*M, Bare.Tgt);
      if (const Witness *Input =
              (Failing.Failure.Input ? Failing.Failure.Input : Bare.Input).get()) {
        exitThroughHandlers(*M);
        LF_TRY(Main, driverFor(*M, Bare.Tgt, *Input));
        Driver = '\n' + Main;
      } else if (int Right = ExpectExit ? *ExpectExit : expectedExit(*M).value_or(0)) {
        checkExitInMain(*M, Right);
      }
    }
    nameValues(*M);
    bool KeepTriple = Bare.Tgt.Triple.empty();
    Add(withoutUnwindTables(printIR(*M, OldestRelease, KeepTriple)));
    for (unsigned Release : {OldestRelease, Major})
      Add(printIR(*M, Release, KeepTriple));
  }
  if (!isBitcode(Bare.IR))
    Add(Bare.IR);
  return All;
}

} // namespace lanefuzz
