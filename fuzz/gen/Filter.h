// Which programs `--profile ordinary` and `--exclude` let through.
#pragma once

#include "harness/ir/Ordinary.h"
#include "harness/model/Target.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

/// Whether Tgt is a real CPU with no feature added or removed, on a widely used triple, and without
/// the machine verifier.
bool isOrdinary(const Target &Tgt);

class Exclusions {
public:
  /// A name is a type ("bfloat", "i128"), an opcode ("udiv"), an intrinsic or the start of several
  /// ("llvm.frexp", "masked", "vector.reduce"), or "strictfp". Family names are left to Catalog.
  static Expected<Exclusions> parse(ArrayRef<std::string> Names);

  /// Whether T's element type is excluded.
  bool has(const llvm::Type *T) const;
  bool occurIn(const llvm::Module &M) const;

private:
  /// Type IDs, each with its width in bits.
  std::vector<std::pair<unsigned, unsigned>> Types;
  std::vector<unsigned> Opcodes;
  /// Each starts with "llvm." and ends with a dot.
  std::vector<std::string> IntrinsicPrefixes;
  bool StrictFP = false;
};

} // namespace lanefuzz
