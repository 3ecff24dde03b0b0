// A campaign must catch faults that a wrapper round llc plants in the assembly.
#include "harness/exec/Executors.h"
#include "harness/testing/Testing.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {
namespace {

/// Takes llc's arguments. {0} is llc, {1} a sed script and {2} llvm-mc.
constexpr const char *Wrapper = R"(#!/bin/bash
case " $* " in *" -filetype=obj "*) ;; *) exec {0} "$@" ;; esac
output=$(printf '%s\n' "$@" | tail -n 1)
{0} "$@" -filetype=asm || exit
sed -E '{1}' "$output" >"$output.s" &&
  exec {2} -triple=x86_64-unknown-linux-gnu -filetype=obj "$output.s" -o "$output"
)";

/// The lit tests of the wrong-code findings that are no known divergence.
std::vector<std::string> campaign(const std::string &Llc, const ScratchFolder &Folder, int Seed,
                                  std::vector<std::string> Args) {
  llvm::append_values(Args, "--llvm", Llc, "--out", Folder.path("out"), "--jobs", "1", "--seed",
                      std::to_string(Seed), "--blind", "--no-reduce", "--timeout", "1s");
  Args.insert(Args.begin(), "fuzz");
  ToolRun Run = runLanefuzz(Args);
  EXPECT_EQ(Run.Exit, 0) << Run.Err;
  std::vector<std::string> Tests;
  llvm::json::Object Listed = runLanefuzz({"list", Folder.path("out"), "--json"}).json();
  for (const llvm::json::Value &Each : *Listed.getArray("findings"))
    if (Each.getAsObject()->getString("signature") == "wrong-code: wrong value")
      Tests.push_back(Each.getAsObject()->getString("test")->str());
  return Tests;
}

void expectCaught(StringRef Edit, const std::string &Family, const std::string &CPU,
                  const std::string &Features, unsigned Runs) {
  LF_NEED_LLVM(Real, "22");
  if (Error Why = Executors().choose({{DefaultTriple, CPU, splitFeatures(Features)}}).takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Llc = writeScript(Folder, "llc",
                                llvm::formatv(Wrapper, Real.Llc, Edit, Real.tool("llvm-mc")).str());
  std::vector<std::string> Args = {"--family", Family,   "--mcpu",
                                   CPU,        "--runs", std::to_string(Runs)};
  if (!Features.empty())
    llvm::append_values(Args, "--mattr", Features);

  // The finding must be of the planted fault. Unreduced, it can hide behind one of LLVM's own.
  auto IsPlanted = [&](const std::string &Test) {
    return runLanefuzz({"repro", Test, "--llvm", Llc}).Exit == 1 &&
           runLanefuzz({"repro", Test, "--llvm", Real.Llc}).Exit == 0;
  };
  EXPECT_TRUE(llvm::any_of(llvm::seq(1, 6), [&](int Seed) {
    return llvm::any_of(campaign(Llc, must(ScratchFolder::create()), Seed, Args), IsPlanted);
  }));
}

TEST(PlantedFault, BfloatExtensionShiftsByEight) {
  expectCaught(R"(s/(pslld|shll)\s+\$16,/\1 $8,/)", "bf16", "x86-64-v3", "", 8);
}

TEST(PlantedFault, MaskComesFromTheWrongComparison) {
  expectCaught(R"(s/vpcmpgt/vpcmpeq/)", "mask", "x86-64-v3", "", 8);
}

TEST(PlantedFault, MaskRegistersAreOredNotAnded) {
  expectCaught(R"(s/\bkand([bwdq])\b/kor\1/; s/\bkxor([bwdq])\b/kxnor\1/)", "mask", "x86-64-v4", "",
               40);
}

TEST(PlantedFault, MultiplyAddLosesItsUpperProducts) {
  expectCaught("s/vpmaddwd/vpmullw/", "vnni", "x86-64-v3", "", 10);
}

TEST(PlantedFault, VnniTakesWordsForBytes) {
  expectCaught("s/vpdpbusd/vpdpwssd/", "vnni", "x86-64-v4", "+avx512vnni", 25);
}

} // namespace
} // namespace lanefuzz
