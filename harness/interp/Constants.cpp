// Constants, and globals with their initial contents.
#include "harness/interp/Machine.h"

#include "llvm/IR/Constants.h"
#include "llvm/Support/SaveAndRestore.h"

namespace lanefuzz::interp {

using llvm::dyn_cast;
using llvm::isa;

static Lane elementOf(const llvm::ConstantDataSequential &Data, size_t I) {
  return Lane::of(Data.getElementType()->isIntegerTy()
                      ? Data.getElementAsAPInt(I)
                      : Data.getElementAsAPFloat(I).bitcastToAPInt());
}

Lanes Machine::constant(const llvm::Constant &C) {
  llvm::Type *Ty = C.getType();
  if (const auto *Integer = dyn_cast<llvm::ConstantInt>(&C))
    return filled(Ty, [&](unsigned) { return Lane::of(Integer->getValue()); });
  if (const auto *Float = dyn_cast<llvm::ConstantFP>(&C))
    return filled(Ty, [&](unsigned) { return Lane::of(Float->getValue().bitcastToAPInt()); });
  if (const auto *Data = dyn_cast<llvm::ConstantDataSequential>(&C))
    return generate(laneCount(Ty), [&](size_t I) { return elementOf(*Data, I); });
  if (isa<llvm::PoisonValue>(C))
    return filled(Ty, Lane::poison);
  if (isa<llvm::UndefValue>(C))
    return filled(Ty, Lane::undef);
  if (C.isNullValue())
    return filled(Ty, [](unsigned Width) { return Lane::of(Width, 0); });
  if (const auto *Global = dyn_cast<llvm::GlobalValue>(&C))
    return {global(*Global)};
  if (isa<llvm::ConstantExpr>(C)) {
    llvm::SmallVector<LanesRef, 4> Args;
    for (const llvm::Value *Operand : C.operand_values())
      Args.push_back(value(Operand));
    return evaluate(llvm::cast<llvm::Operator>(C), Args);
  }
  if (!isa<llvm::ConstantAggregate>(C))
    notModelled("this kind of constant");
  Lanes Result;
  Result.reserve(laneCount(Ty));
  for (const llvm::Value *Member : C.operand_values())
    llvm::append_range(Result, value(Member));
  return Result;
}

/// Member by member, since a table may have more lanes than any value. The block starts as zeros.
void Machine::initialize(const Lane &Pointer, const llvm::Constant &C) {
  llvm::Type *Ty = C.getType();
  if (Ty->isAggregateType() && C.isNullValue())
    return;
  llvm::SaveAndRestore Nesting(Depth);
  nest();
  if (!Ty->isAggregateType()) {
    LanesRef Value = value(&C);
    charge(Layout.getTypeStoreSize(Ty) / 8 + 1);
    return Mem.store(Pointer, Ty, Value);
  }
  llvm::Type *Byte = llvm::Type::getInt8Ty(C.getContext());
  if (isa<llvm::UndefValue>(C)) {
    uint64_t Size = Layout.getTypeStoreSize(Ty);
    charge(Size / 8 + 1);
    return Mem.fill(Pointer, isa<llvm::PoisonValue>(C) ? Lane::poison(8) : Lane::undef(8), Size,
                    Byte);
  }
  auto *Struct = dyn_cast<llvm::StructType>(Ty);
  const auto *Data = dyn_cast<llvm::ConstantDataArray>(&C);
  for (uint64_t I = 0; I < (Struct ? Struct->getNumElements() : Ty->getArrayNumElements()); ++I) {
    charge(1);
    Lane At = advanced(Pointer, Struct ? Layout.getStructLayout(Struct)->getElementOffset(I)
                                       : Layout.getTypeAllocSize(Ty->getArrayElementType()) * I);
    if (Data)
      Mem.store(At, Data->getElementType(), elementOf(*Data, I));
    else
      initialize(At, *C.getAggregateElement(I));
  }
}

Lane Machine::global(const llvm::GlobalValue &G) {
  if (const auto *Alias = dyn_cast<llvm::GlobalAlias>(&G))
    return value(Alias->getAliasee())[0];
  if (G.hasExternalWeakLinkage() || G.hasAvailableExternallyLinkage() || G.isThreadLocal() ||
      G.isAbsoluteSymbolRef())
    notModelled("the linkage of @" + G.getName());
  if (isa<llvm::Function>(G))
    return Mem.allocate({.What = Block::Code, .Named = &G});
  const auto *Variable = dyn_cast<llvm::GlobalVariable>(&G);
  // A function's external variables are input. Those of main belong to the C library.
  bool IsExternal = !Variable || !Variable->hasInitializer();
  if (!Variable || Variable->isExternallyInitialized() || !G.getValueType()->isSized() ||
      (IsExternal && (Owner.Kind == EntryKind::Main || !G.hasName())))
    notModelled("the external @" + G.getName());
  laneWidth(G.getType());

  Block Fresh{.What = Block::Global,
              .End = static_cast<int64_t>(sizeOfGlobal(*Variable)),
              .Align = Variable->getPointerAlignment(Layout).value(),
              .Named = &G,
              .Writable = !Variable->isConstant()};
  // An object file has no symbol through which a private variable could be set.
  if (IsExternal || (Input.VaryGlobals && Fresh.Writable && G.hasName() && !G.hasPrivateLinkage() &&
                     !Variable->getInitializer()->needsRelocation())) {
    Fresh.Input = objectOfGlobal(G.getName());
    return Mem.allocate(std::move(Fresh));
  }
  const llvm::Constant &Initializer = *Variable->getInitializer();
  const auto *Data = dyn_cast<llvm::ConstantDataArray>(&Initializer);
  Fresh.Contents = Data ? Data->getRawDataValues() : "";
  Lane Address = Mem.allocate(std::move(Fresh));
  if (Data)
    return Address;

  Constants[&G] = {Address}; // Its contents may point at it.
  // These stores are not the running function's.
  llvm::SaveAndRestore Rights(Mem.Rights, {});
  llvm::SaveAndRestore Observing(Mem.Observed, false);
  llvm::SaveAndRestore<std::vector<Access> *> Recording(Mem.Recorded, nullptr);
  llvm::SaveAndRestore Writable(Mem.block(Address.Block).Writable, true);
  initialize(Address, Initializer);
  Mem.finishInitializing(Address.Block);
  return Address;
}

uint64_t sizeOfGlobal(const llvm::GlobalVariable &Variable) {
  constexpr uint64_t UnboundedArraySize = 16 << 10;
  uint64_t Size = Variable.getDataLayout().getTypeAllocSize(Variable.getValueType());
  return Size == 0 && Variable.isDeclaration() ? UnboundedArraySize : Size;
}

} // namespace lanefuzz::interp
