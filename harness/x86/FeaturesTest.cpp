#include "harness/x86/Features.h"

#include "harness/ir/Parse.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Target target(StringRef CPU, StringRef Features = {}) {
  return {.CPU = CPU.str(), .Features = splitFeatures(Features)};
}

bool has(StringRef CPU, StringRef Features, StringRef Name, unsigned Major = 22) {
  return enabledFeatures(target(CPU, Features), Major).contains(Name);
}

TEST(Features, ImplyBothWays) {
  EXPECT_TRUE(has("", "+avx512vnni", "avx2"));
  EXPECT_FALSE(has("", "+avx512vnni", "avx512vl"));
  EXPECT_FALSE(has("znver4", "-avx512bw", "avx512bf16"));
  EXPECT_TRUE(has("znver4", "-avx512bw", "avx512vl"));
  EXPECT_FALSE(has("znver4", "-avx2,+avx2", "avx512f"));
  EXPECT_TRUE(has("", "+avx512fp16", "avx512vl", 19));
  EXPECT_FALSE(has("", "+avx512fp16", "avx512vl", 22));
  EXPECT_THAT(enabledFeatures(target("no-such-cpu")), IsEmpty());
  EXPECT_THAT(enabledFeatures({.Triple = "s390x"}), IsEmpty());
}

TEST(Features, Evex512FollowsTheRelease) {
  for (unsigned Major = 15; Major <= 22; ++Major) {
    bool Switched = Major >= 18 && Major <= 21;
    EXPECT_EQ(has("haswell", "+avx512f", "evex512", Major), !Switched);
    EXPECT_EQ(has("znver4", "-evex512", "evex512", Major), !Switched);
    EXPECT_EQ(has("x86-64", "+avx10.1-256", "evex512", Major), !Switched);
    EXPECT_TRUE(has("x86-64", "+avx512vl", "evex512", Major));
    EXPECT_TRUE(has("haswell", "+avx10.2-512", "evex512", Major));
    EXPECT_FALSE(has("haswell", "+evex512", "evex512", Major));
  }
}

TEST(Features, AttributesComeBeforeMattr) {
  llvm::LLVMContext Context;
  auto M = must(parseIR(R"(define void @f() "target-cpu"="skx" "target-features"="+gfni,+sha" {
                             ret void })",
                        Context));
  llvm::StringSet<> On = enabledFeatures(target("znver4", "-sha"), 22, M->getFunction("f"));
  EXPECT_TRUE(On.contains("gfni"));
  EXPECT_FALSE(On.contains("sha"));
  EXPECT_FALSE(On.contains("avx512vnni"));
}

TEST(Features, MissingAreOnlyThoseThatChangeCode) {
  llvm::StringSet<> Intel = enabledFeatures(target("sapphirerapids"));
  auto Missing = [&](StringRef CPU, std::optional<StringRef> Object = std::nullopt) {
    return missingX86Features(Intel, target(CPU), nullptr, Object);
  };
  EXPECT_THAT(Missing("znver4"), ElementsAre("sse4a"));
  EXPECT_THAT(Missing("znver4", "\x90\x66\x0f\x2b\x07\xc3"), IsEmpty());
  EXPECT_THAT(Missing("znver4", "\x90\x66\x41\x0f\x78\xc0\x08\x08"), ElementsAre("sse4a"));
  EXPECT_THAT(Missing("diamondrapids"),
              testing::IsSupersetOf({"avx10.2", "ccmp", "egpr", "ndd", "nf", "push2pop2", "zu"}));
  Intel.insert("apxf");
  EXPECT_THAT(Missing("diamondrapids"), testing::Not(testing::Contains("egpr")));
}

} // namespace
} // namespace lanefuzz
