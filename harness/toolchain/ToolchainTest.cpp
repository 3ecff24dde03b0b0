#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;
namespace path = llvm::sys::path;

TEST(Toolchain, EveryFormNamesTheSameCompiler) {
  LF_NEED_LLVM(TC, "22");
  ASSERT_NE(TC.Library, "");
  StringRef Bin = path::parent_path(TC.Llc);
  for (StringRef Spec : {StringRef(TC.Version), StringRef(TC.Llc), Bin, path::parent_path(Bin)}) {
    Toolchain Other = must(findToolchain(Spec));
    EXPECT_EQ(std::tie(Other.Version, Other.Llc, Other.Library),
              std::tie(TC.Version, TC.Llc, TC.Library));
  }
  Toolchain Bare = must(findToolchain(TC.Library));
  EXPECT_EQ(std::tie(Bare.Version, Bare.Llc, Bare.Assertions), std::tuple(TC.Version, "", false));
  EXPECT_GE(must(findToolchain("")).Major, 22U);
  EXPECT_THAT(TC.tool("FileCheck"), testing::EndsWith("FileCheck"));
}

TEST(Toolchain, AWrapperGetsNoFastPath) {
  LF_NEED_LLVM(TC, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  Toolchain Wrapped =
      must(findToolchain(writeScript(Folder, "my llc", "#!/bin/sh\nexec " + TC.Llc + " \"$@\"\n")));
  EXPECT_EQ(Wrapped.Version, TC.Version);
  EXPECT_EQ(Wrapped.Library, "");
}

TEST(Toolchain, ReadsABuildOfMain) {
  ScratchFolder Folder = must(ScratchFolder::create());
  writeScript(Folder, "llc",
              "#!/bin/sh\nprintf 'LLVM:\\n  LLVM version 23.0.0git\\n  Optimized build with "
              "assertions.\\n'");
  Toolchain Main = must(findToolchain(Folder.path()));
  EXPECT_EQ(std::tie(Main.Version, Main.Major, Main.Assertions),
            std::tuple("23.0.0git", 23U, true));
}

TEST(Toolchain, AllIsOldestFirstAndHasEachOnce) {
  LF_NEED_LLVM(Old, "16");
  std::vector<Toolchain> All = must(findToolchains({"22", "all", "16"}));
  EXPECT_EQ(All.size(), installedToolchains().size());
  EXPECT_TRUE(llvm::is_sorted(All, [](auto &A, auto &B) { return A.Major < B.Major; }));
  EXPECT_LE(All.front().Major, Old.Major);
}

TEST(Toolchain, TwoBuildsOfOneVersionStayApartInTheOrderGiven) {
  LF_NEED_LLVM(TC, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Run = "#!/bin/sh\nexec " + TC.Llc;
  std::string Z = writeScript(Folder, "z", Run + " \"$@\"\n");
  std::string A = writeScript(Folder, "a", Run + " -O0 \"$@\"\n");
  std::vector<Toolchain> Rows = must(findToolchains({Z, TC.Llc, A, "22", Z}));
  ASSERT_EQ(Rows.size(), 3U);
  EXPECT_EQ(Rows[0].name(), TC.Version + " (" + Z + ")");
  EXPECT_EQ(Rows[1].name(), TC.Version);
  EXPECT_EQ(Rows[2].name(), TC.Version + " (" + A + ")");
  EXPECT_EQ(std::set({Rows[0].Build, Rows[1].Build, Rows[2].Build}).size(), 3U);
  EXPECT_EQ(must(findToolchain(writeScript(Folder, "copy", Run + " \"$@\"\n"))).Build,
            Rows[0].Build);
}

TEST(Toolchain, ASnapshotIsNamedMainAndIsNeverTheDefault) {
  ScratchFolder Folder = must(ScratchFolder::create());
  writeScript(Folder, "llc", "#!/bin/sh\necho 'LLVM version 99.0.0git'");
  std::string Path = std::getenv("PATH");
  setenv("PATH", (Folder.path() + ":" + Path).c_str(), 1);
  EXPECT_EQ(must(findToolchain("main")).name(), "99.0.0git (main)");
  EXPECT_EQ(must(findToolchains({"all"})).back().Major, 99U);
  EXPECT_FALSE(must(findToolchain("")).isSnapshot());
  setenv("PATH", Path.c_str(), 1);
  EXPECT_FALSE(Toolchain({.Version = "23.1.0-rc2", .Major = 23}).isSnapshot());
  EXPECT_FALSE(Toolchain({.Version = "16.0.6", .Major = 16}).isSnapshot());
}

TEST(Toolchain, SaysWhatIsWrong) {
  LF_NEED_LLVM(TC, "22");
  ScratchFolder Folder = must(ScratchFolder::create());
  EXPECT_THAT(errorOf(findToolchain("99")), HasSubstr("LLVM 99 is not installed"));
  EXPECT_THAT(errorOf(findToolchain("14")), HasSubstr("too old"));
  EXPECT_THAT(errorOf(findToolchain(Folder.path("absent"))),
              HasSubstr("no such release, file or folder"));
  EXPECT_THAT(errorOf(findToolchain(Folder.path())), HasSubstr("neither bin/llc nor lib/libLLVM"));
  EXPECT_THAT(errorOf(findToolchain("/bin/true")), HasSubstr("names no LLVM version"));
  EXPECT_THAT(errorOf(findToolchain(TC.tool("FileCheck"))), HasSubstr("but not llc"));
}

} // namespace
} // namespace lanefuzz
