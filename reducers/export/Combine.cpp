#include "reducers/export/Combine.h"

#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "reducers/passes/Edit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Linker/Linker.h"

#include <re2/re2.h>

using namespace llvm;

namespace lanefuzz {

/// Such as "fptrunc_v8bf16" or "masked_store_v4f64".
static std::string describe(const Instruction &I) {
  StringRef Operation = I.getOpcodeName();
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I); Call && Call->getIntrinsicID())
    Operation = Intrinsic::getBaseName(Call->getIntrinsicID());
  Operation.consume_front("llvm.");
  Operation.consume_front("experimental.");
  std::string Name = join(split(Operation, '.'), "_");
  Type *Ty =
      I.getType()->isVoidTy() && I.getNumOperands() ? I.getOperand(0)->getType() : I.getType();
  if (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy())
    Name += '_' + EVT::getEVT(Ty).getEVTString();
  return Name;
}

static std::string descriptiveName(const Function &F) {
  const Instruction *Last = nullptr;
  auto Interest = [](const Instruction *I) {
    if (!I || I->isTerminator() || isa<GetElementPtrInst, PHINode>(I))
      return 0;
    if (isa<LoadInst, StoreInst, FreezeInst>(I))
      return 1;
    return isa<IntrinsicInst>(I) ? 3 : 2;
  };
  for (const Instruction &I : instructions(F))
    if (Interest(&I) >= std::max(1, Interest(Last)))
      Last = &I;
  return Last ? describe(*Last) : "test";
}

/// Gives the definitions of M names that Into does not have yet. Returns M's entry.
static std::string nameDefinitions(Module &M, const Module &Into) {
  std::string Entry;
  for (GlobalObject &Symbol : M.global_objects()) {
    if (Symbol.isDeclaration() || Symbol.getName().starts_with("llvm."))
      continue;
    std::string Stem = Symbol.getName().str();
    auto *F = dyn_cast<Function>(&Symbol);
    bool IsEntry = F && F->use_empty();
    if (F && (Stem.empty() || (IsEntry && is_contained({KernelName, "test", "main"}, Stem))))
      Stem = descriptiveName(*F);
    Symbol.setName("");
    std::string Name = Stem;
    for (unsigned Number = 2; Into.getNamedValue(Name) || M.getNamedValue(Name); ++Number)
      Name = Stem + '_' + std::to_string(Number);
    Symbol.setName(Name);
    if (IsEntry || (F && Entry.empty()))
      Entry = Name;
  }
  return Entry;
}

/// LLVM's tests write a lone nounwind on the function, and not in an attribute group.
static std::string withInlineNoUnwind(std::string IR) {
  static const RE2 Group(R"(\nattributes #(\d+) = \{ nounwind \}\n)");
  std::string Number;
  if (!RE2::PartialMatch(IR, Group, &Number))
    return IR;
  RE2::Replace(&IR, Group, "\n");
  RE2::GlobalReplace(&IR, R"re((?m)(\)[^()"\n]*) #)re" + Number + R"(\b)", R"(\1 nounwind)");
  return StringRef(IR).rtrim().str() + '\n';
}

Expected<CombinedIR> combinePrograms(ArrayRef<Case> Programs, unsigned Major) {
  LLVMContext Context;
  Module All("", Context);
  CombinedIR Combined;
  StringMap<std::string> EntryOfText;
  for (const Case &Program : Programs) {
    auto [Known, IsNew] = EntryOfText.try_emplace(Program.IR);
    if (IsNew) {
      LF_TRY(M, parseIR(Program, Context));
      Known->second = nameDefinitions(*M, All);
      // The RUN lines may name several triples. Every alignment is explicit by now.
      if (&Program == Programs.begin()) {
        All.setTargetTriple(M->getTargetTriple());
        All.setDataLayout(M->getDataLayout());
      }
      M->setTargetTriple(All.getTargetTriple());
      M->setDataLayout(All.getDataLayout());
      // The linker drops a local function that nothing calls, and llc does not.
      for (Function *F : definedFunctions(*M))
        if (F->use_empty() && F->isDiscardableIfUnused())
          F->setLinkage(Function::ExternalLinkage);
      M->eraseNamedMetadata(M->getOrInsertNamedMetadata("llvm.ident"));
      if (NamedMDNode *Flags = M->getModuleFlagsMetadata(); Flags && &Program != Programs.begin())
        M->eraseNamedMetadata(Flags);
      if (Linker::linkModules(All, std::move(M)))
        return makeError("the programs cannot be linked into one module");
    }
    Combined.Entries.push_back(Known->second);
  }
  Combined.Text = withInlineNoUnwind(printIR(All, Major));
  return Combined;
}

} // namespace lanefuzz
