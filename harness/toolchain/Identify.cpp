#include "harness/toolchain/Identify.h"

#include "harness/support/Files.h"
#include "harness/toolchain/Fingerprint.h"
#include "harness/toolchain/IdentityCache.h"
#include "harness/toolchain/Launch.h"
#include "harness/toolchain/StaticTree.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace path = llvm::sys::path;

bool isELF(StringRef Path) {
  llvm::file_magic Kind;
  return !llvm::identify_magic(Path, Kind) &&
         (Kind == llvm::file_magic::elf_executable || Kind == llvm::file_magic::elf_shared_object);
}

static std::string realPath(StringRef Path) {
  llvm::SmallString<256> Real;
  return llvm::sys::fs::real_path(Path, Real) ? Path.str() : Real.str().str();
}

/// What the command prints on both streams when it is given Arguments.
static Expected<std::string> ask(SandboxedCommand Command, ArrayRef<std::string> Arguments) {
  LF_TRY(Scratch, ScratchFolder::create());
  Command.Scratch = Scratch.path();
  llvm::append_range(Command.Args, Arguments);
  LF_TRY(Run, runSandboxed(Command));
  return Run.Out + Run.Err;
}

static Expected<std::string> askVersion(const Toolchain &TC) {
  return ask(TC.Llc.empty() ? workerCommand(TC.Library, {}) : llcCommand(TC, {}), {"--version"});
}

/// Reads the output of --version into TC.
static Error readVersion(StringRef Text, Toolchain &TC) {
  StringRef Version = Text.split("LLVM version ").second.take_until(llvm::isSpace);
  if (Version.split('.').first.getAsInteger(10, TC.Major)) {
    StringRef Said = Text.trim().split('\n').first.take_front(200);
    return makeError(TC.path() + " names no LLVM version" + (Said.empty() ? "" : ": ") + Said);
  }
  TC.Version = Version;
  TC.Assertions = Text.contains("with assertions");
  return Error::success();
}

Expected<std::string> currentVersion(const Toolchain &TC) {
  Toolchain Now = TC;
  LF_TRY(Text, askVersion(Now));
  LF_CHECK(readVersion(Text, Now));
  return Now.Version;
}

/// Asks an llc for its version, and sets TC.Sanitized. A sanitizer's runtime names itself in its
/// help, and also in its complaint when it cannot start under the memory limit.
static Expected<std::string> askVersionAndSanitizer(Toolchain &TC) {
  SandboxedCommand Command = llcCommand(TC, {});
  llvm::append_values(Command.Environment, "ASAN_OPTIONS=help=1", "LSAN_OPTIONS=help=1");
  LF_TRY(Text, ask(Command, {"--version"}));
  TC.Sanitized = StringRef(Text).contains("Sanitizer");
  return TC.Sanitized ? askVersion(TC) : Text;
}

/// The shared libraries that the dynamic loader gives a program, as ldd would show them.
static Expected<std::vector<std::string>> librariesOf(const std::string &Program) {
  LF_TRY(Listing, ask({.Args = loaderFor(Program)}, {"--list", Program}));
  std::vector<std::string> Libraries;
  for (StringRef Line : llvm::split(Listing, '\n'))
    if (StringRef Place = Line.split(" => ").second; Place.starts_with("/"))
      Libraries.push_back(Place.rsplit(" (").first.str());
  return Libraries;
}

static bool isPartOfLLVM(StringRef Library) {
  return path::filename(Library).starts_with("libLLVM");
}

/// Links Tree's archives, and checks that a worker can load the result.
static Expected<Toolchain> linkAndLoad(StringRef Tree, const std::string &ProgramWithLibraries) {
  LF_TRY(SystemLibraries, librariesOf(ProgramWithLibraries));
  llvm::erase_if(SystemLibraries, isPartOfLLVM);
  Toolchain Linked;
  LF_CHECK(linkArchives(Tree, SystemLibraries).moveInto(Linked.Library));
  LF_TRY(Text, askVersion(Linked));
  LF_CHECK(readVersion(Text, Linked));
  return Linked;
}

/// The libLLVM that does the same as TC's llc, which is Program and is in Tree/bin.
static Expected<std::string> fastPathOf(const Toolchain &TC, const std::string &Program,
                                        StringRef Tree) {
  if (TC.Sanitized)
    return makeError("a sanitizer's checks need the runtime that is linked into llc");
  for (StringRef File : TC.Files)
    if (StringRef Name = path::filename(File);
        Name.starts_with("libLLVM.") || Name.starts_with("libLLVM-"))
      return File.str();
  if (TC.Files.size() > 1)
    return makeError("it was built with BUILD_SHARED_LIBS, and so has no single libLLVM");
  if (!holdsArchives(Tree))
    return makeError("there is neither a libLLVM nor a lib folder with static archives");
  LF_TRY(Linked, linkAndLoad(Tree, Program));
  if (Linked.Version != TC.Version)
    return makeError("the static archives are of LLVM " + Linked.Version);
  return Linked.Library;
}

static Error fingerprint(Toolchain &TC) {
  TC.Stamp = stampOf(TC.Files);
  return fingerprintOf(TC.Version, TC.Files).moveInto(TC.Build);
}

static Expected<Toolchain> identifyWrapper(StringRef Path) {
  Toolchain TC{.Llc = Path.str(), .NoFastPath = "it is a wrapper script", .Wrapper = true};
  TC.Files = {TC.Llc};
  LF_TRY(Text, askVersionAndSanitizer(TC));
  LF_CHECK(readVersion(Text, TC));
  LF_CHECK(fingerprint(TC));
  return TC;
}

Expected<Toolchain> identifyLlc(StringRef Path) {
  Toolchain TC{.Llc = realPath(Path)};
  std::string Program = behindLauncher(TC.Llc);
  if (!isELF(Program))
    return identifyWrapper(Path);
  // A program that is many tools in one acts on the name that it is called by.
  if (!path::filename(TC.Llc).starts_with("llc"))
    Program = TC.Llc = Path;
  std::string Tree = path::parent_path(path::parent_path(Program)).str();
  return withIdentityCache(TC.Llc, archivesIn(Tree), [&]() -> Expected<Toolchain> {
    LF_TRY(Text, askVersionAndSanitizer(TC));
    LF_CHECK(readVersion(Text, TC));
    if (!StringRef(Text).contains("Registered Targets"))
      return makeError(Path + " is a tool of LLVM " + TC.Version + ", but not llc");
    LF_TRY(Libraries, librariesOf(Program));
    TC.Files = {Program};
    for (const std::string &Library : llvm::make_filter_range(Libraries, isPartOfLLVM))
      TC.Files.push_back(realPath(Library));
    TC.NoFastPath = llvm::toString(fastPathOf(TC, Program, Tree).moveInto(TC.Library));
    if (!TC.Library.empty() && !llvm::is_contained(TC.Files, TC.Library))
      TC.Files.push_back(TC.Library);
    LF_CHECK(fingerprint(TC));
    return TC;
  });
}

Expected<Toolchain> identifyLibrary(StringRef Path) {
  Toolchain TC{.Library = realPath(Path)};
  if (!isELF(Path)) { // rustc ships "INPUT(libLLVM.so.N)" under the name that people look for.
    LF_TRY(Script, readFile(Path, 1 << 20));
    StringRef Name = StringRef(Script).trim();
    if (!Name.consume_front("INPUT(") || !Name.consume_back(")"))
      return makeError(Path + " is not a shared library");
    TC.Library = joinPath(path::parent_path(TC.Library), Name);
  }
  TC.Files = {TC.Library};
  LF_TRY(Text, askVersion(TC));
  LF_CHECK(readVersion(Text, TC));
  LF_CHECK(fingerprint(TC));
  return TC;
}

Expected<Toolchain> identifyArchives(StringRef Tree) {
  std::string Real = realPath(Tree);
  return withIdentityCache(Real, archivesIn(Real), [&]() -> Expected<Toolchain> {
    // With no llc to say which system libraries are needed, those of the linked LLVM are offered.
    LF_TRY(TC, linkAndLoad(Real, llvm::sys::fs::getMainExecutable(nullptr, nullptr)));
    TC.Files = {TC.Library};
    LF_CHECK(fingerprint(TC));
    return std::move(TC);
  });
}

} // namespace lanefuzz
