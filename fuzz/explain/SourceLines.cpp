#include "fuzz/explain/SourceLines.h"

#include "harness/symbols/FunctionMap.h"

#include "llvm/DebugInfo/Symbolize/Symbolize.h"

namespace lanefuzz {

using llvm::symbolize::LLVMSymbolizer;

SourceLines::SourceLines(std::string Library) : Library(std::move(Library)) {
  LLVMSymbolizer::Options Options;
  Options.Demangle = Options.UseSymbolTable = false;
  Symbolizer = std::make_unique<LLVMSymbolizer>(Options);
}

SourceLines::~SourceLines() = default;

std::optional<CodeLocation> SourceLines::at(uint64_t Address) const {
  llvm::DIInliningInfo Frames =
      llvm::expectedToOptional(Symbolizer->symbolizeInlinedCode(Library, {Address}))
          .value_or(llvm::DIInliningInfo());
  for (uint32_t I = 0, Count = Frames.getNumberOfFrames(); I < Count; ++I) {
    const llvm::DILineInfo &Frame = Frames.getFrame(I);
    if (Frame.Line != 0 && (StringRef(Frame.FileName).ends_with(".cpp") || I + 1 == Count))
      return CodeLocation{LibraryFunction{.Symbol = Frame.FunctionName}.name(),
                          llvm::sys::path::filename(Frame.FileName).str(), Frame.Line};
  }
  return std::nullopt;
}

} // namespace lanefuzz
