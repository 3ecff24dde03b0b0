#include "fuzz/optimize/Optimize.h"

#include "fuzz/optimize/Extract.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

TEST(Optimize, TheReleasesOwnOptVectorizesMostLoops) {
  for (const Toolchain &TC : installedToolchains()) {
    if (TC.Major != 16 && TC.Major != 22)
      continue;
    auto Gen = must(Generator::create(must(Capabilities::query(TC)), {{"loop"}, {"haswell"}}));
    llvm::LLVMContext Context;
    Random R(1);
    std::vector<Program> Loops;
    while (Loops.size() < 40)
      Loops.push_back(Gen->generate(R, Context));
    ASSERT_TRUE(must(optimizePrograms(Loops, *Gen, TC, {}, nullptr))) << TC.Version;
    size_t Vectorized = 0;
    for (const Program &P : Loops) {
      EXPECT_EQ(errorOf(verifyIR(*P.IR)), "");
      EXPECT_TRUE(P.IR->getFunction(KernelName) && !P.Unoptimized);
      Vectorized += testing::Value(printIR(*P.IR), testing::ContainsRegex("<[0-9]+ x "));
    }
    EXPECT_GT(Vectorized, Loops.size() / 2) << TC.Version;
  }
}

TEST(Optimize, ExtractsAFunctionWithWhatItRefersTo) {
  llvm::LLVMContext Context;
  auto M = must(parseIR(R"(
    @table = constant i32 7
    @unrelated = global i32 0
    define i32 @callee() { %v = load i32, ptr @table  ret i32 %v }
    define i32 @caller() { %v = call i32 @callee()  ret i32 %v }
    define void @other() { ret void })",
                        Context));
  std::unique_ptr<llvm::Module> Part = extractFunction(*M->getFunction("caller"), 10);
  EXPECT_TRUE(Part->getNamedGlobal("table")->hasInitializer());
  EXPECT_FALSE(Part->getNamedValue("unrelated") || Part->getNamedValue("other"));
  EXPECT_TRUE(
      extractFunction(*M->getFunction("caller"), 3)->getFunction("callee")->isDeclaration());
}

} // namespace
} // namespace lanefuzz
