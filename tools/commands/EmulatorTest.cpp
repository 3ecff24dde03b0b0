// --emulator, as users meet it.
#include "harness/exec/Executors.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;

constexpr StringRef Sum = R"(; RUN: llc -mtriple=x86_64-unknown-linux-gnu -mcpu=x86-64-v2 < %s
define void @kernel(ptr %in, ptr %out) {
  %a = load <16 x i32>, ptr %in, align 1
  %sum = add <16 x i32> %a, splat (i32 7)
  store <16 x i32> %sum, ptr %out, align 1
  ret void
}
)";

llvm::json::Object repro(const std::string &Emulator, const std::string &CPU) {
  return *runLanefuzz({"repro", "-", "--llvm", "22", "--json", "--emulator", Emulator, "--",
                       "-mcpu=" + CPU},
                      Sum)
              .json()
              .getArray("results")
              ->front()
              .getAsObject();
}

class WithBochs : public testing::Test {
  void SetUp() override {
    Executors Machines("bochs", nullptr);
    if (Machines.canRun({Target{}}) && !Machines.emulatorProblem().empty())
      GTEST_SKIP() << Machines.emulatorProblem();
  }
};

TEST_F(WithBochs, ReproSaysWhoRanTheCode) {
  EXPECT_EQ(repro("auto", "x86-64").getString("ran_on"), "native");
  EXPECT_EQ(repro("bochs", "x86-64").getString("ran_on"), "bochs");
  EXPECT_NE(repro("auto", "sapphirerapids").getString("ran_on"), "");
}

TEST_F(WithBochs, CodeForAPXIsRunWithoutIt) {
  llvm::json::Object Result = repro("bochs", "diamondrapids");
  EXPECT_NE(Result.getString("ran_on"), "");
  if (Result.getString("ran_on") == "bochs")
    EXPECT_THAT(Result.getString("hint")->str(), HasSubstr("-egpr"));
}

TEST_F(WithBochs, ACampaignCountsWhatWasEmulated) {
  ScratchFolder Folder = must(ScratchFolder::create());
  llvm::json::Object Totals =
      runLanefuzz({"fuzz", "--llvm", "22", "--mcpu", "znver4", "--family", "mask", "--runs", "60",
                   "--seed", "1", "-j1", "--blind", "--no-reduce", "--emulator", "bochs", "--json",
                   "--out", Folder.path("out")})
          .json();
  EXPECT_GE(Totals.getInteger("emulated"), 30);
  EXPECT_EQ(Totals.getInteger("emulated"), Totals.getInteger("executed"));
}

TEST_F(WithBochs, AFindingSaysThatItWasOnlyEmulated) {
  ScratchFolder Folder = must(ScratchFolder::create());
  ToolRun Run =
      runLanefuzz({"reduce", sourcePath("regress/wrong-mask-lane-shift-zero-fill.ll"), "--llvm",
                   "22", "--emulator", "bochs", "--json", "-o", Folder.path("small.ll")});
  EXPECT_EQ(Run.json().getString("ran_on"), "bochs") << Run.Err;
  EXPECT_THAT(must(readFile(Folder.path("small.ll"))), HasSubstr("under the emulator bochs"));
}

TEST_F(WithBochs, ToolchainsShowsWhatIsEmulatedAndDistrusted) {
  llvm::json::Object Shown = runLanefuzz({"toolchains", "--llvm", "22", "--json"}).json();
  const llvm::json::Object &Emulator = *Shown.getObject("emulator");
  EXPECT_EQ(Emulator.getString("name"), "bochs");
  EXPECT_EQ(Emulator.getString("problem"), "");
  EXPECT_TRUE(Emulator.getArray("distrusted"));
  llvm::json::Array All = *Emulator.getArray("features");
  llvm::append_range(All, *Shown.getObject("host")->getArray("features"));
  EXPECT_TRUE(llvm::is_contained(All, "avx10.2"));
}

TEST(Emulator, NoneLeavesOnlyThisCPU) {
  EXPECT_NE(repro("none", "diamondrapids").getString("ran_on"), "bochs");
  EXPECT_EQ(repro("none", "x86-64").getString("ran_on"), "native");
}

TEST(Emulator, ACommandRunsTheOrdinaryExecutor) {
  if (runProgram({"sh", "-c", "command -v qemu-x86_64"}).Exit != 0)
    GTEST_SKIP() << "qemu-user is not installed";
  EXPECT_EQ(repro("qemu-x86_64 -cpu max", "haswell").getString("ran_on"), "qemu-x86_64");
  // What the emulated CPU lacks is not run on it.
  EXPECT_NE(repro("qemu-x86_64 -cpu Nehalem", "haswell").getString("ran_on"), "qemu-x86_64");
}

/// The campaign's standard error, after it has run programs natively all the same.
std::string campaignUnder(const std::string &Emulator) {
  ScratchFolder Folder = must(ScratchFolder::create());
  ToolRun Run = runLanefuzz({"fuzz", "--llvm", "22", "--mcpu", "x86-64", "--family", "int",
                             "--runs", "60", "--seed", "1", "-j2", "--blind", "--no-reduce",
                             "--emulator", Emulator, "--json", "--out", Folder.path("out")});
  EXPECT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_GT(Run.json().getInteger("executed"), 10);
  EXPECT_EQ(StringRef(Run.Err).count("cannot be used"), 1U) << Run.Err;
  return Run.Err;
}

TEST(Emulator, ACampaignGoesOnWithoutOneThatDoesNotStart) {
  EXPECT_THAT(campaignUnder("no-such-emulator --"),
              HasSubstr("no-such-emulator is not on the PATH"));
}

TEST(Emulator, ACampaignGoesOnWithoutOneThatKeepsDying) {
  ScratchFolder Folder = must(ScratchFolder::create());
  // It sends a greeting, on the executor's socket, and dies at the first request.
  std::string Dying = writeScript(Folder, "dying", R"(#!/bin/sh
printf '\030\0\0\0\0\0\0\0cmov,mmx,sse,sse2,64bit,' >&4
head -c 1 <&4 >/dev/null
)");
  EXPECT_THAT(campaignUnder(Dying), HasSubstr("died or hung"));
}

} // namespace
} // namespace lanefuzz
