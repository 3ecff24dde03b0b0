#include "harness/x86/Intrinsics.h"

#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"
#include "harness/x86/Features.h"
#include "harness/x86/probe/Caller.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;

/// A module that calls each of the intrinsics with legal immediates.
std::string callers(ArrayRef<const X86Intrinsic *> Rows, unsigned Major, Random &R) {
  llvm::LLVMContext Context;
  llvm::Module M("", Context);
  for (const X86Intrinsic *Row : Rows)
    defineCaller(*Row->declare(M), [&](unsigned Operand) -> uint64_t {
      ArrayRef<uint8_t> Legal = legalValues(Row->role(Operand), {});
      return Legal.empty() ? 0 : R.pick(Legal);
    });
  return printIR(M, Major);
}

ToolRun compile(const Toolchain &TC, StringRef Features, StringRef IR) {
  return runProgram(
      {TC.Llc, "-mtriple=x86_64", "-mcpu=x86-64", "-mattr=" + Features.str(), "-o=/dev/null"}, IR);
}

/// The vector rows by the -mattr that we would tell a user of release Major to add.
std::map<std::string, std::vector<const X86Intrinsic *>> rowsByFeatures(unsigned Major) {
  std::map<std::string, std::vector<const X86Intrinsic *>> Groups;
  llvm::StringSet<> Base = enabledFeatures({.CPU = "x86-64"}, Major);
  for (const X86Intrinsic &Row : x86Intrinsics())
    if (Row.Width && Row.since() <= Major) {
      std::vector<std::string> Missing = missingFeatures(Row, Base, Major);
      Groups[llvm::join(splitFeatures(llvm::join(Missing, ",")), ",")].push_back(&Row);
    }
  return Groups;
}

TEST(Intrinsics, EveryReleaseSelectsThemWithTheirFeatures) {
  Random R(1);
  for (const Toolchain &TC : installedToolchains())
    for (const auto &[Features, Rows] : rowsByFeatures(TC.Major)) {
      if (!R.oneIn(TC.Major == LLVM_VERSION_MAJOR ? 2 : 16))
        continue;
      ToolRun Run = compile(TC, Features, callers(Rows, TC.Major, R));
      if (Run.Exit && Run.Err.find("not a recognized feature") == std::string::npos)
        ADD_FAILURE() << TC.Version << " with " << Features << ": " << Run.Err.substr(0, 300);
    }
}

TEST(Intrinsics, ANodeFailsWithoutItsFeature) {
  LF_NEED_LLVM(TC, "22");
  Random R(2);
  for (const X86Intrinsic &Row : x86Intrinsics()) {
    if (Row.Node.empty() || !Row.Needs.starts_with("avx") || !R.oneIn(60))
      continue;
    std::string IR = callers(&Row, 22, R);
    llvm::LLVMContext Context;
    EXPECT_TRUE(findMisuse(*must(parseIR(IR, Context)), {}, 22)) << IR;
    EXPECT_NE(compile(TC, "+sse2", IR).Exit, 0) << IR;
  }
}

TEST(Intrinsics, RowsMatchTheirDeclarations) {
  llvm::LLVMContext Context;
  llvm::Module M("", Context);
  for (const X86Intrinsic &Row : x86Intrinsics()) {
    llvm::Function *F = Row.declare(M);
    ASSERT_EQ(findX86Intrinsic(F->getName()), &Row);
    ASSERT_EQ(F->arg_size(), Row.Operands.size());
    for (const llvm::Argument &Arg : F->args())
      EXPECT_EQ(Arg.hasAttribute(llvm::Attribute::ImmArg),
                !StringRef(".LS").contains(Row.Operands[Arg.getArgNo()]));
  }
}

TEST(Intrinsics, NodesLeadToFeatures) {
  NodeOrigin Dot =
      architectureOf({}).findNodeOrigin("X86ISD::VPDPBUSD", "v16i32").value_or(NodeOrigin());
  EXPECT_EQ(Dot.Needs, "avx512vnni");
  EXPECT_TRUE(Dot.FromPlainIR);
  auto Needs = [](StringRef Node, StringRef Type) {
    std::optional<NodeOrigin> Origin = architectureOf({}).findNodeOrigin(Node, Type);
    return Origin ? Origin->Needs.str() + (Origin->FromPlainIR ? "?" : "") : "";
  };
  EXPECT_EQ(Needs("X86ISD::VPDPWSSDS", "v8i32"), "avx512vnni,avx512vl|avxvnni");
  EXPECT_EQ(Needs("X86ISD::DPBF16PS", "v4f32"), "avx512bf16,avx512vl");
  EXPECT_EQ(Needs("X86ISD::VRANGE_SAE", "v8f64"), "avx512dq");
  EXPECT_EQ(Needs("llvm.x86.aesni.aesenc", ""), "aes");
  EXPECT_EQ(Needs("X86ISD::CMOV", "v8bf16"), "");
  EXPECT_EQ(Needs("fp_extend", "v16f32"), "");
}

std::string hint(const Twine &Call, const Target &Tgt, unsigned Major = 22,
                 StringRef Attributes = {}) {
  llvm::LLVMContext Context;
  auto M = must(parseIR(("define void @f(<16 x i32> %i, <64 x i8> %b, <16 x float> %f, <4 x float> "
                         "%x) " +
                         Attributes + " {\n call " + Call + "\n ret void }")
                            .str(),
                        Context));
  std::optional<Misuse> Found = findMisuse(*M, Tgt, Major);
  return Found ? Found->Hint : "";
}

TEST(Misuse, NamesTheFeatureToAdd) {
  const char *Dot =
      "<16 x i32> @llvm.x86.avx512.vpdpbusd.512(<16 x i32> %i, <64 x i8> %b, <64 x i8> %b)";
  EXPECT_EQ(hint(Dot, {.CPU = "skx"}),
            "llvm.x86.avx512.vpdpbusd.512 needs avx512vnni: add -mattr=+avx512vnni");
  EXPECT_EQ(hint(Dot, {.CPU = "skx"}, 22, R"("target-features"="+avx512vnni")"), "");
  EXPECT_EQ(hint(Dot, {.CPU = "a-later-cpu"}), "");

  Target Added{.CPU = "haswell", .Features = {"+avx512vnni"}};
  EXPECT_THAT(hint(Dot, Added, 19), HasSubstr("add -mattr=+evex512"));
  EXPECT_EQ(hint(Dot, Added, 17), "");
  EXPECT_EQ(hint(Dot, Added, 22), "");

  const char *Narrow = R"("min-legal-vector-width"="0")";
  EXPECT_THAT(hint(Dot, {.CPU = "icelake-server"}, 22, Narrow), HasSubstr("min-legal-vector"));
  EXPECT_EQ(hint(Dot, {.CPU = "znver4"}, 22, Narrow), "");
  EXPECT_THAT(
      hint("i64 @llvm.x86.sse.cvtss2si64(<4 x float> %x)", {.Triple = "i686", .CPU = "skx"}),
      HasSubstr("a 64-bit target"));
}

TEST(Misuse, NamesTheLegalImmediates) {
  auto Add = [](int Mode) {
    return hint("<16 x float> @llvm.x86.avx512.add.ps.512(<16 x float> %f, <16 x float> %f, i32 " +
                    Twine(Mode) + ")",
                {.CPU = "skx"});
  };
  EXPECT_EQ(Add(9), "");
  EXPECT_EQ(Add(264), "llvm.x86.avx512.add.ps.512 has the illegal rounding mode 264 as operand 3: "
                      "use 4, 8, 9, 10 or 11");
  const char *Compare = "<4 x float> @llvm.x86.sse.cmp.ps(<4 x float> %x, <4 x float> %x, i8 13)";
  EXPECT_THAT(hint(Compare, {}), HasSubstr("use 0 to 7"));
  EXPECT_EQ(hint(Compare, {.CPU = "haswell"}), "");
  EXPECT_THAT(hint("<16 x i32> @llvm.x86.avx512.gather.dpi.512(<16 x i32> %i, ptr null, <16 x i32> "
                   "%i, i16 1, i32 3)",
                   {.CPU = "skx"}),
              HasSubstr("illegal scale 3"));
  EXPECT_THAT(hint("<8 x half> @llvm.x86.avx512.mask.expand.v8f16(<8 x half> poison, "
                   "<8 x half> poison, <8 x i1> poison)",
                   {.CPU = "sapphirerapids"}),
              HasSubstr("has types that no instruction takes"));
}

} // namespace
} // namespace lanefuzz
