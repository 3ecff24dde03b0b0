#include "harness/support/Paths.h"

#include "harness/support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace lanefuzz {
namespace path = llvm::sys::path;

std::string installedPath(const Twine &Relative) {
  static const std::string Root = [] {
    std::string Program = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
    StringRef Folder = path::parent_path(Program);
    if (Folder.ends_with("/libexec/lanefuzz"))
      Folder = path::parent_path(Folder);
    return path::parent_path(Folder).str();
  }();
  return joinPath(Root, Relative);
}

std::string cachePath(const Twine &Relative) {
  llvm::SmallString<256> Folder;
  // The XDG specification says to ignore a value that is empty or relative.
  if (!path::cache_directory(Folder) || !path::is_absolute(Folder)) {
    if (path::home_directory(Folder))
      path::append(Folder, ".cache");
    else
      path::system_temp_directory(/*ErasedOnReboot=*/true, Folder);
  }
  return joinPath(Folder, "lanefuzz/" + Relative);
}

unsigned availableCores() { return llvm::hardware_concurrency().compute_thread_count(); }

} // namespace lanefuzz
