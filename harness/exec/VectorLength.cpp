#include "harness/exec/VectorLength.h"

#include "harness/arch/Architecture.h"
#include "harness/arch/Emulation.h"
#include "harness/ir/FixedLength.h"

#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

static std::string vscaleAttribute(size_t Position) {
  return "lanefuzz-vscale-" + std::to_string(Position);
}

static unsigned shortestLength(const llvm::Module &M, const Target &Tgt, const Emulation &Tables) {
  unsigned Bits = Tables.Lengths.front();
  for (const llvm::Function &F : M)
    if (auto Allowed = F.isDeclaration() ? std::nullopt : Tables.LengthsFor(Tgt, &F))
      Bits = std::max(Bits, Allowed->Least);
  return Bits;
}

Expected<std::unique_ptr<llvm::Module>> atVectorLength(const llvm::Module &M, const Target &Tgt,
                                                       unsigned Bits) {
  const Architecture &Arch = architectureOf(Tgt, &M);
  if (!Arch.bitsPerVScale() || !dependsOnVScale(M))
    return nullptr;
  unsigned VScale = std::max(
      (Bits ? Bits : shortestLength(M, Tgt, *Arch.emulation())) / Arch.bitsPerVScale(), 1U);
  std::unique_ptr<llvm::Module> Copy = llvm::CloneModule(M);
  for (llvm::Function &F : *Copy)
    for (auto [Position, Ty] : llvm::enumerate(F.getFunctionType()->subtypes()))
      if (Ty->isScalableTy() && !F.isDeclaration())
        F.addFnAttr(vscaleAttribute(Position), std::to_string(VScale));
  if (Error Why = fixVectorLength(*Copy, VScale))
    return makeError("the interpreter does not model " + llvm::toString(std::move(Why)));
  return Copy;
}

unsigned vscaleOf(const llvm::Function &F, unsigned Position) {
  return F.getFnAttributeAsParsedInteger(vscaleAttribute(Position));
}

} // namespace lanefuzz
