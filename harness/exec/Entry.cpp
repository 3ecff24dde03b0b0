#include "harness/exec/Entry.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Driver.h"
#include "harness/exec/Witness.h"
#include "harness/executor/Linker.h"
#include "harness/ir/Parse.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

/// An object has no symbol for a private function, and opt may change or delete an internal one.
static bool hasSymbol(const llvm::Function &F, const Target &Tgt) {
  return F.hasName() && !F.hasPrivateLinkage() && (Tgt.OptFlags.empty() || !F.hasLocalLinkage());
}

std::vector<const llvm::Function *> findEntries(const llvm::Module &M, const Target &Tgt,
                                                StringRef Name) {
  auto Defined = [&](StringRef Wanted) {
    const llvm::Function *F = M.getFunction(Wanted);
    return F && !F->isDeclarationForLinker() ? F : nullptr;
  };
  if (!Name.empty())
    return Defined(Name) ? std::vector{Defined(Name)} : std::vector<const llvm::Function *>();
  for (StringRef Special : {"main", KernelName})
    if (const llvm::Function *F = Defined(Special);
        F && interp::entryKindOf(*F) != interp::EntryKind::Function)
      return {F};
  // A function without a symbol is checked through those that use it.
  std::vector<const llvm::Function *> All;
  for (const llvm::Function &F : M)
    if (!F.isDeclarationForLinker() && (hasSymbol(F, Tgt) || F.use_empty()))
      All.push_back(&F);
  return All;
}

/// Whether an llc flag lets the code differ from what the IR says, or leaves it unfinished.
static bool changesMeaning(StringRef Flag) {
  if (Flag == "-fp-contract=on" || Flag == "-fp-contract=off" || Flag.ends_with("=ieee") ||
      Flag.ends_with("=false"))
    return false;
  static constexpr StringRef Marks[] = {
      "fp-math", "fp-contract", "float-abi", "soft-float", "-recip",       "-stop-",
      "-start-", "-run-pass",   "-fp-mad",   "fpmad",      "emulated-tls", "stack-alignment"};
  return llvm::any_of(Marks, [&](StringRef Mark) { return Flag.contains(Mark); });
}

std::optional<std::string> reasonNotToRun(const llvm::Function &Entry, const Target &Tgt) {
  namespace Convention = llvm::CallingConv;
  if (Entry.hasFnAttribute(CompileOnlyAttribute))
    return "the program is marked as having no one right result";
  if (!hasSymbol(Entry, Tgt))
    return "the object has no symbol through which to call it";
  if (llvm::is_contained({Convention::GHC, Convention::HiPE, Convention::AnyReg},
                         Entry.getCallingConv()) ||
      (Entry.hasLocalLinkage() && Tgt.hasFlag("-enable-ipra")))
    return "its calling convention does not let another object call it";
  return std::nullopt;
}

/// The backend turns many operations into calls of these, and calls of these into operations.
static const llvm::Function *findLibraryStandIn(const llvm::Module &M) {
  for (const llvm::Function &F : M)
    if (!F.isDeclaration() && !F.getName().starts_with("__") && isRuntimeHelper(F.getName()))
      return &F;
  return nullptr;
}

std::optional<std::string> reasonNotToRun(const llvm::Module &M, const Target &Tgt) {
  if (M.getOverrideStackAlignment() > 16)
    return "it assumes a stack alignment that the C library does not give";
  // A whole program means to replace what it defines.
  if (const llvm::Function *F = findLibraryStandIn(M); F && !M.getFunction("main"))
    return "it defines @" + F->getName().str() + ", which the backend takes for the C library's";
  for (const std::string &Flag : Tgt.Flags)
    if (changesMeaning(Flag))
      return "with " + Flag + " the program has no one right result";

  llvm::SmallDenseSet<std::pair<void *, void *>> Seen;
  for (const llvm::Function &F : M)
    if (!F.isDeclaration() && Seen.insert({F.getFnAttribute("target-cpu").getRawPointer(),
                                           F.getFnAttribute("target-features").getRawPointer()})
                                  .second)
      if (std::optional<std::string> Reason = architectureOf(Tgt, &M).whyNotRunnable(
              tripleOf(Tgt, &M), enabledFeatures(Tgt, 22, &F)))
        return Reason;
  return std::nullopt;
}

std::string featuresNeeded(const llvm::Function &Entry, const Target &Tgt) {
  const Architecture &Arch = architectureOf(Tgt, Entry.getParent());
  std::vector<std::string> All = Arch.vectorFeatures(enabledFeatures(Tgt, 22, &Entry)), Needed;
  for (const std::string &Name : All)
    if (llvm::none_of(All, [&](StringRef Other) {
          return Arch.featureImplies(Other, Name) && !Arch.featureImplies(Name, Other);
        }))
      Needed.push_back(Name);
  return llvm::join(Needed, ", ");
}

Expected<Case> selectFunction(Case C, StringRef Name) {
  constexpr size_t MaxListed = 10;
  llvm::LLVMContext Context;
  Name.consume_front("@");
  // The compiler under test says what is wrong with IR that cannot be read.
  if (auto M = llvm::expectedToOptional(parseIR(C, Context)).value_or(nullptr);
      M && findEntries(*M, C.Tgt, Name).empty()) {
    std::vector<std::string> Names;
    for (const llvm::Function &F : *M)
      if (!F.isDeclarationForLinker() && Names.size() <= MaxListed)
        Names.push_back(Names.size() == MaxListed ? "..." : '@' + F.getName().str());
    return makeError("there is no function @" + Name + " to run" +
                     (Names.empty() ? "" : "; the file defines " + llvm::join(Names, ", ")));
  }
  if (!C.Input || C.Input->Function != Name)
    C.Input =
        std::make_shared<Witness>(Witness{.Function = Name.str(), .OnlyChoosesFunction = true});
  return C;
}

Error selectFunctionInEach(llvm::MutableArrayRef<Case> Cases, StringRef Name) {
  if (!Name.empty())
    for (Case &C : Cases)
      LF_CHECK(selectFunction(withoutDriver(C), Name).moveInto(C));
  return Error::success();
}

} // namespace lanefuzz
