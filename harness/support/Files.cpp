#include "harness/support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lanefuzz {
namespace fs = llvm::sys::fs;

Error readBlocks(const Twine &Path, llvm::function_ref<Error(StringRef)> Take,
                 const StopFlag *Stop) {
  std::string Name = Path.str();
  int FD = Name == "-" ? dup(STDIN_FILENO) : open(Name.c_str(), O_RDONLY | O_CLOEXEC);
  if (FD < 0)
    return systemError("cannot read " + Name);
  llvm::scope_exit Close([&] { close(FD); });
  char Block[1 << 16];
  while (!stopRequested(Stop)) {
    ssize_t Count = read(FD, Block, sizeof(Block));
    if (Count < 0 && errno == EINTR)
      continue;
    if (Count < 0)
      return systemError("cannot read " + Name);
    LF_CHECK(Take(StringRef(Block, Count)));
    if (Count == 0)
      return Error::success();
  }
  return makeError("interrupted");
}

Expected<std::string> readFile(const Twine &Path, uint64_t Limit, const StopFlag *Stop) {
  std::string Contents;
  auto Append = [&](StringRef Block) -> Error {
    if (Contents.size() + Block.size() > Limit)
      return makeError(Path + " is larger than the limit of " + Twine(Limit >> 20) + " MB");
    Contents += Block;
    return Error::success();
  };
  LF_CHECK(readBlocks(Path, Append, Stop));
  return Contents;
}

Error checkNotAnInput(const Twine &Output, ArrayRef<std::string> Inputs) {
  for (const std::string &Input : Inputs)
    if (fs::is_regular_file(Output) && fs::equivalent(Input == "-" ? "/dev/stdin" : Input, Output))
      return makeError(Output + " is an input, which is never changed; give the output another "
                                "name");
  return Error::success();
}

/// Takes over FD, the result of open().
static std::error_code writeAll(int FD, StringRef Contents) {
  if (FD < 0)
    return llvm::errnoAsErrorCode();
  llvm::raw_fd_ostream OS(FD, /*shouldClose=*/true);
  OS << Contents;
  OS.close();
  std::error_code Code = OS.error();
  OS.clear_error();
  return Code;
}

Error writeFile(const Twine &Path, StringRef Contents) {
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  if (bool Special = false; !fs::is_other(Path, Special) && Special) {
    std::error_code Code = writeAll(open(Path.str().c_str(), O_WRONLY | O_CLOEXEC), Contents);
    return Code ? makeError("cannot write " + Path + ": " + Code.message()) : Error::success();
  }
  int FD = -1;
  llvm::SmallString<256> Partial;
  std::error_code Code;
  for (unsigned Try = 0; FD < 0 && !Code; ++Try) {
    Partial = (Path + "." + Twine(getpid()) + "-" + Twine(Try) + ".part").str();
    FD = open(Partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (FD < 0 && errno != EEXIST)
      Code = llvm::errnoAsErrorCode();
  }
  if (!Code) {
    Code = writeAll(FD, Contents);
    if (!Code)
      Code = fs::rename(Partial, Path);
    if (Code)
      (void)fs::remove(Partial);
  }
  return Code ? makeError("cannot write " + Path + ": " + Code.message()) : Error::success();
}

Error makeFolder(const Twine &Path) {
  std::error_code Code = fs::create_directories(Path);
  if (!Code && !fs::is_directory(Path))
    Code = std::make_error_code(std::errc::not_a_directory);
  if (!Code)
    Code = fs::access(Path, fs::AccessMode::Write);
  if (Code)
    return makeError("cannot write to the folder " + Path + ": " + Code.message());
  return Error::success();
}

std::vector<std::string> listFolder(const Twine &Path) {
  std::vector<std::string> Entries;
  std::error_code Code;
  for (fs::directory_iterator It(Path, Code), End; It != End && !Code; It.increment(Code))
    Entries.push_back(It->path());
  llvm::sort(Entries);
  return Entries;
}

std::string joinPath(const Twine &Folder, const Twine &Name) {
  llvm::SmallString<256> Path;
  llvm::sys::path::append(Path, Folder, Name);
  return Path.str().str();
}

Expected<ScratchFolder> ScratchFolder::create(StringRef Parent) {
  llvm::SmallString<256> Base = Parent;
  if (Base.empty())
    llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Base);
  (void)fs::make_absolute(Base);
  std::string Path = joinPath(Base, "lanefuzz-XXXXXX");
  if (!mkdtemp(Path.data()))
    return systemError("cannot make a scratch folder in " + Base);
  return ScratchFolder(std::move(Path));
}

ScratchFolder::~ScratchFolder() {
  if (!Root.empty())
    (void)fs::remove_directories(Root);
}

} // namespace lanefuzz
