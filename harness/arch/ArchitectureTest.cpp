#include "harness/arch/Architecture.h"

#include "harness/ir/Parse.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

TEST(Architecture, IsChosenByTheTargetsTripleAndThenTheModules) {
  llvm::LLVMContext Context;
  auto M = must(parseIR("target triple = \"s390x-unknown-linux-gnu\"", Context));
  EXPECT_EQ(architectureOf({}).name(), "X86");
  EXPECT_EQ(architectureOf({}, M.get()).name(), "");
  EXPECT_EQ(architectureOf({.Triple = "i686--"}, M.get()).name(), "X86");
  EXPECT_EQ(architectureOfName("llvm.x86.sse2.pmadd.wd").name(), "X86");
  EXPECT_EQ(architectureOfName("X86ISD::CMOV").name(), "X86");
  EXPECT_EQ(architectureOfName("llvm.smax").name(), "");
}

TEST(Architecture, TheGenericOneToleratesAndClaimsNothing) {
  Target Other{.Triple = "s390x-unknown-linux-gnu", .CPU = "haswell"};
  const Architecture &Arch = architectureOf(Other);
  EXPECT_TRUE(enabledFeatures(Other).empty());
  EXPECT_EQ(Arch.divergencesIn("__truncsfbf2", {"avx512bf16"}), 0U);
  EXPECT_NE(architectureOf({}).divergencesIn("", {}), 0U);
  Target Simplified = Other;
  Arch.simplifyFeatures(Simplified, 22, [] { return true; });
  EXPECT_EQ(Simplified, Other);
}

} // namespace
} // namespace lanefuzz
