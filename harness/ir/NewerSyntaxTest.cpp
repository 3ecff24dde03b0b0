#include "harness/ir/NewerSyntax.h"
#include "harness/ir/FloatLiterals.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using testing::Not;

std::string reprinted(StringRef IR, unsigned Major = LLVM_VERSION_MAJOR) {
  llvm::LLVMContext Context;
  return printIR(*must(parseIR(IR, Context)), Major);
}

/// A global for each of many values of each type, with special values among them.
std::string manyFloats() {
  Random R(1);
  std::string IR;
  unsigned Count = 0;
  for (StringRef Type : {"half", "bfloat", "float", "double", "fp128"}) {
    const llvm::fltSemantics &Format = *floatFormatOf(Type);
    unsigned Width = llvm::APFloat::getSizeInBits(Format);
    llvm::APInt Exponent = llvm::APFloat::getInf(Format).bitcastToAPInt();
    for (int Round = 0; Round < 300; ++Round) {
      llvm::APInt Bits(128, {R.below(UINT64_MAX), R.below(UINT64_MAX)});
      Bits = Bits.zextOrTrunc(Width);
      if (R.oneIn(3)) // Few bits of the significand, or none.
        Bits &= llvm::APInt::getHighBitsSet(Width, Exponent.popcount() + 1 + R.below(3));
      if (R.oneIn(3))
        Bits = R.oneIn(2) ? Bits | Exponent : Bits & ~Exponent;
      IR += llvm::formatv("@g{0} = global {1} bitcast (i{2} {3} to {1})\n", Count++, Type, Width,
                          llvm::toString(Bits, 10, /*Signed=*/true));
    }
  }
  return IR + "@x = global x86_fp80 0xK4000C90FDAA22168C235\n"
              "@p = global ppc_fp128 0xM3FF00000000000003C00000000000001\n";
}

/// Each left side is as LLVM 24's llvm-dis printed the right side.
TEST(NewerSyntax, ReadsFloatsAsMainPrintsThem) {
  for (auto [New, Old] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"float 1.000000e-01", "float 0x3FB99999A0000000"},
           {"float +snan(0x200000)", "float 0x7FF4000000000000"},
           {"float +nan(0x1)", "float 0x7FF8000020000000"},
           {"float 1.401300e-45", "float 0x36A0000000000000"},
           {"float f0x40490FDB", "float 0x400921FB60000000"},
           {"double -qnan", "double 0xFFF8000000000000"},
           {"half 1.000980e+00", "half 0xH3C01"},
           {"half -inf", "half 0xHFC00"},
           {"bfloat +snan(0x1)", "bfloat 0xR7F81"},
           {"x86_fp80 f0x4000C90FDAA22168C235", "x86_fp80 0xK4000C90FDAA22168C235"},
           {"fp128 f0x40000000000000000000000000000001",
            "fp128 0xL00000000000000014000000000000000"},
           {"ppc_fp128 f0x3C000000000000013FF0000000000000",
            "ppc_fp128 0xM3FF00000000000003C00000000000001"}})
    EXPECT_THAT(reprinted(("@g = global " + New).str()), HasSubstr(Old));
}

TEST(NewerSyntax, EveryFloatSurvivesTheNewSpelling) {
  std::string Old = reprinted(manyFloats()), New = reprinted(Old, FirstWithNewFloatLiterals);
  EXPECT_THAT(New, Not(HasSubstr(" 0x")));
  EXPECT_EQ(reprinted(New), Old);
}

TEST(NewerSyntax, ReadsAttributesTypesAndDirectives) {
  constexpr StringRef IR = R"(module asm(target_features: "+sse", target_cpu: "x86-64")
    "nop"
    "ret"
@text = constant [10 x i8] c"float +inf"
declare void @g(ptr dead_on_return(4), ptr nofreeobj) #0 prefalign(16)
define half @f(i32 %x, b64 %b8, half %h) #1 {
b16:
  %r = uitofp nneg nsz i32 %x to float
  %q = bitcast b64 %b8 to ptr
  %c = call i1 @llvm.is.fpclass.f32(float %r, /* (nan) */ i32 3)
  %s = fadd half %h, +inf
  store half %s, ptr %q, !noalias !0
  ret half %s
}
attributes #0 = { flatten noipa nooutline memory(target_mem: read) }
attributes #1 = { denormal_fpenv(preservesign|ieee, float: dynamic) }
!0 = !{!1}
!1 = distinct !{!1, !2, !"scope"}
!2 = distinct !{!2, i1 true, !"domain"}
)";
  EXPECT_FALSE(linkedParserAccepts(IR));
  std::string Text = reprinted(IR);
  EXPECT_TRUE(linkedParserAccepts(Text));
  for (const char *Part :
       {"module asm \"nop\"\nmodule asm \"ret\"", "c\"float +inf\"", "b16:", "inttoptr i64 %b8",
        "fadd half %h, 0xH7C00", "target_mem1: read",
        R"("denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="dynamic,dynamic")"})
    EXPECT_THAT(Text, HasSubstr(Part));
}

TEST(NewerSyntax, AnErrorIsReportedAtItsOwnLine) {
  llvm::LLVMContext Context;
  EXPECT_THAT(errorOf(parseIR("@a = global half +inf\n\n@b = global nonsense", Context)),
              testing::StartsWith("3:"));
  for (StringRef Bad : {"half 1.0e+10", "half f0x3C", "float +nan(", "float qnan", "float +"})
    EXPECT_NE(errorOf(parseIR(("@a = global " + Bad).str(), Context)), "") << Bad.str();
}

TEST(Snapshot, ReadsAndPrintsTheFloatsThatWeDo) {
  LF_NEED_LLVM(Main, "main");
  ToolRun Printed = runProgram({Main.tool("opt"), "-S"}, reprinted(manyFloats(), Main.Major));
  ASSERT_EQ(Printed.Exit, 0) << Printed.Err;
  EXPECT_EQ(reprinted(Printed.Out), reprinted(manyFloats()));
}

} // namespace
} // namespace lanefuzz
