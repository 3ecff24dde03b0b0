#include "harness/toolchain/Toolchain.h"

#include "harness/support/Files.h"
#include "harness/support/Paths.h"
#include "harness/toolchain/Identify.h"
#include "harness/toolchain/StaticTree.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <set>

namespace lanefuzz {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static constexpr unsigned OldestSupported = 15;

bool Toolchain::isSnapshot() const {
  // Since release 18, main is numbered N.0 and a release branch N.1.
  return Major >= 18 && StringRef(Version).split('.').second.starts_with("0.");
}

std::string Toolchain::tool(StringRef Name) const {
  StringRef Folder = path::parent_path(path());
  for (const std::string &Candidate :
       {joinPath(Folder, Name), joinPath(path::parent_path(Folder), "bin/" + Name)})
    // In a shared folder such as /usr/bin, a plain name may belong to another release.
    if (fs::can_execute(Candidate) && !StringRef(Candidate).starts_with("/usr/bin/"))
      return Candidate;
  for (const std::string &Candidate : {(Name + "-" + Twine(Major)).str(), Name.str()})
    if (auto Found = llvm::sys::findProgramByName(Candidate);
        Found && (Candidate != Name || path::parent_path(*Found) == Folder))
      return *Found;
  return {};
}

static bool isOlder(const Toolchain &A, const Toolchain &B) {
  return StringRef(A.Version).compare_numeric(B.Version) < 0;
}

namespace {
struct Candidate {
  std::string Llc;
  /// The release that its path suggests, or 0. Saves running an llc that cannot be the one.
  unsigned Major = 0;
};
} // namespace

static unsigned numberAfter(StringRef Name, StringRef Prefix) {
  unsigned Number = 0;
  return Name.consume_front(Prefix) && !Name.getAsInteger(10, Number) ? Number : 0;
}

static std::vector<Candidate> candidates() {
  std::vector<std::string> Paths;
  std::string SearchPath = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Folder : llvm::split(SearchPath, ':'))
    for (std::string &Entry : listFolder(Folder))
      if (path::filename(Entry) == "llc" || numberAfter(path::filename(Entry), "llc-"))
        Paths.push_back(std::move(Entry));
  for (const std::string &Entry : listFolder("/usr/lib"))
    if (numberAfter(path::filename(Entry), "llvm-"))
      Paths.push_back(joinPath(Entry, "bin/llc"));
  for (const std::string &Entry : listFolder(cachePath("llvm")))
    if (!path::filename(Entry).starts_with(".")) // install-llvm is still unpacking that one.
      Paths.push_back(joinPath(Entry, "bin/llc"));

  std::vector<Candidate> Found;
  for (const std::string &Path : Paths) {
    llvm::SmallString<256> Real;
    if (fs::real_path(Path, Real) || !fs::can_execute(Real) ||
        llvm::any_of(Found, [&](const Candidate &Earlier) { return Earlier.Llc == Real; }))
      continue;
    StringRef Prefix = path::filename(path::parent_path(path::parent_path(Real)));
    Found.push_back(
        {Real.str().str(), std::max(numberAfter(Prefix, "llvm-"), numberAfter(Prefix, ""))});
  }
  return Found;
}

/// The first of the candidates for each version that Wanted accepts, oldest first.
static std::vector<Toolchain> discover(llvm::function_ref<bool(unsigned Major)> Wanted) {
  std::vector<Toolchain> Found;
  for (const Candidate &Each : candidates()) {
    if (Each.Major && (Each.Major < OldestSupported || !Wanted(Each.Major)))
      continue;
    std::optional<Toolchain> TC = llvm::expectedToOptional(identifyLlc(Each.Llc));
    if (!TC || TC->Major < OldestSupported || !Wanted(TC->Major) ||
        llvm::any_of(Found, [&](const Toolchain &Other) { return Other.Version == TC->Version; }))
      continue;
    TC->Label = TC->isSnapshot() ? "main" : "";
    Found.push_back(std::move(*TC));
  }
  llvm::sort(Found, isOlder);
  return Found;
}

std::vector<Toolchain> installedToolchains() {
  return discover([](unsigned) { return true; });
}

static Expected<Toolchain> newestRelease() {
  std::set<unsigned, std::greater<>> Majors = {OldestSupported};
  for (const Candidate &Each : candidates())
    Majors.insert(Each.Major);
  // Older releases are not asked for their version unless the newer ones fail.
  for (unsigned Oldest : Majors) {
    std::vector<Toolchain> Found = discover([&](unsigned Major) { return Major >= Oldest; });
    llvm::erase_if(Found, std::mem_fn(&Toolchain::isSnapshot));
    if (!Found.empty())
      return Found.back();
  }
  return makeError("found no release of LLVM 15 or newer; install llvm-22, or name a compiler "
                   "with --llvm");
}

static Expected<Toolchain> newestSnapshot() {
  std::vector<Toolchain> Found = installedToolchains();
  for (Toolchain &TC : llvm::reverse(Found))
    if (TC.isSnapshot())
      return std::move(TC);
  return makeError("no snapshot of LLVM's main branch is installed; run 'install-llvm main', or "
                   "give --llvm the path of a build");
}

static Expected<Toolchain> findRelease(StringRef Spec, unsigned Major) {
  if (Major < OldestSupported)
    return makeError("LLVM " + Spec + " is too old; lanefuzz tests release 15 and newer");
  std::vector<Toolchain> Found = discover([&](unsigned Other) { return Other == Major; });
  for (Toolchain &TC : llvm::reverse(Found))
    if (StringRef(TC.Version + ".").starts_with((Spec + ".").str()) ||
        Spec == std::to_string(Major))
      return std::move(TC);
  return makeError("LLVM " + Spec + " is not installed; 'lanefuzz toolchains' shows what is");
}

static bool isLibraryName(StringRef Path) {
  StringRef Name = path::filename(Path);
  return Name.starts_with("libLLVM") && Name.contains(".so");
}

static Expected<Toolchain> identifyFolder(StringRef Folder) {
  for (const char *Llc : {"bin/llc", "llc"})
    if (std::string Path = joinPath(Folder, Llc); fs::can_execute(Path))
      return identifyLlc(Path);
  for (const std::string &Below : {joinPath(Folder, "lib"), Folder.str()})
    for (const std::string &Entry : listFolder(Below))
      if (isLibraryName(Entry) && isELF(Entry))
        return identifyLibrary(Entry);
  if (holdsArchives(Folder))
    return identifyArchives(Folder);
  return makeError(Folder + " holds neither bin/llc nor lib/libLLVM");
}

static Expected<Toolchain> identifyPath(StringRef Spec) {
  llvm::SmallString<256> Path(Spec);
  if (!fs::exists(Path)) {
    auto OnPath = llvm::sys::findProgramByName(Spec);
    if (!OnPath || !fs::exists(*OnPath))
      return makeError(Spec + ": no such release, file or folder");
    Path = *OnPath;
  }
  (void)fs::make_absolute(Path);
  if (fs::is_directory(Path))
    return identifyFolder(Path);
  return isLibraryName(Path) ? identifyLibrary(Path) : identifyLlc(Path);
}

Expected<Toolchain> findToolchain(StringRef Spec) {
  if (Spec.empty())
    return newestRelease();
  if (Spec == "all")
    return makeError("this command tests one compiler, so --llvm cannot be 'all'");
  if (Spec == "main" && !fs::can_execute("main/bin/llc"))
    return newestSnapshot();
  if (unsigned Major = numberAfter(Spec.split('.').first, ""); Major && !Spec.contains('/'))
    return findRelease(Spec, Major);
  LF_TRY(TC, identifyPath(Spec));
  if (TC.Major < OldestSupported)
    return makeError(Spec + " is LLVM " + TC.Version + "; lanefuzz tests release 15 and newer");
  for (Toolchain &Installed : discover([&](unsigned Major) { return Major == TC.Major; }))
    if (Installed.path() == TC.path() && !Installed.isSnapshot())
      return std::move(Installed);
  TC.Label = Spec.rtrim('/');
  return std::move(TC);
}

Expected<std::vector<Toolchain>> findToolchains(ArrayRef<std::string> Specs) {
  std::vector<Toolchain> Found;
  auto Add = [&](Toolchain TC) {
    if (llvm::none_of(Found, [&](const Toolchain &Other) { return Other.path() == TC.path(); }))
      Found.insert(llvm::upper_bound(Found, TC, isOlder), std::move(TC));
  };
  for (const std::string &Spec : Specs) {
    if (Spec == "all") {
      llvm::for_each(installedToolchains(), Add);
      continue;
    }
    LF_TRY(TC, findToolchain(Spec));
    Add(std::move(TC));
  }
  if (Found.empty()) {
    LF_TRY(TC, newestRelease());
    Add(std::move(TC));
  }
  return Found;
}

} // namespace lanefuzz
