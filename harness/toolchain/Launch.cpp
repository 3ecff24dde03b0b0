#include "harness/toolchain/Launch.h"

#include "harness/sandbox/Confined.h"
#include "harness/support/Files.h"
#include "harness/support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace lanefuzz {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr const char *LoaderName = "ld-linux-x86-64.so.2";

std::vector<std::string> crashEnvironment(bool Symbolize) {
  // An empty list of servers keeps the symbolizer from looking for debug information online.
  return {Symbolize ? "DEBUGINFOD_URLS=" : "LLVM_DISABLE_SYMBOLIZATION=1"};
}

SandboxedCommand llcCommand(const Toolchain &TC, const Limits &Bounds, bool Symbolize) {
  SandboxedCommand Command{
      .Args = {TC.Llc}, .Environment = crashEnvironment(Symbolize), .Bounds = Bounds};
  if (!TC.Sanitized)
    return Command;
  // A sanitizer maps terabytes of shadow memory, so it is left to enforce the limit itself.
  Command.Bounds.Memory = UINT64_MAX;
  std::string Options = "hard_rss_limit_mb=" + std::to_string(Bounds.Memory >> 20);
  // The leak check attaches to its own process, which the sandbox permits only under Landlock.
  if (!scratchIsWritable())
    Options += ":detect_leaks=0";
  // A sanitizer's report names no pass, so its frames are all that a signature can use.
  if (std::string Symbolizer = TC.tool("llvm-symbolizer"); !Symbolizer.empty())
    Options += ":external_symbolizer_path='" + Symbolizer + "'";
  for (StringRef Name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS"})
    Command.Environment.push_back(Name.str() + "=" + Options + ":" +
                                  llvm::sys::Process::GetEnv(Name).value_or(""));
  return Command;
}

/// The folder that scripts/unpack-debian filled and that File is in, or empty.
static StringRef unpackedRoot(StringRef File) {
  for (StringRef Folder = path::parent_path(File); Folder.size() > 1;
       Folder = path::parent_path(Folder))
    if (fs::is_regular_file(joinPath(Folder, "packages")) &&
        fs::is_directory(joinPath(Folder, "programs")))
      return Folder;
  return {};
}

std::string behindLauncher(const std::string &Path) {
  StringRef Root = unpackedRoot(Path);
  llvm::SmallString<256> Program;
  if (Root.empty() || path::parent_path(Path) != joinPath(Root, "bin") ||
      fs::real_path(joinPath(Root, "programs/" + path::filename(Path)), Program))
    return Path;
  return Program.str().str();
}

std::vector<std::string> loaderFor(StringRef File) {
  StringRef Root = unpackedRoot(File);
  if (Root.empty())
    return {joinPath("/lib64", LoaderName)};
  std::string Libraries = joinPath(Root, "usr/lib/x86_64-linux-gnu");
  return {joinPath(Libraries, LoaderName), "--library-path", Libraries};
}

SandboxedCommand workerCommand(const std::string &Library, const Limits &Bounds, bool Symbolize) {
  SandboxedCommand Command{.Environment = crashEnvironment(Symbolize), .Bounds = Bounds};
  if (!unpackedRoot(Library).empty())
    Command.Args = loaderFor(Library);
  llvm::append_values(Command.Args, helperProgram("lanefuzz-worker"), Library);
  return Command;
}

} // namespace lanefuzz
