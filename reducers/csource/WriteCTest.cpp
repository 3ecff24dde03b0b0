#include "reducers/csource/WriteC.h"

#include "harness/ir/Parse.h"
#include "harness/testing/Testing.h"
#include "reducers/csource/FindC.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;

std::string inC(StringRef IR, CStyle Style = {}) {
  llvm::LLVMContext Context;
  return writeC(*must(parseIR(IR, Context)), Style).value_or(CProgram()).Text;
}

TEST(WriteC, WritesOneStatementForEachInstruction) {
  constexpr StringRef IR = R"(define <4 x i32> @test(<4 x i32> %a, <4 x float> %b) {
    %cmp = fcmp ult <4 x float> %b, splat (float 1.5)
    %shift = ashr <4 x i32> %a, <i32 1, i32 2, i32 0, i32 0>
    %sel = select <4 x i1> %cmp, <4 x i32> %shift, <4 x i32> zeroinitializer
    ret <4 x i32> %sel
  })";
  EXPECT_THAT(inC(IR), testing::EndsWith(R"(v4u32 f(v4u32 a, v4f32 b) {
  v4b cmp = ~__builtin_convertvector(b >= (v4f32)1.5, v4b);
  v4u32 shift = (v4u32)((v4i32)a >> (v4i32)(v4u32){1, 2});
  return cmp ? shift : (v4u32){0};
}
)"));
  EXPECT_THAT(inC(IR, {.ThroughMemory = true}),
              HasSubstr("void f(v4u32 *pa, v4f32 *pb, v4u32 *out)"));
}

TEST(WriteC, FullVectorsRepeatConstantsAndShuffles) {
  EXPECT_THAT(inC(R"(define <2 x i32> @test(<2 x i32> %a) {
    %r = shufflevector <2 x i32> %a, <2 x i32> <i32 5, i32 6>, <2 x i32> <i32 1, i32 2>
    ret <2 x i32> %r
  })",
                  {.FullVectors = true}),
              HasSubstr("(a, (v4u32){5, 6, 5, 6}, 1, 4, 3, 6);"));
}

TEST(WriteC, GivesUpOnWhatCCannotSay) {
  EXPECT_EQ(inC("define <3 x i5> @f(<3 x i5> %a) { ret <3 x i5> %a }"), "");
  EXPECT_EQ(inC("define fastcc i8 @f(i8 %a) { ret i8 %a }"), "");
}

/// Each function is written as C. clang's IR for it and the original must fold to one constant.
TEST(WriteC, TheCMeansWhatTheIRDoes) {
  LF_NEED_LLVM(TC, "22");
  constexpr const char *Bodies[] = {
      "%r = sdiv <4 x i8> %a, %b",
      "%r = lshr <4 x i8> %a, splat (i8 3)",
      "%c = icmp slt <4 x i8> %a, %b\n%r = sext <4 x i1> %c to <4 x i8>",
      "%c = trunc <4 x i8> %a to <4 x i1>\n%d = icmp ugt <4 x i8> %a, %b\n"
      "%e = icmp sgt <4 x i1> %c, %d\n%r = zext <4 x i1> %e to <4 x i8>",
      "%f = sitofp <4 x i8> %a to <4 x float>\n%g = fmul <4 x float> %f, splat (float -0.5)\n"
      "%r = fptosi <4 x float> %g to <4 x i8>",
      "%r = call <4 x i8> @llvm.ssub.sat(<4 x i8> %a, <4 x i8> %b)",
      "%r = call <4 x i8> @llvm.scmp(<4 x i8> %a, <4 x i8> %b)",
      "%r = call <4 x i8> @llvm.ctlz(<4 x i8> %b, i1 false)",
      "%m = call i8 @llvm.vector.reduce.smin(<4 x i8> %a)\n%n = ashr i8 %m, 1\n"
      "%r = insertelement <4 x i8> %b, i8 %n, i32 2",
      "br label %loop\nloop:\n%i = phi i32 [0, %0], [%j, %loop]\n"
      "%x = phi <4 x i8> [%a, %0], [%r, %loop]\n%j = add i32 %i, 1\n"
      "%r = shufflevector <4 x i8> %x, <4 x i8> %b, <4 x i32> <i32 1, i32 2, i32 3, i32 5>\n"
      "%more = icmp ult i32 %j, 2\nbr i1 %more, label %loop, label %done\ndone:"};
  auto Folded = [&](const std::string &Language, const std::string &Text) {
    ToolRun Run = runProgram(
        {TC.tool("clang"), "-O2", "-w", "-S", "-emit-llvm", "-x", Language, "-", "-o", "-"}, Text);
    return StringRef(Run.Out).split("ret i32 ").second.split('\n').first.str() + Run.Err;
  };
  for (const char *Body : Bodies) {
    std::string IR = "define i32 @test() {\n"
                     "%a = bitcast i32 u0x80F3057E to <4 x i8>\n"
                     "%b = bitcast i32 u0x7F02FD7E to <4 x i8>\n" +
                     std::string(Body) + "\n%all = bitcast <4 x i8> %r to i32\nret i32 %all\n}\n";
    std::string Right = Folded("ir", IR);
    ASSERT_THAT(Right, testing::MatchesRegex("-?[0-9]+")) << Body;
    EXPECT_EQ(Folded("c", inC(IR)), Right) << inC(IR);
  }
}

CSource findOn22(const Case &Subject) {
  Oracle Judge(must(findToolchain("22")), {});
  Outcome Seen = must(Judge.judge(Subject, {.Repeat = false}));
  EXPECT_TRUE(isBug(Seen.Result));
  return must(findC({Subject, Seen}, Judge));
}

TEST(FindC, GivesCOnWhichClangCrashes) {
  LF_NEED_LLVM(TC, "22");
  CSource Found = findOn22({R"(define <8 x half> @test(<8 x half> %a) {
    %r = call <8 x half> @llvm.canonicalize(<8 x half> %a)
    ret <8 x half> %r
  })",
                            {.Triple = DefaultTriple, .Features = {"+f16c"}}});
  EXPECT_THAT(Found.Command, HasSubstr("-mf16c"));
  ToolRun Run = runProgram({TC.tool("clang"), "-fno-crash-diagnostics", "-O2", "-mf16c", "-S", "-x",
                            "c", "-", "-o", "-"},
                           Found.Text);
  EXPECT_THAT(Run.Err, HasSubstr("Cannot select"));
}

TEST(FindC, GivesNothingWhereClangDoesNotFail) {
  LF_NEED_LLVM(TC, "22");
  // clang passes a _Float16 in memory when there is no SSE2, or refuses it.
  EXPECT_EQ(findOn22({"define <1 x half> @test(<1 x half> %a) { ret <1 x half> %a }",
                      {.Triple = "i686-unknown-linux-gnu", .Features = {"+sse"}}})
                .Text,
            "");
}

} // namespace
} // namespace lanefuzz
