#include "harness/ir/Ordinary.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

static bool isOrdinary(const llvm::Type *Type) {
  if (const auto *Vector = llvm::dyn_cast<llvm::VectorType>(Type)) {
    llvm::ElementCount Lanes = Vector->getElementCount();
    unsigned Bits = Vector->getScalarSizeInBits();
    return Lanes.isVector() && llvm::isPowerOf2_32(Lanes.getKnownMinValue()) && Bits <= 64 &&
           (Bits == 0 || Bits == 1 || Bits >= 8) && isOrdinary(Vector->getElementType());
  }
  // The integers of 2 and 4 bits are those that short masks are cast to.
  if (Type->isIntegerTy())
    return llvm::isPowerOf2_32(Type->getIntegerBitWidth()) && Type->getIntegerBitWidth() <= 128;
  return llvm::all_of(Type->subtypes(), [](const llvm::Type *Part) { return isOrdinary(Part); });
}

static bool isOrdinary(const llvm::Function &F) {
  llvm::StringRef Name = F.getName();
  if (!F.isIntrinsic())
    return llvm::is_contained({llvm::CallingConv::C, llvm::CallingConv::Fast}, F.getCallingConv());
  return Name.starts_with("llvm.experimental.constrained.") ||
         !(Name.starts_with("llvm.experimental.") || Name.contains(".fix.") ||
           Name.contains("shl.sat.") || Name.starts_with("llvm.vp."));
}

/// Two kinds of type are ordinary only where they are loaded, stored or rearranged: the vector of
/// an interleaved access with three or five fields, and the wide integer that memcmp is expanded
/// to.
static bool isOrdinaryIn(const llvm::Instruction &I, llvm::Type *Type) {
  using namespace llvm;
  if (auto *Vector = dyn_cast<FixedVectorType>(Type);
      Vector && Vector->getNumElements() % 2 == 0 && isa<LoadInst, StoreInst, ShuffleVectorInst>(I))
    return isOrdinary(FixedVectorType::get(Vector->getElementType(), 2));
  bool FillsRegister = Type->isIntegerTy(256) || Type->isIntegerTy(512);
  return (FillsRegister && isa<LoadInst, BitCastInst, CmpInst>(I)) || isOrdinary(Type);
}

bool isOrdinaryIR(const llvm::Module &M) {
  return llvm::all_of(M, [](const llvm::Function &F) {
    return isOrdinary(F) && isOrdinary(F.getFunctionType()) &&
           llvm::all_of(llvm::instructions(F), [](const llvm::Instruction &I) {
             return isOrdinaryIn(I, I.getType()) &&
                    llvm::all_of(I.operands(), [&](const llvm::Value *V) {
                      return isOrdinaryIn(I, V->getType());
                    });
           });
  });
}

} // namespace lanefuzz
