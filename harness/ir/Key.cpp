#include "harness/ir/Key.h"

#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <set>

namespace lanefuzz {
using Entries = std::set<KeyEntry>;

/// "i8" for a vector or scalar of i8; empty for what is no number.
static std::string elementName(const llvm::Type *Type) {
  Type = Type->getScalarType();
  std::string Name;
  if (Type->isIntegerTy() || Type->isFloatingPointTy())
    llvm::raw_string_ostream(Name) << *Type;
  return Name;
}

/// Empty for an instruction that only moves values, or control, from place to place.
static std::string operationName(const llvm::Instruction &I) {
  if (const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&I))
    return llvm::Intrinsic::getBaseName(Call->getIntrinsicID()).str();
  if (I.hasMetadata(llvm::LLVMContext::MD_nontemporal) || I.isAtomic())
    return std::string(I.isAtomic() ? "atomic." : "nontemporal.") + I.getOpcodeName();
  if (I.isTerminator() || llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::GetElementPtrInst,
                                    llvm::AllocaInst, llvm::PHINode, llvm::CallInst>(I))
    return {};
  return I.getOpcodeName();
}

/// The name of F's calling convention in IR, which only the printer knows.
static std::string conventionName(const llvm::Function &F) {
  std::unique_ptr<llvm::Function> Bare(llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(F.getContext()), false), F.ExternalLinkage));
  Bare->setCallingConv(F.getCallingConv());
  std::string Text;
  llvm::raw_string_ostream(Text) << *Bare;
  return StringRef(Text).split("declare ").second.split(' ').first.str();
}

/// Adds the settings that change a function's code whatever its instructions are.
static void addSettings(Entries &Key, const llvm::Function &F) {
  if (F.getCallingConv() != llvm::CallingConv::C)
    Key.emplace(KeyEntry::Operation, conventionName(F));
  for (StringRef Attribute : {"zero-call-used-regs", "stackrealign", "probe-stack"})
    if (F.hasFnAttribute(Attribute))
      Key.emplace(KeyEntry::Operation, Attribute.str());
}

static bool is16BitFloat(StringRef Type) { return Type == "half" || Type == "bfloat"; }

std::optional<KeyEntry> keyEntryOf(const llvm::Instruction &I) {
  std::string Name = operationName(I), Result = elementName(I.getType());
  std::string Source = I.getNumOperands() ? elementName(I.getOperand(0)->getType()) : "";
  bool Converts = llvm::isa<llvm::CastInst>(I) ||
                  (llvm::isa<llvm::IntrinsicInst>(I) && is16BitFloat(Source) && Source != Result);
  std::vector<std::string> Types = {Result.empty() || llvm::isa<llvm::CmpInst>(I) ? Source
                                                                                  : Result};
  if (Converts)
    Types = {Source, Result};
  llvm::erase(Types, "");
  if (Name.empty() && Types.empty())
    return std::nullopt;
  return KeyEntry(Name.empty() ? KeyEntry::MovedType : KeyEntry::Operation, Name, Types);
}

std::vector<KeyEntry> findingKey(const llvm::Module &M, const Target &Tgt) {
  Entries Key;
  for (const llvm::Function &F : M) {
    addSettings(Key, F);
    for (const llvm::Instruction &I : llvm::instructions(F))
      if (std::optional<KeyEntry> Entry = keyEntryOf(I))
        Key.insert(*Entry);
  }
  Target Flags = Tgt;
  Flags.Features.clear();
  if (Flags.Triple == DefaultTriple)
    Flags.Triple.clear();
  for (const std::string &Flag : Flags.args())
    Key.emplace(KeyEntry::Flag, Flag);
  for (const std::string &Feature : Tgt.Features)
    Key.emplace(KeyEntry::Flag, "-mattr=" + Feature);
  std::vector<KeyEntry> Sorted(Key.begin(), Key.end());
  std::ranges::sort(Sorted, {}, &KeyEntry::text);
  return Sorted;
}

std::vector<KeyEntry> findingKey(const Case &C) {
  llvm::LLVMContext Context;
  auto M = llvm::expectedToOptional(parseIR(C, Context));
  return M ? findingKey(**M, C.Tgt) : std::vector<KeyEntry>();
}

/// One bug usually shows with several widths of integer, and with float as with double. A width
/// that no register has takes another way through the backend.
static StringRef typeClass(StringRef Type) {
  if (unsigned Bits = 0;
      Type != "i1" && Type.starts_with("i") && !Type.drop_front().getAsInteger(10, Bits))
    return llvm::is_contained({8, 16, 32, 64}, Bits) ? "int" : "odd";
  return Type == "double" ? "float" : Type;
}

/// Operations that mostly serve to build an operand or to show a result.
static bool isGlue(const KeyEntry &Entry) {
  // A bitcast between a mask and a float, or of a bfloat, is rare enough to be the point of a case.
  auto Has = [&](StringRef Type) { return llvm::is_contained(Entry.Types, Type); };
  if (Entry.Name == "bitcast" &&
      (Has("bfloat") || (Has("i1") && (Has("half") || Has("float") || Has("double")))))
    return false;
  static constexpr StringRef Glue[] = {"bitcast",        "zext",        "sext",   "trunc",
                                       "icmp",           "fcmp",        "freeze", "insertelement",
                                       "extractelement", "extractvalue"};
  return llvm::is_contained(Glue, Entry.Name);
}

std::vector<KeyEntry> mainEntries(ArrayRef<KeyEntry> Key) {
  std::vector<KeyEntry> Operations, Glue, Types;
  for (const KeyEntry &Entry : Key)
    if (Entry.Is != KeyEntry::Flag)
      (Entry.Is == KeyEntry::MovedType ? Types
       : isGlue(Entry)                 ? Glue
                                       : Operations)
          .push_back(Entry);
  return !Operations.empty() ? Operations : !Glue.empty() ? Glue : Types;
}

KeyEntry generalized(const KeyEntry &Entry) {
  // LLVM lowers each of these in the same code as its twin.
  static constexpr std::pair<StringRef, StringRef> Twins[] = {
      {"xor", "and"},       {"or", "and"},          {"fptoui", "fptosi"},
      {"uitofp", "sitofp"}, {"llrint", "lrint"},    {"llround", "lround"},
      {"minnum", "maxnum"}, {"minimum", "maximum"}, {"minimumnum", "maximumnum"}};
  llvm::SmallVector<StringRef> Words;
  architectureOfName(Entry.Name).intrinsicStem(Entry.Name).split(Words, '.');
  for (StringRef &Word : Words)
    for (auto [From, To] : Twins)
      Word = Word == From ? To : Word;
  KeyEntry General(Entry.Is, llvm::join(Words, "."));
  for (const std::string &Type : Entry.Types)
    General.Types.push_back(typeClass(Type).str());
  return General;
}

bool keyCovers(ArrayRef<KeyEntry> Whole, ArrayRef<KeyEntry> Reduced) {
  Entries Has;
  for (const KeyEntry &Entry : Whole)
    Has.insert(generalized(Entry));
  return llvm::all_of(mainEntries(Reduced),
                      [&](const KeyEntry &Entry) { return Has.contains(generalized(Entry)); });
}

} // namespace lanefuzz
