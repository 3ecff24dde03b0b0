// Scalable vectors. The families and the mutator work on fixed vectors, and a finished program is
// then turned into a scalable one: <4 x i32> becomes <vscale x 4 x i32> wherever that is valid.
#pragma once

#include "fuzz/gen/Builder.h"
#include "harness/arch/Architecture.h"

namespace lanefuzz {

/// The largest vscale that programs are run with. An access needs this many times its least size.
inline constexpr unsigned MaxVScale = 16;

/// Moves vectors between their fixed type and the scalable one with the same least number of lanes,
/// as clang does for vectors whose length the user has stated.
class VectorBridge {
public:
  VectorBridge(llvm::IRBuilderBase &IR, const Architecture &Arch) : IR(IR), Arch(Arch) {}

  /// Anything but a fixed vector stays as it is.
  static Type *scalableType(Type *T);
  /// The further lanes hold 1, which is safe as a divisor and as an index.
  Value *toScalable(Value *V);
  Value *toFixed(Value *V);

private:
  Type *carrierOf(Value *Mask) const;

  llvm::IRBuilderBase &IR;
  const Architecture &Arch;
};

/// Makes every instruction of M scalable that the target can be asked to compile in that form. The
/// others get their operands through a VectorBridge. What is left unused is not removed.
void makeScalable(llvm::Module &M, const Architecture &Arch, const llvm::StringSet<> &Features,
                  const Capabilities &Known);

/// Undoes makeScalable(). Returns false, and changes nothing, if M is not a result of that.
bool makeFixed(llvm::Module &M, const Architecture &Arch);

} // namespace lanefuzz
