#include "harness/toolchain/StaticTree.h"

#include "harness/support/Files.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "harness/toolchain/EntryPoints.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace lanefuzz {
namespace path = llvm::sys::path;

bool holdsArchives(StringRef Tree) {
  return llvm::sys::fs::exists(joinPath(Tree, "lib/libLLVMCodeGen.a"));
}

std::vector<std::string> archivesIn(StringRef Tree) {
  std::vector<std::string> Archives = listFolder(joinPath(Tree, "lib"));
  llvm::erase_if(Archives, [](StringRef Path) {
    return !path::filename(Path).starts_with("libLLVM") || !Path.ends_with(".a");
  });
  return Archives;
}

static std::vector<std::string> exportedSymbols() {
  using namespace entry_points;
#define SYMBOL(Name) "LLVM" #Name,
  // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): each name is joined to its prefix
  std::vector<std::string> Symbols = {LANEFUZZ_C_API(SYMBOL)};
#undef SYMBOL
  llvm::append_values(Symbols, EnablePrettyStackTrace, PrintStackTraceOnErrorSignal,
                      InstallOutOfMemoryHandler);
  for (const char *Backend : Backends)
    for (const char *Part : BackendParts)
      Symbols.push_back(std::string("LLVMInitialize") + Backend + Part);
  return Symbols;
}

static std::string firstOnPath(ArrayRef<StringRef> Names) {
  for (StringRef Name : Names)
    if (llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName(Name))
      return *Found;
  return {};
}

Expected<std::string> linkArchives(StringRef Tree, ArrayRef<std::string> SystemLibraries) {
  std::string Driver = firstOnPath({"clang++-22", "clang++", "c++"});
  if (Driver.empty())
    return makeError("there is no clang++ or c++ on PATH to link the static archives with");
  std::string Folder = cachePath("linked/" + stableHash(Tree));
  LF_CHECK(makeFolder(Folder));
  LF_TRY(Scratch, ScratchFolder::create(Folder));

  // -Bsymbolic binds calls inside the library directly, as they are in a static llc. Debug
  // information would make the link many times slower; the symbol table is kept.
  std::vector<std::string> Args = {Driver, "-shared", "-o", Scratch.path("libLLVM.so"),
                                   "-Wl,-Bsymbolic,--gc-sections,--strip-debug,--eh-frame-hdr"};
  if (std::string LLD = firstOnPath({"ld.lld-22", "ld.lld"}); !LLD.empty())
    Args.push_back(StringRef(Driver).contains("clang") ? "--ld-path=" + LLD : "-fuse-ld=lld");
  for (const std::string &Symbol : exportedSymbols())
    Args.push_back("-Wl,--undefined=" + Symbol);
  Args.emplace_back("-Wl,--start-group");
  llvm::append_range(Args, archivesIn(Tree));
  Args.emplace_back("-Wl,--end-group,--as-needed");
  for (const std::string &Library : SystemLibraries)
    llvm::append_values(Args, Library, "-Xlinker", "-rpath", "-Xlinker",
                        path::parent_path(Library).str());

  // The time limit is for archives of LTO bitcode, which would take an hour to link.
  constexpr unsigned Seconds = 300;
  std::string Log = Scratch.path("log"), Failure;
  if (llvm::sys::ExecuteAndWait(Driver, llvm::to_vector_of<StringRef>(Args), std::nullopt,
                                {StringRef(), StringRef(Log), StringRef(Log)}, Seconds, 0,
                                &Failure))
    return makeError("the static archives do not link into a shared library: " +
                     oneLine(Failure + llvm::expectedToOptional(readFile(Log)).value_or(""), 300));
  std::string Library = joinPath(Folder, "libLLVM.so");
  if (std::error_code Code = llvm::sys::fs::rename(Scratch.path("libLLVM.so"), Library))
    return makeError("cannot write " + Library + ": " + Code.message());
  return Library;
}

} // namespace lanefuzz
