// How C with clang's vector extensions spells the types and constants of LLVM IR.
#pragma once

#include "harness/support/Error.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Constants.h"

#include <map>

namespace lanefuzz {

/// Integers are unsigned, as arithmetic in IR wraps, unless they are asked for as Signed.
class CSpelling {
public:
  /// The name of a type: "unsigned short", or "v8i32" with a typedef.
  std::string type(llvm::Type *Ty, bool Signed = false);
  /// An expression with exactly the constant's type. Poison is written as zero.
  std::string constant(const llvm::Constant &C);

  /// The typedefs of the vector types that were named.
  std::string typedefs() const;

  /// Records that C has no spelling for something, and returns a stand-in.
  std::string giveUp() {
    GaveUp = true;
    return "?";
  }
  bool gaveUp() const { return GaveUp; }

  /// Every vector is written this many times as long, with its constants repeated.
  unsigned Copies = 1;
  /// Vector types that are loaded or stored at less than their natural alignment.
  llvm::SmallPtrSet<llvm::Type *, 4> Unaligned;

private:
  std::string scalarType(llvm::Type *Ty, bool Signed);
  /// A number that converts to the constant's type without loss.
  std::string literal(const llvm::Constant &C);

  /// The typedef of each name, in the order of first use.
  llvm::MapVector<std::string, std::string, std::map<std::string, unsigned>> Typedefs;
  bool GaveUp = false;
};

} // namespace lanefuzz
