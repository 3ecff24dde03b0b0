// Files and lines of a library that was built with debug information.
#pragma once

#include "harness/model/FullExplanation.h"

namespace llvm::symbolize {
class LLVMSymbolizer;
} // namespace llvm::symbolize

namespace lanefuzz {

class SourceLines {
public:
  /// A separate file of debug information is found by its link or build id, as a debugger would.
  explicit SourceLines(std::string Library);
  ~SourceLines();

  /// The innermost place in a .cpp file that the code at Address comes from. Its function may have
  /// been inlined, and code from headers is attributed to its caller. None without debug
  /// information.
  std::optional<CodeLocation> at(uint64_t Address) const;

private:
  std::string Library;
  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> Symbolizer;
};

} // namespace lanefuzz
