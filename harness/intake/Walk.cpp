#include "harness/intake/Walk.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace fs = llvm::sys::fs;

static bool isProgram(const std::string &Path) {
  static constexpr StringRef Endings[] = {".ll", ".bc",  ".mir", ".mlir", ".c",
                                          ".cc", ".cpp", ".cxx", ".rs"};
  return llvm::is_contained(Endings, llvm::sys::path::extension(Path)) && fs::is_regular_file(Path);
}

Expected<std::vector<std::string>> findPrograms(ArrayRef<std::string> Paths) {
  std::vector<std::string> Files;
  for (const std::string &Path : Paths) {
    if (Path == "-" || !fs::is_directory(Path)) {
      Files.push_back(Path);
      continue;
    }
    std::vector<std::string> Below;
    std::error_code Code;
    for (fs::recursive_directory_iterator It(Path, Code, /*follow_symlinks=*/false), End;
         It != End && !Code; It.increment(Code))
      if (isProgram(It->path()))
        Below.push_back(It->path());
    if (Code)
      return makeError("cannot read the folder " + Path + ": " + Code.message());
    if (Below.empty())
      return makeError(Path + " is a folder with no file of IR, MIR, MLIR, C, C++ or Rust");
    llvm::sort(Below);
    llvm::append_range(Files, Below);
  }
  return Files;
}

} // namespace lanefuzz
