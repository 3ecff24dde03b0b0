#include "harness/toolchain/IdentityCache.h"

#include "harness/support/Files.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "harness/toolchain/Fingerprint.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

namespace lanefuzz {

// An entry is a list of fields with a NUL between them, since a path may hold any other byte.
namespace {
enum Field : uint8_t { Archived, Version, Llc, Library, NoFastPath, Build, Stamp, Flags, Files };
} // namespace

static std::string writeEntry(const Toolchain &TC, const std::string &ArchivesStamp) {
  std::vector<std::string> Fields = {
      ArchivesStamp,
      TC.Version,
      TC.Llc,
      TC.Library,
      TC.NoFastPath,
      TC.Build,
      TC.Stamp,
      std::string(TC.Assertions ? "assertions " : "") + (TC.Sanitized ? "sanitized" : "")};
  llvm::append_range(Fields, TC.Files);
  return llvm::join(Fields, StringRef("", 1));
}

static std::optional<Toolchain> readEntry(StringRef Entry, StringRef ArchivesStamp) {
  llvm::SmallVector<StringRef> Fields(llvm::split(Entry, '\0'));
  if (Fields.size() <= Files || Fields[Archived] != ArchivesStamp)
    return std::nullopt;
  Toolchain TC{.Version = Fields[Version].str(),
               .Llc = Fields[Llc].str(),
               .Library = Fields[Library].str(),
               .NoFastPath = Fields[NoFastPath].str(),
               .Assertions = Fields[Flags].contains("assertions"),
               .Sanitized = Fields[Flags].contains("sanitized"),
               .Build = Fields[Build].str(),
               .Files = {Fields.begin() + Files, Fields.end()},
               .Stamp = Fields[Stamp].str()};
  if (Fields[Version].consumeInteger(10, TC.Major) || TC.Stamp != stampOf(TC.Files))
    return std::nullopt;
  return TC;
}

Expected<Toolchain> withIdentityCache(StringRef Path, ArrayRef<std::string> Archives,
                                      llvm::function_ref<Expected<Toolchain>()> Identify) {
  std::string SearchPath = llvm::sys::Process::GetEnv("LD_LIBRARY_PATH").value_or("");
  std::string File = cachePath("compilers/" + stableHash((Path + "\n" + SearchPath).str()));
  std::string ArchivesStamp = stableHash(stampOf(Archives));
  if (std::optional<Toolchain> Known =
          readEntry(llvm::expectedToOptional(readFile(File)).value_or(""), ArchivesStamp))
    return *Known;
  LF_TRY(TC, Identify());
  llvm::consumeError(makeFolder(cachePath("compilers")));
  llvm::consumeError(writeFile(File, writeEntry(TC, ArchivesStamp)));
  return std::move(TC);
}

} // namespace lanefuzz
