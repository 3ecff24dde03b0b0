// The part of LLVM's C API that the worker uses, bound at run time.
#pragma once

#include "harness/toolchain/EntryPoints.h"

#include "llvm-c/Analysis.h"
#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"
#include "llvm-c/Support.h"
#include "llvm-c/TargetMachine.h"

namespace lanefuzz {

struct Library {
  /// Ends the process with a message if the file is no libLLVM.
  explicit Library(const char *Path);

  /// Makes the library report crashes as llc does.
  void installCrashHandlers() const;
  void initializeTargets() const;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator
#define DECLARE(Name) decltype(&LLVM##Name) Name = nullptr;
  LANEFUZZ_C_API(DECLARE)
#undef DECLARE
  void *Handle = nullptr;
};

} // namespace lanefuzz
