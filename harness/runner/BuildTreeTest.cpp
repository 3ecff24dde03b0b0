// Compilers as LLVM's developers build them.
#include "harness/runner/Compiler.h"
#include "harness/sandbox/Confined.h"
#include "harness/signature/Classify.h"
#include "harness/testing/Testing.h"
#include "harness/toolchain/StaticTree.h"

#include "llvm/ADT/ScopeExit.h"

namespace lanefuzz {
namespace {
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Debian has no statically linked llc. This one loads no libLLVM, and needs the same system
/// libraries.
void buildLlc(const Toolchain &Real, const std::string &Path) {
  std::vector<std::string> Args = {Real.tool("clang"),  "-xc", "-", "-o", Path,
                                   "-Wl,--no-as-needed"};
  ToolRun Needed = runProgram({Real.tool("llvm-readelf"), "--needed-libs", Real.Library});
  for (StringRef Line : llvm::split(Needed.Out, '\n'))
    if (Line.trim().starts_with("lib"))
      Args.push_back("-l:" + Line.trim().str());
  ToolRun Built = runProgram(Args, "#include <unistd.h>\nint main(int n, char **v) { execv(\"" +
                                       Real.Llc + "\", v); }");
  ASSERT_EQ(Built.Exit, 0) << Built.Err;
}

TEST(BuildTree, StaticArchivesGiveTheFastPathUntilTheyChange) {
  LF_NEED_LLVM(Shared, "22");
  ScratchFolder Tree = must(ScratchFolder::create()), Cache = must(ScratchFolder::create());
  const char *Usual = std::getenv("XDG_CACHE_HOME");
  llvm::scope_exit Restore([Value = std::string(Usual ? Usual : "")] {
    Value.empty() ? unsetenv("XDG_CACHE_HOME") : setenv("XDG_CACHE_HOME", Value.c_str(), 1);
  });
  setenv("XDG_CACHE_HOME", Cache.path().c_str(), 1);
  must(makeFolder(Tree.path("bin")));
  must(makeFolder(Tree.path("lib")));
  for (const std::string &Archive : archivesIn(path::parent_path(path::parent_path(Shared.Llc))))
    ASSERT_FALSE(fs::create_link(Archive, Tree.path("lib/" + path::filename(Archive))));
  buildLlc(Shared, Tree.path("bin/llc"));
  std::vector<std::string> Before = listFolder(Tree.path("lib"));

  Toolchain Static = must(findToolchain(Tree.path()));
  ASSERT_THAT(Static.Library, testing::StartsWith(Cache.path())) << Static.NoFastPath;
  EXPECT_EQ(listFolder(Tree.path("lib")), Before);
  EXPECT_EQ(must(findToolchain(Tree.path())).Stamp, Static.Stamp) << "it was linked twice";
  Compiler Tested(Static, {});
  Case C{"source_filename = \"f\"\n"
         "define <8 x i16> @f(<8 x i16> %x) {\n %y = udiv <8 x i16> %x, splat (i16 7)\n"
         " ret <8 x i16> %y }",
         {.Triple = DefaultTriple}};
  ProcessResult Warm = must(Tested.compile(C));
  ASSERT_TRUE(Warm.succeeded()) << Warm.Err;
  EXPECT_TRUE(Warm.Out == must(Tested.compile(C, {.Fresh = true})).Out);

  must(writeFile(Tree.path("lib/libLLVMCore.a"), "half-written"));
  Toolchain Rebuilt = must(findToolchain(Tree.path()));
  EXPECT_EQ(Rebuilt.Library, "");
  EXPECT_THAT(Rebuilt.NoFastPath, testing::HasSubstr("libLLVMCore.a"));
}

/// No LLVM with a sanitizer is packaged. This llc has the faults that its input names.
constexpr StringRef FaultyLlc = R"(
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
namespace llvm {
char *volatile Kept;
__attribute__((noinline)) void leak() { for (int I = 0; I < 9; ++I) Kept = (char *)malloc(8); }
__attribute__((noinline)) void overflow() { (Kept = (char *)malloc(8))[8] = 1; }
}
int main() {
  char Fault[16] = "";
  FILE *Input = fopen("input.ll", "r");
  if (!Input)
    return puts("LLVM version 22.1.0\nRegistered Targets") < 0;
  fgets(Fault, sizeof(Fault), Input);
  if (!strcmp(Fault, "leak")) llvm::leak();
  if (!strcmp(Fault, "overflow")) llvm::overflow();
  while (!strcmp(Fault, "grow")) memset(llvm::Kept = (char *)malloc(1 << 20), 1, 1 << 20);
  return puts("an object") < 0;
})";

TEST(BuildTree, ASanitizerStartsAndItsReportsAreBugs) {
  LF_NEED_LLVM(Real, "22");
  ScratchFolder Tree = must(ScratchFolder::create());
  for (std::string Sanitizer : {"address", "leak"}) {
    std::string Llc = Tree.path("llc-" + Sanitizer);
    ToolRun Built = runProgram(
        {Real.tool("clang++"), "-xc++", "-", "-fsanitize=" + Sanitizer, "-o", Llc}, FaultyLlc);
    ASSERT_EQ(Built.Exit, 0) << Built.Err;
    Compiler Tested(must(findToolchain(Llc)), {.Memory = 200 << 20});
    EXPECT_TRUE(Tested.toolchain().Sanitized);
    auto Judge = [&](const char *Fault) { return classifyCompile(must(Tested.compile({Fault}))); };
    EXPECT_EQ(Judge("none").Result, Verdict::Ok);
    if (scratchIsWritable())
      EXPECT_EQ(Judge("leak").Sig.Text, "crash: memory leak in llvm::leak");
    if (Sanitizer != "address")
      continue;
    EXPECT_EQ(Judge("overflow").Sig.Title,
              "AddressSanitizer: heap-buffer-overflow in llvm::overflow");
    EXPECT_EQ(Judge("grow").Result, Verdict::OutOfMemory);
  }
}

} // namespace
} // namespace lanefuzz
