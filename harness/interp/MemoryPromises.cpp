// What functions, calls and arguments promise about memory: memory(...), readonly, noalias and the
// like. The backend may delete or reorder accesses on the strength of any of them.
#include "harness/interp/Machine.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz::interp {

using llvm::Attribute;
using llvm::ModRefInfo;

/// Blocks from FirstOwn on belong to the callee, which may always access them.
void Machine::restrictMemory(llvm::MemoryEffects Effects, Operands Args, uint32_t FirstOwn) {
  if (Effects == llvm::MemoryEffects::unknown())
    return;
  ModRefInfo Other = Effects.getModRef(llvm::IRMemLocation::Other);
  ModRefInfo ThroughArguments = Effects.getModRef(llvm::IRMemLocation::ArgMem) | Other;
  const MemoryRights &Old = Mem.Rights;
  MemoryRights New{isRefSet(Other) ? Old.FirstReadable : FirstOwn,
                   isModSet(Other) ? Old.FirstWritable : FirstOwn};
  New.MayPrint =
      Old.MayPrint && isModSet(Other | Effects.getModRef(llvm::IRMemLocation::InaccessibleMem));
  auto Allow = [&](uint32_t ID, ModRefInfo Now) {
    charge(1 + (New.Arguments.size() + Old.Arguments.size()) / 16);
    ModRefInfo Both = Mem.rightsOver(ID, Old) & Now;
    if (!llvm::is_contained(llvm::make_first_range(New.Arguments), ID))
      New.Arguments.emplace_back(ID, Both);
  };
  for (LanesRef Arg : Args)
    for (const Lane &Each : Arg)
      if (Each.Block)
        Allow(Each.Block, ThroughArguments);
  if (!isNoModRef(Other))
    for (auto [ID, Allowed] : Old.Arguments)
      Allow(ID, Other);
  constexpr size_t MaxPointees = 256;
  if (New.Arguments.size() > MaxPointees)
    notModelled("memory attributes over so many objects");
  Mem.Rights = std::move(New);
}

static ModRefInfo rightsGivenBy(llvm::AttributeSet Attributes) {
  return Attributes.hasAttribute(Attribute::ReadNone)    ? ModRefInfo::NoModRef
         : Attributes.hasAttribute(Attribute::ReadOnly)  ? ModRefInfo::Ref
         : Attributes.hasAttribute(Attribute::WriteOnly) ? ModRefInfo::Mod
                                                         : ModRefInfo::ModRef;
}

/// Called in the caller, whose own limits on a pointer pass to the callee.
llvm::SmallVector<ModRefInfo> Machine::argumentRights(const llvm::Function &F,
                                                      const llvm::CallBase *Site, Operands Args) {
  llvm::SmallVector<ModRefInfo> Rights;
  for (const llvm::Argument &Parameter : F.args()) {
    unsigned Number = Parameter.getArgNo();
    if (!Parameter.getType()->isPointerTy() || Parameter.hasByValAttr())
      continue;
    ModRefInfo Allowed = rightsGivenBy(F.getAttributes().getParamAttrs(Number));
    if (Site)
      Allowed &= rightsGivenBy(Site->getAttributes().getParamAttrs(Number));
    if (Site && !Top->ArgumentRights.empty())
      if (const auto *Base = baseArgument(Site->getArgOperand(Number), Args[Number][0].Block))
        Allowed &= Top->ArgumentRights[Base->getArgNo()];
    if (Allowed != ModRefInfo::ModRef) {
      Rights.resize(F.arg_size(), ModRefInfo::ModRef);
      Rights[Number] = Allowed;
    }
  }
  return Rights;
}

/// The argument of the running function that a pointer into Block is based on, if only one can be.
const llvm::Argument *Machine::baseArgument(const llvm::Value *Pointer, uint32_t Block) {
  const llvm::Argument *Base = nullptr;
  for (const llvm::Argument *Candidate : Cache.Aliasing.baseArguments(Pointer))
    if (value(Candidate)[0].Block == Block && std::exchange(Base, Candidate))
      return nullptr;
  return Base;
}

/// The operand through which an instruction stores or loads. Null if it has none.
static const llvm::Value *pointerOperand(const llvm::Instruction &I, bool IsStore) {
  if (const llvm::Value *Pointer = llvm::getLoadStorePointerOperand(&I))
    return Pointer;
  // The destination comes before the source in memcpy and its kin.
  const llvm::Value *Found = nullptr;
  const auto *Site = llvm::dyn_cast<llvm::CallBase>(&I);
  for (const llvm::Use &Operand : Site ? Site->args() : I.operands())
    if (Operand->getType()->isPtrOrPtrVectorTy() && (!Found || (Site && !IsStore)))
      Found = Operand;
  return Found;
}

void Machine::noteAccess(const BlockAccess &Seen) {
  const llvm::Value *Pointer = pointerOperand(*Current, Seen.IsStore);
  const llvm::Argument *Base = Pointer ? baseArgument(Pointer, Seen.Block) : nullptr;
  if (Base && !Top->ArgumentRights.empty())
    requireRight(Top->ArgumentRights[Base->getArgNo()], Seen.IsStore, "an argument's attribute");
  if (Top->Facts.HasAliasPromises)
    Top->Accesses.add(Seen, Base, Current->getAAMetadata());
}

void Machine::declareScopes(const llvm::MDNode &Scopes) {
  Top->Accesses.check(Cache.Aliasing, [this](uint64_t Steps) { charge(Steps); });
  Top->Accesses.forgetScopes(Scopes);
}

void Machine::finishAccesses() {
  Top->Accesses.check(Cache.Aliasing, [this](uint64_t Steps) { charge(Steps); });
  for (const BlockAccess &Stored : Top->Accesses.storesThrough(Attribute::DeadOnReturn))
    Mem.poison(Stored);
}

} // namespace lanefuzz::interp
