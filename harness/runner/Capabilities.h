// What a compiler under test knows, from its own answers.
#pragma once

#include "harness/model/Target.h"
#include "harness/toolchain/Toolchain.h"

#include "llvm/ADT/StringSet.h"

namespace lanefuzz {

struct Capabilities {
  unsigned Major = 0;
  llvm::StringSet<> CPUs;
  /// Without a sign.
  llvm::StringSet<> Features;
  /// Of the generic and the target's intrinsics of the LLVM that we link, those that this one has
  /// too, by base name: "llvm.masked.load", "llvm.x86.avx512.vpdpbusd.512".
  llvm::StringSet<> Intrinsics;

  /// Asks TC about the architecture of Triple.
  static Expected<Capabilities> query(const Toolchain &TC, StringRef Triple = DefaultTriple);

  /// Names the CPU or feature of Tgt that is not known.
  Error check(const Target &Tgt) const;
};

} // namespace lanefuzz
