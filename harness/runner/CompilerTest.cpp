#include "harness/runner/Compiler.h"
#include "harness/runner/Capabilities.h"
#include "harness/testing/Testing.h"

#include <csignal>

namespace lanefuzz {
namespace {
using testing::HasSubstr;

Case caseOf(StringRef IR, const std::vector<std::string> &Args) {
  Case C{IR.str(), must(Target::fromArgs(Args))};
  C.Tgt.Triple = C.Tgt.Triple.empty() ? DefaultTriple : C.Tgt.Triple;
  return C;
}

/// Has features in an attribute, and accesses whose alignment comes from the data layout.
constexpr const char *Blend = R"(
source_filename = "blend"
@table = global <8 x i64> zeroinitializer
define void @blend(ptr %p, ptr %q, i8 %bits) "target-features"="+avx2" {
  %k = bitcast i8 %bits to <8 x i1>
  %a = load <8 x i64>, ptr %p
  %b = load <8 x i64>, ptr @table
  %r = select <8 x i1> %k, <8 x i64> %a, <8 x i64> %b
  store <8 x i64> %r, ptr %q
  ret void
}
define i32 @scalar(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %twice = add i32 %sum, %sum
  %r = mul i32 %twice, 9
  ret i32 %r
})";

constexpr const char *Unselectable = R"(
declare <8 x i16> @llvm.x86.vcvtps2ph.128(<4 x float>, i32)
define <8 x i16> @f(<4 x float> %x) {
  %r = call <8 x i16> @llvm.x86.vcvtps2ph.128(<4 x float> %x, i32 0)
  ret <8 x i16> %r
})";

class OnRelease : public testing::TestWithParam<const char *> {};
INSTANTIATE_TEST_SUITE_P(Runner, OnRelease, testing::Values("15", "16", "19", "22"));

TEST_P(OnRelease, WorkerMakesTheObjectsThatLlcMakes) {
  LF_NEED_LLVM(TC, GetParam());
  ASSERT_NE(TC.Library, "");
  Compiler Tested(TC, {});
  for (const std::vector<std::string> &Args : std::vector<std::vector<std::string>>{
           {"-mcpu=skylake-avx512"},
           {"-mattr=+avx512f", "-O0"},
           {"-mcpu=haswell", "-O3", "-verify-machineinstrs"},
           {"-mcpu=haswell", "-relocation-model=pic", "-O1"},
           {"-code-model=large"},
           {"-mcpu=haswell", "-fast-isel"},
           {"-mcpu=haswell", "-global-isel", "-global-isel-abort=2"},
           {"-O0", "-fast-isel=false", "-global-isel=false"},
           {"-O0"},
           {"-mtriple=i686-unknown-linux-gnu", "-mcpu=knl"}}) {
    Case C = caseOf(Blend, Args);
    ProcessResult Warm = must(Tested.compile(C)), Fresh = must(Tested.compile(C, {.Fresh = true}));
    ASSERT_TRUE(Warm.succeeded()) << Warm.Err;
    EXPECT_GT(Warm.Out.size(), 100U);
    EXPECT_TRUE(Warm.Out == Fresh.Out) << Args.front();
  }
}

TEST_P(OnRelease, WorkerReportsACrashAndGoesOn) {
  LF_NEED_LLVM(TC, GetParam());
  Compiler Tested(TC, {});
  ProcessResult Crash = must(Tested.compile(caseOf(Unselectable, {})));
  EXPECT_EQ(Crash.How, Ending::Signaled);
  EXPECT_EQ(Crash.Code, SIGABRT);
  EXPECT_THAT(Crash.Err, HasSubstr("Cannot select"));
  EXPECT_THAT(Crash.Err, HasSubstr("Running pass 'X86 DAG->DAG Instruction Selection'"));

  ProcessResult Next =
      must(Tested.compile(caseOf(Unselectable, {"-mattr=+f16c"}), {Emit::Assembly}));
  EXPECT_THAT(Next.Out, HasSubstr("vcvtps2ph"));
  EXPECT_EQ(Next.Err, "");
}

TEST_P(OnRelease, LlcAloneKnowsWhatItsLibraryKnows) {
  LF_NEED_LLVM(TC, GetParam());
  Toolchain Bare = TC;
  Bare.Library.clear();
  Capabilities Known = must(Capabilities::query(TC)), Asked = must(Capabilities::query(Bare));
  for (const Capabilities *Each : {&Known, &Asked}) {
    EXPECT_TRUE(Each->CPUs.contains("haswell"));
    EXPECT_EQ(Each->CPUs.contains("znver4"), TC.Major >= 16);
    EXPECT_EQ(Each->Features.contains("avxvnniint16"), TC.Major >= 17);
    EXPECT_TRUE(Each->Intrinsics.contains("llvm.masked.gather"));
    EXPECT_TRUE(Each->Intrinsics.contains("llvm.x86.avx512.vpdpbusd.512"));
    EXPECT_EQ(Each->Intrinsics.contains("llvm.scmp"), TC.Major >= 19);
    EXPECT_EQ(Each->Intrinsics.contains("llvm.x86.avx2.vpdpwsud.128"), TC.Major >= 17);
  }
  EXPECT_THAT(errorOf(Known.check({.CPU = "znver99"})), HasSubstr("the CPU 'znver99'"));
}

TEST(Runner, AnUnknownCpuIsReportedEveryTime) {
  LF_NEED_LLVM(TC, "22");
  Compiler Tested(TC, {});
  for (int Round = 0; Round < 2; ++Round)
    EXPECT_THAT(must(Tested.compile(caseOf("", {"-mcpu=znver99"}))).Err,
                HasSubstr("not a recognized"));
}

TEST(Runner, WorkerKeepsTheLimitsOfOneCompile) {
  LF_NEED_LLVM(TC, "22");
  Case Huge =
      caseOf("define void @f(ptr %p) {\n %a = load <30000 x i128>, ptr %p\n"
             " %b = mul <30000 x i128> %a, %a\n store <30000 x i128> %b, ptr %p\n ret void }",
             {});
  Compiler Brief(TC, {.Seconds = 0.1});
  EXPECT_EQ(must(Brief.compile(Huge)).How, Ending::TimedOut);
  EXPECT_TRUE(must(Brief.compile(caseOf(Blend, {}))).succeeded());
  Compiler Small(TC, {.Seconds = 60, .Memory = 40 << 20});
  EXPECT_THAT(must(Small.compile(Huge)).Err, HasSubstr("out of memory"));
}

TEST(Runner, ALibraryWithoutLlcRefusesOtherFlags) {
  LF_NEED_LLVM(Full, "22");
  Compiler Tested(must(findToolchain(Full.Library)), {});
  EXPECT_EQ(Tested.toolchain().Version, Full.Version);
  EXPECT_TRUE(must(Tested.compile(caseOf(Blend, {}), {.Fresh = true})).succeeded());
  EXPECT_THAT(errorOf(Tested.compile(caseOf(Blend, {"-enable-misched"}))),
              HasSubstr("needs an llc"));
}

} // namespace
} // namespace lanefuzz
