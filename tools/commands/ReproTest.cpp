#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using Words = std::vector<std::string>;

class Repro : public testing::Test {
protected:
  /// The first result for IR on standard input. Sets Exit.
  llvm::json::Object judge(const Twine &IR, const Words &More) {
    Words Args = {"repro", "-", "--json"};
    if (!llvm::is_contained(More, "--llvm"))
      llvm::append_values(Args, "--llvm", "22");
    llvm::append_range(Args, More);
    ToolRun Run = runLanefuzz(Args, IR.str());
    Exit = Run.Exit;
    EXPECT_NE(Run.Out, "") << Run.Err;
    return *Run.json().getArray("results")->front().getAsObject();
  }
  std::string verdict(const Twine &IR, const Words &More = {}) {
    llvm::json::Object Result = judge(IR, More);
    Hint = *Result.getString("hint");
    return Result.getString("verdict")->str();
  }
  /// An llc that does Fault in place of compiling.
  std::string faultyLlc(const Twine &Fault) const {
    return writeScript(Folder, "llc",
                       "#!/bin/bash\n[[ $1 == --version ]] && exec echo LLVM version 22.0.0git\n" +
                           Fault);
  }
  static std::string suiteCase(const Twine &Name) {
    return must(readFile(sourcePath("regress/" + Name + ".ll")));
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  int Exit = 0;
  std::string Hint;
};

constexpr const char *Trivial = "define void @f() {\n  ret void\n}\n";
constexpr const char *Dot =
    "declare <16 x i32> @llvm.x86.avx512.vpdpwssd.512(<16 x i32>, <16 x i32>, <16 x i32>)\n"
    "define <16 x i32> @f(<16 x i32> %a) {\n"
    "  %r = call <16 x i32> @llvm.x86.avx512.vpdpwssd.512(<16 x i32> %a, <16 x i32> %a, <16 x i32> "
    "%a)\n"
    "  ret <16 x i32> %r\n}\n";

TEST_F(Repro, GivesEachVerdictItsExitCode) {
  EXPECT_EQ(verdict(Trivial), "ok");
  EXPECT_EQ(Exit, 0);
  EXPECT_EQ(verdict(suiteCase("mask-one-lane-to-bool")), "crash");
  EXPECT_EQ(Exit, 1);
  EXPECT_EQ(verdict("define void @f() { ret i32 0 }"), "invalid-ir");
  EXPECT_EQ(Exit, 2);
  EXPECT_EQ(verdict(Trivial, {"--bisect", "--", "-mcpu=znver99"}), "unsupported");
  EXPECT_EQ(Exit, 125);
}

TEST_F(Repro, NamesTheFeatureThatAnIntrinsicLacks) {
  EXPECT_EQ(verdict(Dot, {"--", "-mcpu=skylake-avx512"}), "misuse");
  EXPECT_THAT(Hint, HasSubstr("-mattr=+avx512vnni"));
  EXPECT_EQ(verdict(Dot, {"--", "-mcpu=skylake-avx512", "-mattr=+avx512vnni"}), "ok");
  EXPECT_EQ(verdict("define i32 @f(i32 %a) {\n %r = call i32 @llvm.aarch64.crc32w(i32 %a, i32 "
                    "%a)\n ret i32 %r\n}",
                    {"--", "-mtriple=aarch64-linux-gnu"}),
            "misuse");
  EXPECT_THAT(Hint, testing::EndsWith("-mattr=+crc"));
}

TEST_F(Repro, WhatAReleaseDoesNotKnowIsUnsupported) {
  LF_NEED_LLVM(Old, "16");
  EXPECT_EQ(verdict("declare i8 @llvm.scmp.i8.i32(i32, i32)\ndefine i8 @f(i32 %a) {\n"
                    " %r = call i8 @llvm.scmp.i8.i32(i32 %a, i32 1)\n ret i8 %r\n}",
                    {"--llvm", Old.Llc}),
            "unsupported");
  EXPECT_THAT(Hint, HasSubstr("llvm.scmp"));
  EXPECT_EQ(verdict("define <2 x i8> @f() { ret <2 x i8> splat (i8 1) }", {"--llvm", Old.Llc}),
            "ok")
      << "it is printed for the release";
}

TEST_F(Repro, KnowsHangsExhaustionAndAssertions) {
  EXPECT_EQ(verdict(Trivial, {"--llvm", faultyLlc("while :; do :; done"), "--timeout", "200ms"}),
            "hang");
  EXPECT_EQ(verdict("define void @f(ptr %p) {\n %a = load <30000 x i128>, ptr %p\n %b = mul <30000 "
                    "x i128> %a, %a\n"
                    " store <30000 x i128> %b, ptr %p\n ret void\n}",
                    {"--memory", "40M", "--timeout", "60s"}),
            "out-of-memory");
  std::string Asserts = faultyLlc("echo \"llc: /src/X86ISelLowering.cpp:77: void lower(): "
                                  "Assertion \\`VT.isVector()' failed.\" >&2; kill -ABRT $$");
  EXPECT_THAT(judge(Trivial, {"--llvm", Asserts}).getString("title")->str(),
              HasSubstr("VT.isVector()"));
  EXPECT_EQ(Exit, 1);
}

TEST_F(Repro, SweepNamesTheFirstBadAndFirstFixedRelease) {
  LF_NEED_LLVM(Oldest, "15");
  LF_NEED_LLVM(Bad, "16");
  Words Args = {"repro",  sourcePath("regress/bf16-uitofp-vector.ll"),
                "--llvm", "22",
                "--llvm", "16",
                "--llvm", "15"};
  ToolRun Run = runLanefuzz(Args);
  EXPECT_EQ(Run.Exit, 1);
  EXPECT_THAT(Run.Out, HasSubstr("A: first bad " + Bad.Version + " (last good " + Oldest.Version +
                                 "), first fixed 22."));
}

TEST_F(Repro, RefusesABadFileInOneLine) {
  for (const auto &[Contents, Cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "empty"},
           {std::string("\x7f"
                        "ELF\0\0\xff",
                        7),
            "binary"},
           {"define void @f() { oops }", "invalid-ir"}}) {
    must(writeFile(Folder.path("bad.ll"), Contents));
    ToolRun Run = runLanefuzz({"repro", Folder.path("bad.ll")});
    EXPECT_EQ(Run.Exit, 2);
    EXPECT_THAT(Run.Err, HasSubstr(Cause));
    EXPECT_EQ(llvm::count(Run.Out + Run.Err, '\n'), 1) << Run.Out << Run.Err;
  }
  EXPECT_THAT(runLanefuzz({"repro", Folder.path("absent.ll")}).Err, HasSubstr("No such file"));
}

} // namespace
} // namespace lanefuzz
