#include "harness/intake/Input.h"

#include "harness/intake/Limits.h"
#include "harness/ir/Parse.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char *Module = R"(target triple = "x86_64-pc-windows-msvc"

@text = constant [4 x i8] c"a; b"

define <4 x i32> @pick(<4 x i32> %0, i1 %1) #0 {
  br i1 %1, label %3, label %5

3:                                                ; preds = %2
  %4 = shufflevector <4 x i32> %0, <4 x i32> zeroinitializer, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  ret <4 x i32> %4

5:
  ret <4 x i32> %0
}

attributes #0 = { nounwind }
)";

Input read(const Twine &Text, StringRef Path = "report.txt") {
  return must(readInput(Text.str(), Path));
}

std::vector<std::string> argsOf(const Twine &Text, StringRef Path = "report.txt") {
  return read(Text, Path).Cases.front().Tgt.args();
}

/// The module as LLVM understands it.
std::string meaning(StringRef IR) {
  llvm::LLVMContext Context;
  std::string Text;
  llvm::raw_string_ostream(Text) << *must(parseIR(IR, Context));
  return Text;
}

std::string replaced(StringRef Text, StringRef From, StringRef To) {
  return llvm::join(llvm::split(Text, From), To);
}

/// Each line through a format with {0} for the line and {1} for its number.
std::string framed(StringRef Text, const char *Format, unsigned First = 1) {
  std::string Result;
  for (StringRef Line : llvm::split(Text, '\n'))
    Result += llvm::formatv(false, Format, Line, First++).str() + "\n";
  return Result;
}

TEST(Input, CleanFileIsKeptByteForByte) {
  for (const std::string &Text :
       {std::string(Module), "; caf\u00e9 \u2014 &amp;\n" + std::string(Module),
        std::string("@s = constant [2 x i8] c\"\u00a0\""),
        std::string("define void @f() {\n  call void @absent()\n  oops\n")}) {
    Input In = read(Text, "a.ll");
    EXPECT_EQ(In.Cases.front().IR, Text);
    EXPECT_THAT(In.Repairs, IsEmpty());
  }
  EXPECT_EQ(read(Module, "-").Cases.front().IR, Module);
  EXPECT_EQ(read("BC\xc0\xde\xff", "a.bc").Cases.front().IR, "BC\xc0\xde\xff");
}

TEST(Input, SavedOnWindowsIsTheSameFile) {
  std::string Clean = "; RUN: llc -mcpu=znver4 < %s\n" + std::string(Module);
  for (const std::string &Text :
       {"\ufeff" + Clean, replaced(Clean, "\n", "\r\n"), replaced(Clean, "\n", "\r"),
        replaced(Clean, "  ", "\u00a0\u00a0")}) {
    Input In = read(Text, "a.ll");
    EXPECT_EQ(meaning(In.Cases.front().IR), meaning(Clean));
    EXPECT_THAT(In.Cases.front().Tgt.args(), ElementsAre("-mcpu=znver4"));
  }
}

TEST(Input, IRIsBytes) {
  std::string Latin1 = "; Jos\xe9\n@s = constant [2 x i8] c\"\xe9\xff\"\n"
                       "define void @f() {\n  ret void\n}\n";
  std::string Nuls(100, '\0');
  EXPECT_EQ(read(Latin1, "a.ll").Cases[0].IR, Latin1);
  for (const std::string &Text : {Latin1 + Nuls, Latin1 + "; cut \xe2\x80"})
    for (StringRef Path : {"a.ll", "-"})
      EXPECT_EQ(meaning(read(Text, Path).Cases[0].IR), meaning(Latin1));
  EXPECT_EQ(meaning(read("Gr\xfc\xdf Gott,\n" + Nuls + Latin1).Cases[0].IR), meaning(Latin1));
}

TEST(Input, RunLines) {
  Input In = read(Twine("; RUN: not --crash llc < %s -mtriple x86_64-- \\\n"
                        "; RUN:   -mattr=+avx2,-fma 2>&1 | FileCheck %s --check-prefix=A\n"
                        "; RUN: opt -passes=verify -mcpu=k8 %s\n"
                        "; RUN: llc -O0 -verify-machineinstrs %s -o - && true\n"
                        "; RUN: llc -O0 -verify-machineinstrs -filetype=obj %s -o %t.o\n") +
                      Module,
                  "a.ll");
  ASSERT_EQ(In.Cases.size(), 2U);
  EXPECT_THAT(In.Cases[0].Tgt.args(), ElementsAre("-mtriple=x86_64--", "-mattr=+avx2,-fma"));
  EXPECT_THAT(In.Cases[1].Tgt.args(), ElementsAre("-O0", "-verify-machineinstrs"));
}

TEST(Input, OnlyCodeGenFlagsComeFromAFile) {
  std::string Text = "; RUN: llc -load ./x.so --load-pass-plugin=x.so -o out @args -stats-file=s "
                     "-x86-foo=out -mcpu='$(id)' -code-model=large -mattr=+avx2 %s\n" +
                     std::string(Module);
  Input In = read(Text, "a.ll");
  EXPECT_THAT(In.Cases.front().Tgt.args(), ElementsAre("-mattr=+avx2", "-code-model=large"));
  EXPECT_THAT(In.Repairs, Contains(HasSubstr("-load=./x.so")));
  Input Own = must(readInput(Text, "a.ll", {{"-print-after-all"}}));
  EXPECT_THAT(Own.Cases.front().Tgt.args(), ElementsAre("-print-after-all"));
}

TEST(Input, FlagsFromCommandsAndProse) {
  std::string IR = "\ndefine void @f() {\n  ret void\n}\n";
  EXPECT_THAT(argsOf("It's `bin/llc t.ll -mcpu=\"znver4\" -O1`, isn't it -O3?" + IR),
              ElementsAre("-mcpu=znver4", "-O1"));
  EXPECT_THAT(argsOf("$ llc-16 \\\n  -mattr=+avx2 t.ll" + IR), ElementsAre("-mattr=+avx2"));
  EXPECT_THAT(argsOf("Only with -mcpu=knl." + IR), ElementsAre("-mcpu=knl"));
  EXPECT_THAT(argsOf("0.\tProgram arguments: clang-19 -cc1 -triple i686-linux -O2 -target-cpu k8 "
                     "-target-feature +avx -load x.so" +
                     IR),
              ElementsAre("-mtriple=i686-linux", "-mcpu=k8", "-mattr=+avx", "-O2"));
  EXPECT_THAT(argsOf("clang -march=alderlake -mavx512f -mno-fma a.c" + IR),
              ElementsAre("-mcpu=alderlake", "-mattr=+avx512f,-fma"));
  EXPECT_THAT(argsOf("rustc -C target-cpu=znver4 -Copt-level=3 a.rs" + IR),
              ElementsAre("-mcpu=znver4", "-O3"));
}

TEST(Input, TargetFromTheModule) {
  std::string Text = replaced(Module, "nounwind", R"("target-cpu"="knl" "target-features"="+fma")");
  EXPECT_THAT(argsOf(Text),
              ElementsAre("-mtriple=x86_64-pc-windows-msvc", "-mcpu=knl", "-mattr=+fma"));
  EXPECT_THAT(argsOf(Text + "define void @other() {\n  ret void\n}\n"),
              ElementsAre("-mtriple=x86_64-pc-windows-msvc"));
}

constexpr const char *Frames[] = {"{0}",
                                  "> {0}",
                                  ">> {0}",
                                  "  {1}. {0}",
                                  "{1}: {0}",
                                  "{1}:{0}",
                                  "{1,6}\t{0}",
                                  "{1} {0}",
                                  "{1,4} | {0}",
                                  "| {0} | |",
                                  "| {1} | {0} |",
                                  "2024-05-06T07:08:09.{1}Z {0}",
                                  "[07:08:09] {0}",
                                  "[  {1}.25] {0}",
                                  "#9 {1}.5 {0}",
                                  "+{0}",
                                  "\x1b[1;31m{0}\x1b[0m\r",
                                  "(worker pid=71) {0}",
                                  "job (linux)\ttest\t2024-05-06T07:08:09Z {1}. {0}",
                                  "    {0}"};

TEST(Input, EveryFrameGivesTheSameModule) {
  std::string Mail = "Hello,\n\nwe define the kernel so:\n" + std::string(Module) + "\nThanks";
  for (const char *Frame : Frames)
    for (StringRef Text : {StringRef(Mail), StringRef(Module)}) {
      Input In = read(framed(Text, Frame));
      ASSERT_EQ(In.Cases.size(), 1U) << Frame;
      EXPECT_EQ(meaning(In.Cases[0].IR), meaning(Module)) << Frame;
      EXPECT_EQ(In.Cases[0].Tgt.Triple, "x86_64-pc-windows-msvc") << Frame;
    }
}

TEST(Input, QuotingAnyFrameChangesNothing) {
  Random R(5);
  for (int Round = 0; Round < 40; ++Round) {
    const char *Frame = R.pick(Frames);
    std::string Text = framed(framed(Module, Frame, R.between(1, 990)), "> {0}");
    EXPECT_EQ(meaning(read(Text).Cases[0].IR), meaning(Module)) << Text;
  }
}

TEST(Input, WrappedReflowedAndEscapedText) {
  std::string Quoted = framed(replaced(Module, "; preds = %2", ""), "> {0}");
  for (const std::string &Text :
       {replaced(Quoted, "i32 5, ", "i32\n> 5, "), replaced(Quoted, "\n", " "),
        "See:\n" + replaced(replaced(Module, "<", "&lt;"), ">", "&gt;"),
        "See:\n" + replaced(Module, "5:\n", "Compiling 3 of 9\n5:\n")})
    EXPECT_EQ(meaning(read(Text).Cases[0].IR), meaning(Module)) << Text;
}

TEST(Input, LinesThatAMailerBroke) {
  for (auto [Whole, Broken] : {std::pair("a; b", "a;\nb"), {"= %2", "=\n%2"}, {" c\"", "\nc\""}})
    EXPECT_EQ(meaning(read("See:\n" + replaced(Module, Whole, Broken)).Cases[0].IR),
              meaning(Module));
}

TEST(Input, CapitalLabelsAreNotProse) {
  std::string IR = "define void @f() {\n  br label %L2\nL2:   ; preds = %0\n  br label %End\n"
                   "End: ret void\n}\n";
  EXPECT_EQ(read("See:\n" + IR).Cases[0].IR, IR);
}

TEST(Input, EachFenceIsAModuleWithItsNearestCommand) {
  Input In =
      read("llc -mcpu=knl a.ll\n```llvm\ndefine void @a() { ret void }\n```\nAnd\nthen\n"
           "there\nis\n```\ndefine void @b() #0 {\n ret void\n}\n```\nllc -mcpu=k8 b.ll\n"
           "```\nattributes #0 = { cold }\n```\nLLVM ERROR: Cannot select: t1: i8 = add t2\n");
  ASSERT_EQ(In.Cases.size(), 2U);
  EXPECT_EQ(In.Cases[0].Tgt.CPU, "knl");
  EXPECT_EQ(In.Cases[1].Tgt.CPU, "k8");
  EXPECT_THAT(meaning(In.Cases[1].IR), HasSubstr("cold"));
  ASSERT_EQ(In.Reported.size(), 1U);
  EXPECT_EQ(In.Reported[0].Sig.Title, "Cannot select: i8 = add");
}

TEST(Input, SuppliesWhatThePasteLacks) {
  Input In = read(R"(The function:
define void @f(%struct.S* %s, void (i8*)* %cb) #3 comdat !dbg !4 {
  %a = tail call fastcc noundef { ptr, [1 x i64] } @pair(ptr noundef align 8 @table, <2 x i8> <i8 1, i8 2>) #4
  %b = call i32 (ptr, ...) @printf(ptr null, double 1.0), !dbg !9
    #dbg_value(i32 %b, !7, !DIExpression(), !9)
  call void @hook(void (i8*)* %cb, %struct.S* %s)
  %c = call nnan range(i8 0, 4) i8 @"odd name"()
  ret void, !tag !1
}
!1 = distinct !{!2}
)");
  std::string IR = In.Cases[0].IR;
  EXPECT_THAT(IR, HasSubstr("declare { ptr, [1 x i64] } @pair(ptr, <2 x i8>)"));
  EXPECT_THAT(IR, HasSubstr("declare i32 @printf(ptr, ...)"));
  EXPECT_THAT(IR, HasSubstr("declare void @hook(void (i8*)*, %struct.S*)"));
  EXPECT_THAT(meaning(replaced(IR, "nnan ", "")), Not(HasSubstr("!")));
  EXPECT_THAT(In.Repairs, Contains(HasSubstr("@pair, @printf, @hook, @\"odd name\"")));
  EXPECT_THAT(In.Repairs, Contains(HasSubstr("#3, #4")));
}

TEST(Input, RecognisesMLIR) {
  EXPECT_TRUE(read("// A test.\nfunc.func @f() {\n  return\n}\n", "-").IsMLIR);
  EXPECT_FALSE(read(Module, "-").IsMLIR);
  Input Pasted = read("> With -mcpu=knl:\n> ```mlir\n> module {\n> }\n> ```\n");
  EXPECT_TRUE(Pasted.IsMLIR);
  EXPECT_EQ(Pasted.Cases[0].IR, "module {\n}\n");
  EXPECT_EQ(Pasted.Cases[0].Tgt.CPU, "knl");
}

TEST(Input, BadInputGetsOneClearLine) {
  auto Refusal = [](const std::string &Text) { return errorOf(readInput(Text, "a.txt")); };
  EXPECT_EQ(Refusal(" \n"), "a.txt is empty");
  for (StringRef Wide : {StringRef("d\0e\0", 4), {"\0d\0e", 4}, {"\xff\xfe;\0", 4}})
    EXPECT_THAT(Refusal(Wide.str()), HasSubstr("a.txt is UTF-16"));
  EXPECT_THAT(Refusal("Just words."), HasSubstr("holds no LLVM IR"));
  EXPECT_THAT(Refusal("Look:\ndefine void @f() {\n  ret void\n"), HasSubstr("cut off"));
  EXPECT_THAT(errorOf(loadInput("no/such.ll")), HasSubstr("cannot read no/such.ll"));
  std::string Deep = "define void @f(" + std::string(DeepestNesting, '{') + "i8" +
                     std::string(DeepestNesting, '}') + ") {\n  ret void\n}\n";
  EXPECT_THAT(Refusal(Deep), HasSubstr("deeper than the limit"));
  EXPECT_THAT(Refusal("Look:\n" + Deep), HasSubstr("deeper than the limit"));
  std::string Large = "Look:\ndefine void @f() {\n";
  while (Large.size() < LargestPastedIR + 9999)
    Large += "  ; " + std::string(999, 'x') + "\n";
  EXPECT_THAT(Refusal(Large + "}\n"), HasSubstr("limit of 16 MB"));
}

} // namespace
} // namespace lanefuzz
