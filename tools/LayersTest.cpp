// Holds the source to the rules of docs/architecture.md.
#include "harness/testing/Testing.h"

#include "llvm/Support/Regex.h"

namespace lanefuzz {
namespace {

constexpr StringRef Layers[] = {"harness", "reports", "reducers", "fuzz", "tools", "bench"};

/// The folders of harness/. Each includes only those before it.
constexpr StringRef HarnessFolders[] = {"support", "model",     "arch",   "sandbox",  "toolchain",
                                        "symbols", "signature", "ir",     "runner",   "interp",
                                        "x86",     "aarch64",   "riscv",  "executor", "bochs",
                                        "qemu",    "exec",      "mlir",   "frontend", "oracle",
                                        "store",   "bugs",      "intake", "triage",   "testing"};

/// The lists of architectures. They alone include an architecture's headers from outside it.
constexpr StringRef Registries[] = {"harness/arch/Architectures.cpp", "fuzz/gen/Families.cpp"};

/// The folders and files whose code may name X86, apart from the registries and the tests.
constexpr StringRef MayNameX86[] = {
    // The architecture itself, and its emulator.
    "harness/x86/", "fuzz/x86/", "harness/bochs/",
    // Tables of the words in LLVM's flags, syntax and messages, for all architectures.
    "harness/intake/AllowList.cpp", "harness/intake/Commands.cpp", "harness/intake/Repair.cpp",
    "harness/ir/FloatLiterals.cpp", "harness/ir/PrintIntrinsics.cpp", "harness/model/Target.",
    "harness/signature/Failure.cpp", "harness/signature/Formats.cpp",
    // The legend of the suite's table, which explains the marks of Architecture::rarity().
    "reports/SuiteReport.cpp",
    // Code about the machine that lanefuzz itself runs on, which is x86-64.
    "harness/executor/program/", "harness/runner/worker/", "harness/toolchain/Launch.cpp",
    "fuzz/coverage/Blocks.cpp",
    // LLVM's IR has a type that is named after X86.
    "reducers/passes/Edit.cpp", "reducers/csource/Spelling.cpp",
    // The stand-alone libFuzzer target links one backend.
    "fuzz/libfuzzer/InProcess.cpp"};

struct SourceFile {
  /// From the project's root.
  std::string Path, Text;

  bool isTest() const { return Path.ends_with("Test.cpp") || Path.ends_with("Fixture.h"); }
  std::vector<StringRef> includes() const {
    std::vector<StringRef> Paths;
    for (StringRef Line : llvm::split(Text, '\n'))
      if (Line.consume_front("#include \""))
        Paths.push_back(Line.split('"').first);
    return Paths;
  }
};

std::vector<SourceFile> sourcesIn(StringRef Layer) {
  std::vector<SourceFile> Files;
  std::string Root = sourcePath(Layer);
  std::error_code Code;
  for (llvm::sys::fs::recursive_directory_iterator It(Root, Code), End; It != End && !Code;
       It.increment(Code))
    if (It->path().ends_with(".h") || It->path().ends_with(".cpp"))
      Files.push_back({Layer.str() + It->path().substr(Root.size()), must(readFile(It->path()))});
  EXPECT_FALSE(Files.empty()) << Root;
  return Files;
}

TEST(Layers, IncludesPointOnlyUpward) {
  for (auto [Level, Layer] : llvm::enumerate(Layers))
    for (const SourceFile &File : sourcesIn(Layer))
      for (StringRef Included : File.includes())
        EXPECT_FALSE(
            Included.starts_with("..") ||
            llvm::is_contained(llvm::drop_begin(Layers, Level + 1), Included.split('/').first))
            << File.Path << " includes " << Included.str();
}

TEST(Layers, TheFoldersOfTheHarnessAreInOrder) {
  auto Position = [](StringRef Path) {
    const auto *Found = llvm::find(HarnessFolders, Path.split('/').second.split('/').first);
    EXPECT_NE(Found, std::end(HarnessFolders))
        << Path.str() << " is in a folder that is not listed";
    return Found;
  };
  for (const SourceFile &File : sourcesIn("harness"))
    if (!File.isTest() && !llvm::is_contained(Registries, File.Path))
      for (StringRef Included : File.includes())
        EXPECT_TRUE(!Included.starts_with("harness/") || Position(Included) <= Position(File.Path))
            << File.Path << " includes " << Included.str();
}

/// Comments may give examples from X86, and so may the example commands in --help.
TEST(Layers, X86IsNamedOnlyInItsOwnFoldersAndInTables) {
  llvm::Regex Name("x86|i686|avx|ss+e[0-9]|[xyz]mm([^a-z]|$)|evex", llvm::Regex::IgnoreCase);
  for (StringRef Layer : llvm::drop_end(Layers))
    for (const SourceFile &File : sourcesIn(Layer)) {
      auto Covers = [&](StringRef Start) { return StringRef(File.Path).starts_with(Start); };
      if (File.isTest() || llvm::any_of(Registries, Covers) || llvm::any_of(MayNameX86, Covers))
        continue;
      for (StringRef Line : llvm::split(File.Text, '\n'))
        EXPECT_FALSE(!Line.ltrim().starts_with("\"lanefuzz ") && Name.match(Line.split("//").first))
            << File.Path << ": " << Line.trim().str();
    }
}

} // namespace
} // namespace lanefuzz
