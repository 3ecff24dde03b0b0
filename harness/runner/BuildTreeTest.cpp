// Compilers as LLVM's developers build them.
#include "harness/runner/Compiler.h"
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

} // namespace
} // namespace lanefuzz
