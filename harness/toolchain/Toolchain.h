// The compilers under test, and how --llvm names them.
#pragma once

#include "harness/support/Error.h"

#include <string>
#include <vector>

namespace lanefuzz {

struct Toolchain {
  /// Such as "22.1.8". Two builds can share a version: compare Build, and show name().
  std::string Version;
  unsigned Major = 0;
  /// An llc or a wrapper around one. Empty if there is only a library.
  std::string Llc;
  /// The libLLVM for the fast path. If it is empty, NoFastPath says why.
  std::string Library;
  std::string NoFastPath;
  bool Assertions = false;
  /// It was built with AddressSanitizer, LeakSanitizer or another sanitizer that has a runtime.
  bool Sanitized = false;
  /// Llc is a script, so the files that do the compiling are not known.
  bool Wrapper = false;
  /// What the user gave to --llvm, or "main". Empty for an installed release.
  std::string Label;
  /// Sixteen hex digits that are the same for every copy of this build: a hash of Files.
  std::string Build;
  /// The llc program or wrapper, and the LLVM libraries in use.
  std::vector<std::string> Files;
  /// The inodes, sizes and times that Files had when Build was computed.
  std::string Stamp;

  /// "22.1.8" for an installed release, and "22.1.8 (build-before)" for any other compiler.
  std::string name() const { return Label.empty() ? Version : Version + " (" + Label + ")"; }
  /// Whether this is a build of LLVM's main branch and not of a release branch.
  bool isSnapshot() const;
  /// The path of a program of this same LLVM ("llvm-reduce", "mlir-opt", "clang"), or empty.
  std::string tool(StringRef Name) const;
  /// What to give --llvm to get this toolchain again.
  const std::string &path() const { return Llc.empty() ? Library : Llc; }
};

/// Spec is a release number, "main", an install or build folder, an llc or wrapper, or a libLLVM.
/// Empty means the newest release.
Expected<Toolchain> findToolchain(StringRef Spec);

/// One toolchain for each version, oldest first: on PATH, in /usr/lib/llvm-*, and in the folders
/// right below cachePath("llvm").
std::vector<Toolchain> installedToolchains();

/// The toolchains for repeated --llvm flags, in which "all" stands for every installed one. Oldest
/// first, and builds of one version in the order given. No Specs means the newest release.
Expected<std::vector<Toolchain>> findToolchains(ArrayRef<std::string> Specs);

} // namespace lanefuzz
