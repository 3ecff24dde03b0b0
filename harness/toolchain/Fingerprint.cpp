#include "harness/toolchain/Fingerprint.h"

#include "harness/support/Process.h"
#include "harness/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <fcntl.h>
#include <unistd.h>

namespace lanefuzz {

std::string stampOf(ArrayRef<std::string> Files) {
  std::string Stamp;
  for (const std::string &File : Files) {
    llvm::sys::fs::file_status Status;
    Stamp += llvm::sys::fs::status(File, Status)
                 ? "missing;"
                 : llvm::formatv("{0} {1} {2};", Status.getUniqueID().getFile(), Status.getSize(),
                                 Status.getLastModificationTime().time_since_epoch().count())
                       .str();
  }
  return Stamp;
}

Expected<std::string> fingerprintOf(StringRef Version, ArrayRef<std::string> Files) {
  // The files are read and not mapped, because a linker may truncate one at any moment.
  std::string Hashes = Version.str(), Block(1 << 20, '\0');
  for (const std::string &Path : Files) {
    Descriptor File(open(Path.c_str(), O_RDONLY | O_CLOEXEC));
    ssize_t Count = -1;
    while (File.get() >= 0 && (Count = read(File.get(), Block.data(), Block.size())) > 0)
      Hashes += stableHash(StringRef(Block.data(), Count));
    if (Count < 0)
      return systemError("cannot read " + Path);
  }
  return stableHash(Hashes);
}

} // namespace lanefuzz
