// Whole files and scratch folders. Every error names the path.
#pragma once

#include "harness/support/Error.h"
#include "harness/support/Stop.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// The bytes of a file, or of standard input for "-". Refuses more than Limit bytes.
Expected<std::string> readFile(const Twine &Path, uint64_t Limit = 1U << 30,
                               const StopFlag *Stop = nullptr);

/// Gives Take each block of a file, or of standard input for "-", and then an empty one.
Error readBlocks(const Twine &Path, llvm::function_ref<Error(StringRef)> Take,
                 const StopFlag *Stop = nullptr);

/// Fails if Output is one of Inputs under any name, such as a link or a redirected "-".
Error checkNotAnInput(const Twine &Output, ArrayRef<std::string> Inputs);

/// Writes by rename, so a reader sees the old contents or the new and never a part.
Error writeFile(const Twine &Path, StringRef Contents);

/// Makes the folder and its parents, and checks that it can be written to.
Error makeFolder(const Twine &Path);

/// The paths of a folder's entries, sorted. Empty if there is no such folder.
std::vector<std::string> listFolder(const Twine &Path);

std::string joinPath(const Twine &Folder, const Twine &Name);

/// A private temporary folder, removed with all it holds.
class ScratchFolder {
public:
  /// In Parent, or else in the folder for temporary files.
  static Expected<ScratchFolder> create(StringRef Parent = {});
  ScratchFolder(ScratchFolder &&Other) noexcept : Root(std::exchange(Other.Root, {})) {}
  ScratchFolder &operator=(ScratchFolder &&) = delete;
  ~ScratchFolder();

  const std::string &path() const { return Root; }
  std::string path(const Twine &Name) const { return joinPath(Root, Name); }

private:
  explicit ScratchFolder(std::string Root) : Root(std::move(Root)) {}
  std::string Root;
};

} // namespace lanefuzz
