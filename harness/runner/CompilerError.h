#pragma once

#include "harness/support/Error.h"

#include <string>

namespace lanefuzz {

/// The compiler under test is no longer the one that was identified, or no longer works at all.
/// Nothing that it does from then on says anything about LLVM, so the command must stop.
class CompilerError : public llvm::ErrorInfo<CompilerError> {
public:
  enum class Kind : uint8_t { Changed, Broken };

  CompilerError(Kind What, std::string Compiler, std::string Evidence)
      : What(What), Compiler(std::move(Compiler)), Evidence(std::move(Evidence)) {}

  void log(llvm::raw_ostream &OS) const override {
    OS << "the compiler " << Compiler
       << (What == Kind::Changed ? " changed while it was being tested: " : " does not work: ")
       << Evidence;
  }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): ErrorInfo requires it.
  static inline char ID = 0;
  Kind What;
  std::string Compiler, Evidence;
};

} // namespace lanefuzz
