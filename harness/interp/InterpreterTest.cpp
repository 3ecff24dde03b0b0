#include "harness/interp/Interpreter.h"

#include "harness/ir/Parse.h"
#include "harness/testing/Testing.h"
#include "harness/x86/Bfloat.h"

namespace lanefuzz::interp {
namespace {

using testing::HasSubstr;

/// Body computes %r, of type Type, which is stored at %p. The result is its bytes as one number in
/// hex, with '?' for an unspecified digit; or else how the run ended.
std::string evaluate(StringRef Type, StringRef Body, DivergenceSet Tolerated = 0,
                     StringRef Rest = "") {
  llvm::LLVMContext Context;
  auto M = must(parseIR(("define void @kernel(ptr %p, ptr %q) {\n" + Body + "\nstore " + Type +
                         " %r, ptr %p, align 1\nret void\n}\n" + Rest)
                            .str(),
                        Context));
  interp::Run Result = Interpreter(*M->getFunction("kernel")).run({}, {Tolerated});
  if (Result.How != Status::Finished)
    return Result.How == Status::Undefined   ? "undefined"
           : Result.How == Status::Unjudged  ? "unjudged"
           : Result.How == Status::OverLimit ? "over the limit"
                                             : Result.Why;
  std::string Digits;
  for (auto [Byte, Specified] : llvm::zip(Result.Objects[0].Final, Result.Objects[0].Specified))
    for (int Shift : {0, 4})
      Digits += (Specified >> Shift & 15) == 15 ? llvm::hexdigit(Byte >> Shift & 15, true) : '?';
  return {Digits.rbegin(), Digits.rend()};
}

struct Example {
  StringRef Type;
  StringRef Body;
  StringRef Result;
};

void expectAll(std::initializer_list<Example> Examples, DivergenceSet Tolerated = 0) {
  for (const Example &Each : Examples)
    EXPECT_EQ(evaluate(Each.Type, Each.Body, Tolerated), Each.Result.str()) << Each.Body.str();
}

TEST(Interpreter, PoisonStaysInItsLane) {
  expectAll({
      {"<2 x i8>", "%r = add nsw <2 x i8> <i8 127, i8 1>, <i8 1, i8 1>", "02??"},
      {"<2 x i8>", "%r = shl <2 x i8> <i8 1, i8 1>, <i8 7, i8 8>", "??80"},
      {"<2 x i8>", "%r = lshr exact <2 x i8> <i8 3, i8 2>, <i8 1, i8 1>", "01??"},
      {"<2 x i8>", "%r = or disjoint <2 x i8> <i8 3, i8 2>, <i8 1, i8 1>", "03??"},
      {"<2 x i8>", "%r = trunc nuw <2 x i16> <i16 256, i16 255> to <2 x i8>", "ff??"},
      {"<2 x i8>", "%r = fptoui <2 x float> <float 256.0, float -0.5> to <2 x i8>", "00??"},
      {"i8", "%r = select i1 false, i8 poison, i8 7", "07"},
      {"i8", "%r = and i8 poison, 0", "??"},
      {"i8", "%f = freeze i8 poison\n%r = and i8 %f, 15", "0?"},
      {"i8", "%s = shl i8 1, undef\n%r = and i8 %s, 0", "??"},
      {"i8", "%r = call i8 @llvm.ctlz.i8(i8 0, i1 true)", "??"},
      {"i8", "%r = call range(i8 0, 4) i8 @llvm.ctpop.i8(i8 -1)", "??"},
      {"float", "%r = fadd ninf float 0x7FF0000000000000, 1.0", "????????"},
      {"float", "%r = fadd reassoc float 1.0, 1.0", "????????"},
  });
}

TEST(Interpreter, TellsUndefinedBehaviourFromWhatItCannotJudge) {
  expectAll({
      {"i8", "%r = udiv i8 1, 0", "undefined"},
      {"i8", "%r = srem i8 -128, -1", "undefined"},
      {"i8", "%f = freeze i8 poison\n%r = udiv i8 1, %f", "unjudged"},
      {"i8", "%a = getelementptr i8, ptr %q, i64 -1025\n%r = load i8, ptr %a", "undefined"},
      {"i16", "%a = getelementptr i8, ptr %q, i64 1\n%r = load i16, ptr %a", "undefined"},
      {"i8", "%r = load i8, ptr null", "undefined"},
      {"i8", "br i1 poison, label %a, label %a\na: %r = add i8 0, 0", "undefined"},
      {"i8", "%f = freeze i1 poison\nbr i1 %f, label %a, label %a\na: %r = add i8 0, 0",
       "unjudged"},
      {"i8", "br label %a\na: br i1 true, label %a, label %b\nb: %r = add i8 0, 0",
       "over the limit"},
      {"i8", "%r = call i8 asm \"\", \"=r\"()", "the interpreter does not model inline assembly"},
      {"float", "%r = call float @llvm.sin.f32(float 1.0)",
       "the interpreter does not model llvm.sin"},
  });
}

TEST(Interpreter, RefusesCallsWhoseTwoSidesDisagree) {
  StringRef Call = "%r = call <32 x i8> @f()";
  EXPECT_EQ(evaluate("<32 x i8>", Call, 0, "define fastcc <32 x i8> @f() { ret <32 x i8> undef }"),
            "undefined");
  EXPECT_EQ(evaluate("<32 x i8>", Call, 0,
                     "define <32 x i8> @f() \"target-features\"=\"+avx\" { ret <32 x i8> undef }"),
            "unjudged");
  EXPECT_EQ(evaluate("i8", "%r = call zeroext i8 @f()", 0, "define i8 @f() { ret i8 1 }"),
            "undefined");
}

TEST(Interpreter, FollowsTheLifetimeOfAnAlloca) {
  auto With = [](StringRef Before, StringRef During, StringRef After) {
    return evaluate("i8",
                    ("%a = alloca i8\n" + Before + "\ncall void @llvm.lifetime.start.p0(ptr %a)\n" +
                     During + "\ncall void @llvm.lifetime.end.p0(ptr %a)\n" + After)
                        .str());
  };
  StringRef Store = "store i8 7, ptr %a", Load = "%r = load i8, ptr %a";
  EXPECT_EQ(With("", (Store + "\n" + Load).str(), ""), "07");
  EXPECT_EQ(With(Store, Load, ""), "undefined");
  EXPECT_EQ(With("", Load, Store), "undefined");
  EXPECT_EQ(With("", Store, Load), "??"); // Poison, and not undefined behaviour.
}

TEST(Interpreter, HoldsCallsToTheirAttributes) {
  StringRef Callees = R"(@g = global i8 1
    define i8 @writes(ptr %p) { store i8 1, ptr %p  ret i8 2 }
    define i8 @passes(ptr %p) { %r = call i8 @writes(ptr %p)  ret i8 %r }
    define i8 @reads(ptr %p) { %x = load i8, ptr %p  ret i8 2 }
    define i8 @global(ptr %p) { store i8 1, ptr @g  ret i8 2 }
    define i8 @local(ptr %p) { %a = alloca i8  %r = call i8 @writes(ptr %a)  ret i8 %r }
    define i8 @both(ptr noalias %a, ptr %b) { store i8 1, ptr %a  %r = load i8, ptr %b  ret i8 %r }
    declare i32 @putchar(i32))";
  for (auto [Call, Result] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"@writes(ptr %q) memory(none)", "undefined"},
           {"@writes(ptr %q) memory(read)", "undefined"},
           {"@writes(ptr %q) memory(argmem: write)", "02"},
           {"@passes(ptr %q) memory(argmem: read)", "undefined"},
           {"@writes(ptr readonly %q)", "undefined"},
           {"@passes(ptr readonly %q)", "undefined"},
           {"@reads(ptr readnone %q)", "undefined"},
           {"@reads(ptr readonly %q) memory(argmem: read)", "02"},
           {"@global(ptr %q) memory(argmem: readwrite)", "undefined"},
           {"@local(ptr %q) memory(none)", "02"},
           {"@writes(ptr %q) noreturn", "undefined"},
           {"@local(ptr dereferenceable(1) null)", "undefined"},
           {"@local(ptr align 2 getelementptr (i8, ptr null, i64 1))", "02"},
           {"@local(ptr noundef align 2 getelementptr (i8, ptr null, i64 1))", "undefined"},
           {"@both(ptr %q, ptr %q)", "undefined"},
           {"@both(ptr %q, ptr @g)", "01"}})
    EXPECT_EQ(evaluate("i8", ("%r = call i8 " + Call).str(), 0, Callees), Result.str())
        << Call.str();
  EXPECT_EQ(evaluate("i32", "%r = call i32 @putchar(i32 65) memory(none)", 0, Callees),
            "undefined");
}

TEST(Interpreter, TellsUndefFromAValueThatItDoesNotKnow) {
  auto Passing = [](StringRef Making) {
    return evaluate("i8", (Making + "\n%r = call i8 @f(i32 noundef %x)").str(), 0,
                    "define i8 @f(i32 %x) { ret i8 1 }");
  };
  EXPECT_EQ(Passing("%x = bitcast i32 undef to i32"), "undefined");
  EXPECT_EQ(Passing("%a = alloca i32\nstore i16 0, ptr %a\n%x = load i32, ptr %a"), "undefined");
  EXPECT_EQ(Passing("%x = add i32 undef, 1"), "unjudged");
  EXPECT_EQ(Passing("%x = and i32 undef, 0"), "01");
  EXPECT_EQ(Passing("%x = freeze i32 undef"), "01");
  EXPECT_EQ(Passing("%n = fdiv float 0.0, 0.0\n%x = bitcast float %n to i32"), "01");
  expectAll({{"i8", "%a = alloca i8\n%r = load i8, ptr %a, !noundef !{}", "undefined"},
             {"i8", "br i1 undef, label %a, label %a\na: %r = add i8 0, 0", "undefined"}});
}

TEST(Interpreter, DoesNotJudgeAccessesThatBreakAliasMetadata) {
  StringRef Nodes = R"(!0 = !{!"root"}  !1 = !{!"int", !0, i64 0}  !2 = !{!"float", !0, i64 0}
    !3 = !{!1, !1, i64 0}  !4 = !{!2, !2, i64 0}
    !5 = distinct !{!5}  !6 = distinct !{!6, !5}  !7 = !{!6})";
  auto Tagged = [&](StringRef Store, StringRef Load) {
    return evaluate(
        "i8", ("store i8 1, ptr %q, " + Store + "\n%r = load i8, ptr %q, " + Load).str(), 0, Nodes);
  };
  EXPECT_EQ(Tagged("!tbaa !3", "!tbaa !3"), "01");
  EXPECT_EQ(Tagged("!tbaa !3", "!tbaa !4"), "unjudged");
  EXPECT_EQ(Tagged("!alias.scope !7", "!alias.scope !7"), "01");
  EXPECT_EQ(Tagged("!alias.scope !7", "!noalias !7"), "unjudged");
}

TEST(Interpreter, RunsAtomicsAndEmptyAssembly) {
  expectAll(
      {{"i8", "store i8 5, ptr %q\natomicrmw nand ptr %q, i8 6 seq_cst\n%r = load i8, ptr %q",
        "fb"},
       {"i8",
        "store i8 5, ptr %q\ncmpxchg ptr %q, i8 5, i8 9 seq_cst seq_cst\n%r = load i8, ptr %q",
        "09"},
       {"i8",
        "call void asm sideeffect \"\", \"~{memory}\"()\n%r = call i8 asm \"\", \"=r,0\"(i8 3)",
        "03"}});
}

TEST(Interpreter, LeavesOpenWhatTheLanguageReferenceDoes) {
  expectAll({
      {"float", "%r = fdiv float 0.0, 0.0", "?f??????"},
      {"i8", "%n = fdiv float 0.0, 0.0\n%c = fcmp uno float %n, 0.0\n%r = zext i1 %c to i8", "01"},
      {"half", "%r = fneg half 0xH7D01", "fd01"},
      {"half", "%r = call half @llvm.minnum.f16(half 0.0, half -0.0)", "?000"},
      {"half", "%r = call half @llvm.minimum.f16(half 0.0, half -0.0)", "8000"},
      {"half", "%r = call half @llvm.maxnum.f16(half 0xH7E00, half 1.0)", "3c00"},
      {"half", "%r = call half @llvm.maxnum.f16(half 0xH7D00, half 1.0)", "????"},
      {"half", "%r = call half @llvm.maximumnum.f16(half 0xH7D00, half 1.0)", "3c00"},
      {"i8",
       "%n = call half @llvm.minimum.f16(half 0xH7D00, half 1.0)\n%m = fadd half %n, 1.0\n"
       "%c = fcmp uno half %m, 0.0\n%r = zext i1 %c to i8",
       "01"},
      {"i12", "store i12 1, ptr %q\nstore i8 1, ptr %q\n%r = load i12, ptr %q", "????"},
      {"half", "%r = call half @llvm.fmuladd.f16(half 3.0, half 683.0, half 0xH0001)", "680?"},
      {"<4 x i1>", "%r = bitcast i4 5 to <4 x i1>", "?5"},
      {"i4", "store i8 1, ptr %q\n%r = load i4, ptr %q", "??"},
      {"i4", "store i4 1, ptr %q\n%r = load i4, ptr %q", "?1"},
      {"{i8, i16}", "%r = insertvalue {i8, i16} zeroinitializer, i16 2, 1", "0002??00"},
  });
}

TEST(Interpreter, ComputesTheExactFunctionsOfTheMathsLibrary) {
  auto Part = [](StringRef Call, StringRef Pair, unsigned Index, StringRef Type) {
    return evaluate(Type, llvm::formatv("%b = call {0} @llvm.{1}\n%r = extractvalue {0} %b, {2}",
                                        Pair, Call, Index)
                              .str());
  };
  EXPECT_EQ(Part("frexp(float -12.0)", "{float, i32}", 0, "float"), "bf400000");
  EXPECT_EQ(Part("frexp(half 0xH0001)", "{half, i32}", 1, "i32"), "ffffffe9");
  EXPECT_EQ(Part("frexp(float 0.0)", "{float, i32}", 1, "i32"), "00000000");
  EXPECT_EQ(Part("frexp(half 0xH7C00)", "{half, i32}", 1, "i32"), "????????");
  EXPECT_EQ(Part("modf(float -2.0)", "{float, float}", 0, "float"), "80000000");
  EXPECT_EQ(Part("modf(float -2.5)", "{float, float}", 1, "float"), "c0000000");
  EXPECT_EQ(Part("modf(half 0xHFC00)", "{half, half}", 0, "half"), "8000");
  EXPECT_EQ(evaluate("i64", "%r = call i64 @lrintf(float 2.5)", 0, "declare i64 @lrintf(float)"),
            "0000000000000002");
}

TEST(Interpreter, KnowsOnlyTheLeadingBitsOfAnEstimate) {
  EXPECT_EQ(evaluate("float", "%v = call <4 x float> @llvm.x86.sse.rcp.ps(<4 x float> splat (float "
                              "3.0))\n%r = extractelement <4 x float> %v, i32 1"),
            "3eaa????");
}

TEST(Interpreter, ToleratesADivergenceOnlyWhereItCanShow) {
  StringRef Tie = "%r = sitofp <2 x i32> <i32 16842753, i32 3> to <2 x bfloat>";
  expectAll({{"<2 x bfloat>", Tie, "40404b81"}});
  expectAll({{"<2 x bfloat>", Tie, "40404b8?"}}, ConversionRoundsTwice);
  StringRef Tiny = "%r = fptrunc <2 x float> <float 0x37F0000000000000, float 1.0> to <2 x bfloat>";
  expectAll({{"<2 x bfloat>", Tiny, "3f800020"}});
  expectAll({{"<2 x bfloat>", Tiny, "3f8000?0"}}, BfloatFlush);
  StringRef Chain = "%s = fadd half 2048.0, 1.0\n%r = fadd half %s, 1.0";
  expectAll({{"half", Chain, "6800"}});
  expectAll({{"half", Chain, "680?"}, {"half", "%r = fadd half 2048.0, 1.0", "6800"}},
            ExcessPrecision);
}

TEST(Interpreter, ComputesVnniAsTheManualSays) {
  auto Lane = [](StringRef Name, StringRef Sum, StringRef Type, StringRef A, StringRef B) {
    std::string Vector = Type == "i8" ? "<16 x i8>" : "<8 x i16>";
    return evaluate("i32", llvm::formatv("%v = call <4 x i32> @llvm.x86.{0}.128(<4 x i32> splat "
                                         "(i32 {1}), {2} splat ({3} {4}), {2} splat ({3} {5}))\n"
                                         "%r = extractelement <4 x i32> %v, i32 3",
                                         Name, Sum, Vector, Type, A, B)
                               .str());
  };
  EXPECT_EQ(Lane("avx512.vpdpbusd", "1", "i8", "-1", "-128"), "fffe0201");
  EXPECT_EQ(Lane("avx512.vpdpbusds", "-2147483647", "i8", "-1", "-128"), "80000000");
  EXPECT_EQ(Lane("avx512.vpdpwssd", "0", "i16", "-32768", "-32768"), "80000000");
  EXPECT_EQ(Lane("avx512.vpdpwssds", "-1", "i16", "-32768", "-32768"), "7fffffff");
  EXPECT_EQ(Lane("avx512.vpdpwssds", "-2", "i16", "-32768", "-32768"), "7ffffffe");
  EXPECT_EQ(Lane("avx2.vpdpbsud", "0", "i8", "-1", "-128"), "fffffe00");
  EXPECT_EQ(Lane("avx2.vpdpbuuds", "-2", "i8", "1", "1"), "ffffffff");
  EXPECT_EQ(Lane("avx2.vpdpwuuds", "2147483647", "i16", "1", "1"), "80000001");
}

TEST(Interpreter, ComputesBfloatInstructionsAsTheManualSays) {
  EXPECT_EQ(convertToBfloat(0x3f808000), 0x3f80);
  EXPECT_EQ(convertToBfloat(0x3f818000), 0x3f82);
  EXPECT_EQ(convertToBfloat(0x807fffff), 0x8000);
  EXPECT_EQ(convertToBfloat(0x7f7fffff), 0x7f80);
  EXPECT_EQ(convertToBfloat(0xff800001), 0xffc0);
  // The upper product, 2^24, absorbs the 1 before the lower one cancels it.
  EXPECT_EQ(bfloatDotProduct(0x3f800000, 0x4b80cb80, 0x3f803f80), 0U);
  EXPECT_EQ(bfloatDotProduct(0x00000001, 0x00400000, 0x7f000000), 0U);
}

/// Few CPUs have these. The results are those of clang 22's constant evaluator.
TEST(Interpreter, RareInstructionsAgreeWithClang) {
  std::string Bytes = "<16 x i8> <i8 83, i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, "
                      "i8 10, i8 11, i8 12, i8 13, i8 14, i8 15>";
  std::string Start = "%m = bitcast <2 x i64> <i64 u0xF1E3C78F1F3E7CF8, i64 u0x0102040810204080> "
                      "to <16 x i8>\n%r = call ";
  EXPECT_EQ(evaluate("<16 x i8>", Start + "<16 x i8> @llvm.x86.vgf2p8affineinvqb.128(" + Bytes +
                                      ", <16 x i8> %m, i8 99)"),
            "a48682d3a34a2c8bc56f6bf27b777ced");
  EXPECT_EQ(
      evaluate("<16 x i1>",
               Start + "<16 x i1> @llvm.x86.avx512.vpshufbitqmb.128(<16 x i8> %m, " + Bytes + ")"),
      "40f9");
  EXPECT_EQ(evaluate("<4 x i32>", "%r = call <4 x i32> @llvm.x86.avx512.conflict.d.128(<4 x i32> "
                                  "<i32 5, i32 5, i32 7, i32 5>)"),
            "00000003000000000000000100000000");
}

/// VDPBF16PS as Intel's manual defines it: two FMAs that take and give no subnormals.
uint32_t twoFlushingFMAs(uint32_t Sum, uint32_t A, uint32_t B) {
  constexpr unsigned FlushToZero = 0x8000, DenormalsAreZero = 0x40;
  unsigned Control = __builtin_ia32_stmxcsr();
  __builtin_ia32_ldmxcsr(Control | FlushToZero | DenormalsAreZero);
  auto Result = llvm::bit_cast<float>(Sum);
  for (unsigned Shift : {0, 16})
    asm volatile("vfmadd231ss %2, %1, %0"
                 : "+x"(Result)
                 : "x"(llvm::bit_cast<float>(A << Shift & 0xffff'0000)),
                   "x"(llvm::bit_cast<float>(B << Shift & 0xffff'0000)));
  __builtin_ia32_ldmxcsr(Control);
  return llvm::bit_cast<uint32_t>(Result);
}

TEST(Interpreter, BfloatDotProductFitsItsDefinition) {
  if (!__builtin_cpu_supports("fma"))
    GTEST_SKIP() << "this CPU lacks fma";
  EXPECT_TRUE(dotProductModelFits(twoFlushingFMAs));
}

TEST(Interpreter, BfloatDotProductFitsTheHardware) {
  if (!__builtin_cpu_supports("avx512bf16"))
    GTEST_SKIP() << "this CPU lacks avx512bf16";
  if (!__builtin_cpu_is("intel") && !dotProductModelFitsHost())
    GTEST_SKIP() << "this CPU departs from Intel's manual, so the model is switched off here";
  EXPECT_TRUE(dotProductModelFitsHost());
}

TEST(Interpreter, TouchesOnlyTheActiveLanesOfAMaskedAccess) {
  llvm::LLVMContext Context;
  auto M = must(parseIR(R"(define void @kernel(ptr %p) {
    %v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p,
        <4 x i1> <i1 0, i1 1, i1 1, i1 0>, <4 x i32> poison)
    ret void
  })",
                        Context));
  ObjectImage Image = Interpreter(*M->getFunction("kernel")).run({}).Objects.at(0);
  EXPECT_EQ(Image.Begin, 4);
  EXPECT_EQ(Image.end(), 12);
  EXPECT_EQ(Image.Align, 4U);
}

TEST(Inputs, HoldEveryClassOfFloat) {
  llvm::LLVMContext Context;
  for (llvm::Type *Ty : {llvm::Type::getHalfTy(Context), llvm::Type::getBFloatTy(Context),
                         llvm::Type::getFloatTy(Context), llvm::Type::getDoubleTy(Context)}) {
    unsigned Seen = 0;
    for (int Offset = 0; Offset < 1000; ++Offset)
      Seen |= llvm::APFloat(Ty->getFltSemantics(), InputSet().valueAt(Ty, {0, Offset})).classify();
    EXPECT_EQ(Seen, llvm::fcAllFlags) << typeName(Ty);
  }
}

interp::Run runMainOf(StringRef IR) {
  llvm::LLVMContext Context;
  return Interpreter(*must(parseIR(IR, Context))->getFunction("main")).run({});
}

TEST(Interpreter, RunsGlobalsCallsAndLoops) {
  interp::Run Result = runMainOf(R"(
    @table = constant {i8, [2 x ptr]} {i8 0, [2 x ptr] [ptr @twice, ptr getelementptr (i8, ptr @text, i64 2)]}
    @text = global [4 x i8] c"\01\02\03\04"
    define i32 @twice(i32 %x) { %y = shl i32 %x, 1  ret i32 %y }
    define i32 @main() {
    entry:
      %slot = alloca [2 x ptr]
      call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr getelementptr (i8, ptr @table, i64 8), i64 16, i1 0)
      %both = load [2 x ptr], ptr %slot
      %f = extractvalue [2 x ptr] %both, 0
      %end = extractvalue [2 x ptr] %both, 1
      br label %loop
    loop:
      %at = phi ptr [ @text, %entry ], [ %next, %loop ]
      %sum = phi i32 [ 0, %entry ], [ %doubled, %loop ]
      %byte = load i8, ptr %at
      %wide = zext i8 %byte to i32
      %added = add i32 %sum, %wide
      %doubled = call i32 %f(i32 %added)
      %next = getelementptr inbounds i8, ptr %at, i64 1
      %more = icmp ule ptr %next, %end
      br i1 %more, label %loop, label %done
    done:
      ret i32 %doubled
    })");
  EXPECT_EQ(Result.How, Status::Finished) << Result.Why;
  EXPECT_EQ(Result.Exit, 22);
}

TEST(Interpreter, StopsAtItsLimits) {
  EXPECT_THAT(runMainOf("define i32 @main() { %r = call i32 @main() ret i32 %r }").Why,
              HasSubstr("deep"));
  EXPECT_THAT(runMainOf("@big = global [99999999999 x i32] zeroinitializer\n"
                        "define i32 @main() { %r = load i32, ptr @big ret i32 %r }")
                  .Why,
              HasSubstr("more memory"));
  EXPECT_THAT(runMainOf("@a = global i8 0 @b = global i8 0 define i32 @main() {\n"
                        "%c = icmp ult ptr @a, @b %r = zext i1 %c to i32 ret i32 %r }")
                  .Why,
              HasSubstr("where objects lie"));
}

TEST(Interpreter, RefusesValuesThatWouldTakeItsMemoryOrTime) {
  auto Why = [](const Twine &Body, const Twine &Types = "") {
    return runMainOf((Types + "\ndefine i32 @main() {\n" + Body + "\nret i32 0 }").str()).Why;
  };
  EXPECT_THAT(Why("%e = extractelement <1000000000 x i1> zeroinitializer, i32 5"),
              HasSubstr("lanes"));
  EXPECT_THAT(Why("%w = zext <60000 x i1> poison to <60000 x i16000>"), HasSubstr("bytes"));
  EXPECT_THAT(Why("%e = freeze [60000 x [60000 x {}]] poison"), HasSubstr("lanes"));
  std::string Doubling = "%t0 = type {}\n", Many;
  for (int I = 1; I < 30; ++I)
    Doubling += llvm::formatv("%t{0} = type {{ %t{1}, %t{1} }\n", I, I - 1);
  EXPECT_THAT(Why("%e = freeze [1 x %t17] poison", Doubling), HasSubstr("empty members"));
  for (int I = 0; I < 100; ++I)
    Many += "freeze <65536 x i8> zeroinitializer\n";
  EXPECT_THAT(Why(Many), HasSubstr("more memory"));
}

} // namespace
} // namespace lanefuzz::interp
