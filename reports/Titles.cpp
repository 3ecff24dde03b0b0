#include "reports/Titles.h"

#include "harness/ir/Key.h"
#include "harness/ir/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/ScopedPrinter.h"

#include <set>

namespace lanefuzz {

/// A key has element types only. These are the whole types of an instruction with that entry.
static std::vector<std::string> wholeTypes(const KeyEntry &Entry, const llvm::Module &M) {
  for (const llvm::Function &F : M)
    for (const llvm::Instruction &I : llvm::instructions(F)) {
      if (Entry.Types.empty() || keyEntryOf(I) != Entry)
        continue;
      llvm::Type *Result = I.getType();
      if (Entry.Types.size() == 1 &&
          llvm::to_string(*Result->getScalarType()) == Entry.Types.front())
        return {llvm::to_string(*Result)};
      std::string Source = llvm::to_string(*I.getOperand(0)->getType());
      if (Entry.Types.size() == 1)
        return {Source};
      return {Source, llvm::to_string(*Result)};
    }
  return {};
}

std::string describeOperations(const Case &C, StringRef Said) {
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M = llvm::expectedToOptional(parseIR(C, Context)).value_or(nullptr);
  if (!M)
    return "";
  std::set<std::string> Parts;
  for (const KeyEntry &Entry : mainEntries(findingKey(*M, C.Tgt))) {
    StringRef Name = Entry.Name;
    Name.consume_front("llvm.");
    Name.consume_front("experimental.");
    std::string Types = llvm::join(wholeTypes(Entry, *M), " to ");
    const char *Between = Entry.Types.size() == 2 ? " " : " of ";
    if (!Said.contains(Name.empty() ? Types : Name))
      Parts.insert(Name.str() + (Name.empty() || Types.empty() ? "" : Between) + Types);
  }
  return Parts.size() > 3 ? "" : llvm::join(Parts, ", ");
}

std::string titleOfReduced(const FailingCase &Failing) {
  const auto &[Subject, Failure] = Failing;
  const std::string &Title = Failure.Sig.Title;
  std::string What =
      Failure.Sig.Broad
          ? describeOperations(Subject, Failure.Result == Verdict::WrongCode ? Title : "")
          : "";
  return What.empty() ? Title : Title + ", on " + What;
}

} // namespace lanefuzz
