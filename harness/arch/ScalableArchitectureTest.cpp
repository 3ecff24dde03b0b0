#include "harness/arch/ScalableArchitecture.h"

#include "harness/arch/Subtarget.h"
#include "harness/ir/Parse.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

#include "llvm/MC/MCSubtargetInfo.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;

constexpr const char *AArch64 = "aarch64-unknown-linux-gnu", *RISCV = "riscv64-unknown-linux-gnu";

TEST(ScalableArchitecture, FeaturesAreThoseThatLLVMSwitchesOn) {
  Random R(1);
  for (const char *Triple : {AArch64, RISCV}) {
    const Architecture &Arch = architectureOf({Triple});
    std::vector<StringRef> CPUs = Arch.knownCPUs(), Features = Arch.knownFeatures();
    llvm::erase(CPUs, "generic");
    for (unsigned Round = 0; Round < 100; ++Round) {
      Target Tgt{Triple, R.pick(CPUs).str()};
      std::unique_ptr<llvm::MCSubtargetInfo> Real = subtarget(Triple, Tgt.CPU);
      for (unsigned Left = 4; Left; --Left) {
        std::string Sign = R.oneIn(2) ? "+" : "-";
        Real->ApplyFeatureFlag(Tgt.Features.emplace_back(Sign + R.pick(Features).str()));
      }
      llvm::StringSet<> Ours = enabledFeatures(Tgt);
      for (const llvm::SubtargetFeatureKV &Row : Real->getAllProcessorFeatures())
        ASSERT_EQ(Ours.contains(Row.Key), Real->hasFeature(Row.Value))
            << Row.Key << " " << llvm::join(Tgt.args(), " ");
    }
  }
}

std::string misuse(const Twine &IR, const char *Triple, StringRef Features) {
  llvm::LLVMContext Context;
  std::optional<Misuse> Found = findMisuse(*must(parseIR(IR.str(), Context, Triple)),
                                           {Triple, "", splitFeatures(Features)}, 22);
  return Found ? Found->Hint : "";
}

TEST(ScalableArchitecture, AScalableTypeNeedsItsFeature) {
  auto Takes = [](StringRef Element) {
    return "define void @f(<vscale x 2 x " + Element.str() + "> %v) { ret void }";
  };
  EXPECT_THAT(misuse(Takes("i64"), AArch64, ""), HasSubstr("-mattr=+sve"));
  EXPECT_EQ(misuse(Takes("i64"), AArch64, "+sve2"), "");
  EXPECT_THAT(misuse(Takes("half"), RISCV, "+v"), HasSubstr("-mattr=+zvfhmin"));
  EXPECT_EQ(misuse(Takes("half"), RISCV, "+v,+zvfh"), "");
  EXPECT_THAT(misuse(Takes("i32"), RISCV, "+zve32x"), HasSubstr("-mattr=+zvl64b"));
  EXPECT_THAT(
      misuse("define i64 @f() { %n = call i64 @llvm.vscale.i64()\n ret i64 %n }", RISCV, ""),
      HasSubstr("-mattr=+v"));
  EXPECT_THAT(misuse(Takes("double"), RISCV, "+zve32f,+zvl64b"), HasSubstr("-mattr=+v"));
  EXPECT_THAT(misuse("define void @f() vscale_range(2,2) { ret void }", RISCV, "+v,+zvl256b"),
              HasSubstr("vscale_range"));
}

TEST(ScalableArchitecture, AnIntrinsicNeedsItsFeature) {
  constexpr const char *Dot = R"(
    define <4 x i32> @f(<4 x i32> %s, <16 x i8> %v) {
      %r = call <4 x i32> @llvm.aarch64.neon.usdot(<4 x i32> %s, <16 x i8> %v, <16 x i8> %v)
      ret <4 x i32> %r
    })";
  EXPECT_THAT(misuse(Dot, AArch64, "+dotprod"), HasSubstr("-mattr=+i8mm"));
  EXPECT_EQ(misuse(Dot, AArch64, "+v8.6a"), "");
}

TEST(ScalableArchitecture, NoneOfX86sDivergencesIsExcused) {
  for (const char *Triple : {AArch64, RISCV})
    EXPECT_EQ(architectureOf({Triple}).divergencesIn("__truncsfbf2", {"bf16"}), 0U);
}

} // namespace
} // namespace lanefuzz
