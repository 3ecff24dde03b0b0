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
         !(Name.starts_with("llvm.experimental.") || Name.contains(".fix."));
}

bool isOrdinaryIR(const llvm::Module &M) {
  return llvm::all_of(M, [](const llvm::Function &F) {
    return isOrdinary(F) && isOrdinary(F.getFunctionType()) &&
           llvm::all_of(llvm::instructions(F), [](const llvm::Instruction &I) {
             return isOrdinary(I.getType()) && llvm::all_of(I.operands(), [](const llvm::Value *V) {
                      return isOrdinary(V->getType());
                    });
           });
  });
}

} // namespace lanefuzz
