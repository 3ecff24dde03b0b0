#include "harness/ir/Key.h"

#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <set>

namespace lanefuzz {
using Entries = std::set<std::string>;

/// " i8" for a vector or scalar of i8; empty for what is no number.
static std::string elementName(const llvm::Type *Type) {
  Type = Type->getScalarType();
  std::string Name;
  if (Type->isIntegerTy() || Type->isFloatingPointTy())
    llvm::raw_string_ostream(Name) << ' ' << *Type;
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

/// As IR spells it. Only the printer knows that.
static std::string conventionName(const llvm::Function &F) {
  std::unique_ptr<llvm::Function> Bare(llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(F.getContext()), false), F.ExternalLinkage));
  Bare->setCallingConv(F.getCallingConv());
  std::string Text;
  llvm::raw_string_ostream(Text) << *Bare;
  return StringRef(Text).split("declare ").second.split(' ').first.str();
}

/// What asks for other code whatever the instructions are.
static void addSettings(Entries &Key, const llvm::Function &F) {
  if (F.getCallingConv() != llvm::CallingConv::C)
    Key.insert(conventionName(F));
  for (StringRef Attribute : {"zero-call-used-regs", "stackrealign", "probe-stack"})
    if (F.hasFnAttribute(Attribute))
      Key.insert(Attribute.str());
}

std::vector<std::string> findingKey(const llvm::Module &M, const Target &Tgt) {
  Entries Key;
  for (const llvm::Function &F : M)
    addSettings(Key, F);
  for (const llvm::Function &F : M)
    for (const llvm::Instruction &I : llvm::instructions(F)) {
      std::string Result = elementName(I.getType());
      std::string Source = I.getNumOperands() ? elementName(I.getOperand(0)->getType()) : "";
      if (std::string Name = operationName(I); Name.empty()) {
        if (std::string Moved = Result.empty() ? Source : Result; !Moved.empty())
          Key.insert("type" + Moved);
      } else if (llvm::isa<llvm::CastInst>(I)) {
        Key.insert(Name + Source + Result);
      } else {
        Key.insert(Name + (Result.empty() || llvm::isa<llvm::CmpInst>(I) ? Source : Result));
      }
    }
  Target Flags = Tgt;
  Flags.Features.clear();
  for (const std::string &Flag : Flags.args())
    Key.insert(Flag);
  for (const std::string &Feature : Tgt.Features)
    Key.insert("-mattr=" + Feature);
  Key.erase(std::string("-mtriple=") + DefaultTriple);
  return {Key.begin(), Key.end()};
}

std::vector<std::string> findingKey(const Case &C) {
  llvm::LLVMContext Context;
  auto M = llvm::expectedToOptional(parseIR(C, Context));
  return M ? findingKey(**M, C.Tgt) : std::vector<std::string>();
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
static bool isGlue(StringRef Entry) {
  auto [Operation, Types] = Entry.split(' ');
  // Nobody makes a mask from a float in passing, and few targets have a register for a bfloat.
  auto Has = [Types](StringRef Type) { return llvm::is_contained(llvm::split(Types, ' '), Type); };
  if (Operation == "bitcast" &&
      (Has("bfloat") || (Has("i1") && (Has("half") || Has("float") || Has("double")))))
    return false;
  static constexpr StringRef Glue[] = {"bitcast",        "zext",        "sext",   "trunc",
                                       "icmp",           "fcmp",        "freeze", "insertelement",
                                       "extractelement", "extractvalue"};
  return llvm::is_contained(Glue, Operation);
}

/// The form of a key's entry that programs with one bug share.
static std::string generalised(StringRef Entry) {
  auto [Name, Types] = Entry.split(' ');
  Name = architectureOfName(Name).intrinsicStem(Name);
  if (Name == "or" || Name == "xor")
    Name = "and";
  // Strict operations on a type without instructions, and strict compares, share their lowering.
  if (Name.starts_with("llvm.experimental.constrained.") && (Types == "bfloat" || Types == "i1"))
    Name = "llvm.experimental.constrained";
  std::string General = Name.str();
  for (StringRef Type : llvm::split(Types, ' '))
    General += (" " + typeClass(Type)).str();
  return General;
}

namespace {
/// A key's entries, from the most telling to the least.
struct Layers {
  Entries Operations, Glue, Types;

  explicit Layers(ArrayRef<std::string> Key,
                  llvm::function_ref<std::string(StringRef)> Form = generalised) {
    for (StringRef Entry : Key)
      if (StringRef Name = Entry.split(' ').first; !Name.starts_with("-"))
        (Name == "type" ? Types : isGlue(Entry) ? Glue : Operations).insert(Form(Entry));
  }

  const Entries &essence() const {
    return !Operations.empty() ? Operations : !Glue.empty() ? Glue : Types;
  }
  bool has(const std::string &Entry) const {
    return Operations.contains(Entry) || Glue.contains(Entry) || Types.contains(Entry);
  }
};
} // namespace

std::string describeKey(ArrayRef<std::string> Key, StringRef Said) {
  Layers Described(Key, [](StringRef Entry) {
    auto [Name, Types] = Entry.split(' ');
    auto [First, Second] = Types.split(' ');
    Name.consume_front("llvm.");
    Name.consume_front("experimental.");
    if (Name == "type" || Types.empty())
      return (Name == "type" ? Types : Name).str();
    return (Name + " of " + First + (Second.empty() ? "" : " to ") + Second).str();
  });
  Entries News = Described.essence();
  std::erase_if(News, [&](StringRef Entry) { return Said.contains(Entry.split(' ').first); });
  return News.size() > 3 ? "" : llvm::join(News, ", ");
}

/// A calling convention counts as an intrinsic does.
static Entries intrinsicsOf(const Finding &F) {
  Entries Intrinsics = Layers(F.Key).Operations;
  std::erase_if(Intrinsics, [](StringRef Entry) {
    return !Entry.starts_with("llvm.") && !Entry.rtrim().ends_with("cc");
  });
  return Intrinsics;
}

/// With more intrinsics than this, a finding would link those that have nothing in common.
static constexpr size_t MaxLinkingIntrinsics = 2;

static std::string goodReleases(const Finding &F) {
  std::string Good;
  for (const ReleaseResult &On : F.Releases)
    if (On.Result == Verdict::Ok)
      Good += " " + On.Version;
  return Good;
}

std::vector<std::string> variantGroups(const Finding &F) {
  std::vector<std::string> Groups;
  if (F.Key.empty())
    return Groups;
  if (!F.Sig.Broad) {
    Layers Names(F.Key, [](StringRef Entry) { return Entry.split(' ').first.str(); });
    Groups.push_back(canonicalWording(F.Sig.Kind) + "\n" + llvm::join(Names.essence(), " "));
    if (F.Result == Verdict::Crash && !F.Sig.Text.empty())
      Groups.push_back(F.Sig.id());
  }
  // A lowering that leaves a broken DAG behind fails in whatever comes next, and a wrong value
  // can go on to be a wrong address.
  Entries Intrinsics = intrinsicsOf(F);
  if (F.Sig.isDivergence(F.Result) || Intrinsics.size() > MaxLinkingIntrinsics ||
      F.Releases.size() < 2)
    return Groups;
  std::string Good = (F.Result == Verdict::WrongCode ? " wrong" : "") + goodReleases(F);
  // With plain instructions alone, the place says more of the cause than they do.
  if (Intrinsics.empty() && F.Result == Verdict::Crash && F.Sig.Broad && !F.Sig.Site.empty())
    Groups.push_back(canonicalWording(F.Sig.Kind) + "\n" + F.Sig.Site + Good);
  for (const std::string &Intrinsic : Intrinsics)
    Groups.push_back(Intrinsic + Good);
  return Groups;
}

std::vector<std::string> groupsToFollow(const Finding &F) {
  std::vector<std::string> Groups;
  Entries Intrinsics = intrinsicsOf(F);
  std::string Good = goodReleases(F);
  if (F.Result != Verdict::WrongCode && Intrinsics.size() > MaxLinkingIntrinsics && !Good.empty())
    for (const std::string &Intrinsic : Intrinsics)
      Groups.push_back(Intrinsic + Good);
  return Groups;
}

bool keyCovers(ArrayRef<std::string> Whole, ArrayRef<std::string> Reduced) {
  Layers Has(Whole), Needs(Reduced);
  return llvm::all_of(Needs.essence(), [&](const std::string &Entry) { return Has.has(Entry); });
}

/// Without types, which a wrong value depends on far more than a failure to compile does.
static std::string nameAlone(StringRef Entry) {
  return Entry.starts_with("type ") ? generalised(Entry)
                                    : StringRef(generalised(Entry)).split(' ').first.str();
}

static size_t sharedEntries(const Entries &First, const Entries &Second) {
  return llvm::count_if(First, [&](const std::string &Entry) { return Second.contains(Entry); });
}

bool keysOverlap(ArrayRef<std::string> A, ArrayRef<std::string> B) {
  return A.empty() || B.empty() || sharedEntries(Layers(A).essence(), Layers(B).essence()) > 0;
}

static bool failsWhereOtherPasses(const Finding &F, const Finding &Other) {
  return llvm::any_of(F.Releases, [&](const ReleaseResult &Bad) {
    return Bad.Same && llvm::any_of(Other.Releases, [&](const ReleaseResult &Good) {
             return Good.Version == Bad.Version && Good.Result == Verdict::Ok;
           });
  });
}

/// Both came or went with the same release, and no release has only one of them.
static bool shareTheirRange(const Finding &A, const Finding &B) {
  auto HasGoodRelease = [](const Finding &F) {
    return llvm::any_of(F.Releases, [](const ReleaseResult &R) { return R.Result == Verdict::Ok; });
  };
  return HasGoodRelease(A) && HasGoodRelease(B) && !failsWhereOtherPasses(A, B) &&
         !failsWhereOtherPasses(B, A);
}

bool sameBug(const Finding &A, const Finding &B) {
  if (A.Sig != B.Sig)
    return false;
  if (!A.Sig.Broad && !B.Sig.Broad)
    return A.Sig.isDivergence(A.Result) || keysOverlap(A.Key, B.Key) ||
           !(failsWhereOtherPasses(A, B) || failsWhereOtherPasses(B, A));
  // On one build, the place of a fault says more than the IR can, unless all else is the same.
  if (A.LLVM == B.LLVM && !A.Sig.sameKind(B.Sig))
    return !A.Key.empty() && Layers(A.Key).essence() == Layers(B.Key).essence() &&
           shareTheirRange(A, B);
  if (A.Key.empty() || B.Key.empty())
    return true;
  if (A.Result == Verdict::BadMachineCode && !A.Sig.Operation.empty() &&
      A.Sig.Operation == B.Sig.Operation)
    return true;
  auto *Form = A.Result == Verdict::WrongCode ? generalised : nameAlone;
  Layers OfA(A.Key, Form), OfB(B.Key, Form);
  // Where both died at one address, anything in common is enough: an operation, or the callers and
  // the releases.
  if (!A.Sig.Frame.empty() && A.Sig.Frame == B.Sig.Frame &&
      (sharedEntries(OfA.Operations, OfB.Operations) + sharedEntries(OfA.Glue, OfB.Glue) > 0 ||
       (A.Sig.Site == B.Sig.Site && shareTheirRange(A, B))))
    return true;
  const Entries &First = OfA.essence(), &Second = OfB.essence();
  size_t Shared = sharedEntries(First, Second);
  return 2 * Shared >= First.size() + Second.size() - Shared || (Shared && shareTheirRange(A, B));
}

} // namespace lanefuzz
