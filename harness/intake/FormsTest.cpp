// The forms of a report besides plain IR, and the target that each gets. No program is run here.
#include "harness/intake/Input.h"
#include "harness/intake/Lines.h"
#include "harness/intake/SourceAllowList.h"
#include "harness/intake/SourceCommands.h"
#include "harness/model/RunLine.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Words = std::vector<std::string>;

constexpr const char *IR = "\ndefine void @f() {\n  ret void\n}\n";
constexpr const char *Program = "#include <stdint.h>\n"
                                "int a, b;\n"
                                "\n"
                                "int f(int x) {\n"
                                "  return x\n"
                                "    + a\n"
                                "    | b;\n"
                                "}\n";
constexpr const char *MIR = "---\nname: f\nbody: |\n  bb.0:\n    RET 0\n...\n";

Report scan(const Twine &Text) {
  ReportReader Reader([](Failure &&) {});
  must(forEachLine(Text.str(), "", [&](StringRef Line, uint64_t N) { Reader.feed(Line, N); }));
  return Reader.finish();
}

std::string commandOf(const Twine &Text, const UserFlags &Flags = {}, StringRef Path = "a.md") {
  return shellCommand(must(readInput(Text.str(), Path, Flags)).Cases.front().Tgt);
}

Words sourceFlags(const Twine &Text, const Words &User = {}, bool ForRust = false) {
  Words Lines;
  for (const SourceCommand &Each : sourceCommands(scan(Text), ForRust, User))
    Lines.push_back(llvm::join(Each.Flags, " "));
  return Lines;
}

TEST(Listings, EveryWayToShowAProgramGivesTheSameText) {
  for (const char *Format : {"See:\n```c\n{0}```\nThanks", "```\n{0}```", "{0}",
                             "```console\n$ cat small.c\n{0}$ clang small.c\n```",
                             "[512] % cat small.c\n{0}[513] % clang small.c",
                             "This fails for me:\n\n{0}\nIt used to work.\n"}) {
    Report Read = scan(llvm::formatv(Format, Program));
    ASSERT_EQ(Read.Listings.size(), 1U) << Format;
    EXPECT_EQ(Read.Listings[0].Kind, Syntax::C) << Format;
    EXPECT_EQ(Read.Listings[0].Text, Program) << Format;
  }
}

TEST(Listings, TheTextOutranksItsTag) {
  auto KindOf = [](const char *Tag, const char *Text) {
    return scan(Twine("```") + Tag + "\n" + Text + "\n```").Listings.at(0).Kind;
  };
  EXPECT_EQ(KindOf("c", "template <class T> T f(T x) { return x; }"), Syntax::Cxx);
  EXPECT_EQ(KindOf("", "pub fn f(x: u8) -> u8 { x }"), Syntax::Rust);
  EXPECT_EQ(KindOf("rust", "export fn f(x: @Vector(2, u8)) void {}"), Syntax::Zig);
  EXPECT_EQ(KindOf("cpp", "#include \"Halide.h\"\nint main() {}"), Syntax::Halide);
}

TEST(Listings, ProseAndDiagnosticsAreNoPrograms) {
  EXPECT_THAT(scan("int is fine (see above), and\nstatic builds fail;\n---\nname: me\n"
                   "a.c:3:1: error: no\n    3 | int f(int x) {\n      | ^\n")
                  .Listings,
              IsEmpty());
  EXPECT_THAT(scan("long ago (in 15) it worked.\n---\nThanks").Listings, IsEmpty());
}

TEST(SourceCommands, EachLevelIsACommandAndTheUserOverridesIt) {
  const char *Text = "clang -O0 -mavx2 a.c is right, but clang -O2 -mavx2 a.c is wrong";
  EXPECT_THAT(sourceFlags(Text), ElementsAre("-O2 -mavx2", "-O0 -mavx2"));
  EXPECT_THAT(sourceFlags(Text, {"-O3"}), ElementsAre("-mavx2"));
  EXPECT_THAT(sourceFlags("With `-march=znver4 -O3`. It is fine at `-O1`."),
              ElementsAre("-march=znver4 -O3", "-march=znver4 -O1"));
  EXPECT_THAT(sourceFlags("No flags."), ElementsAre("-O2"));
  EXPECT_THAT(sourceFlags("clang -O1 -march=rv64gcv a.c"),
              ElementsAre("-O1 -march=rv64gcv --target=riscv64-unknown-linux-gnu"));
  EXPECT_THAT(sourceFlags("RUSTFLAGS=\"-C target-cpu=znver4\" cargo build --release", {}, true),
              ElementsAre("-Ctarget-cpu=znver4 -Copt-level=3"));
}

TEST(SourceCommands, CC1IsPreferredUntilTheUserGivesDriverFlags) {
  std::string Script = must(readFile(sourcePath("harness/intake/fixtures/x86-nosse2-bundle.sh")));
  EXPECT_THAT(sourceFlags(Script), ElementsAre(testing::AllOf(testing::StartsWith("-cc1 -triple"),
                                                              HasSubstr("-target-feature -sse2"))));
  EXPECT_THAT(sourceFlags(Script, {"-O3"}), ElementsAre("-msse -mno-sse2"));
}

TEST(SourceAllowList, NothingThatLoadsReadsOrWritesGetsThroughInAnyOrder) {
  const Words ForClang[] = {{"-fplugin=x.so"},
                            {"-fpass-plugin=x.so"},
                            {"-Xclang", "-load"},
                            {"-load", "x.so"},
                            {"-mllvm", "-load=x.so"},
                            {"-mllvm", "-info-output-file=x"},
                            {"-include", "x.h"},
                            {"-Ix"},
                            {"@x"},
                            {"--config=x"},
                            {"-Bx"},
                            {"-MF", "x"},
                            {"-o", "x"},
                            {"-save-temps"},
                            {"-fmodules"},
                            {"-fprofile-use=x"},
                            {"-mlink-bitcode-file", "x"},
                            {"-fsanitize-ignorelist=x"},
                            {"-target", "@x"},
                            {"-march=native"}};
  const Words ForRustc[] = {{"-Z", "llvm-plugins=x.so"},
                            {"-Zcodegen-backend=x.so"},
                            {"--extern", "m=x.so"},
                            {"-Clinker=x"},
                            {"--target", "x.json"},
                            {"-Cllvm-args=-load=x.so"},
                            {"--emit=obj=x"},
                            {"-L", "x"},
                            {"--sysroot=x"},
                            {"@x"}};
  Random R(18);
  for (int Round = 0; Round < 50; ++Round) {
    Words Clang, Rustc;
    for (int I = 0; I < 6; ++I) {
      llvm::append_range(Clang, I == 3 ? Words{"-O2", "-mavx2", "-D", "N=4"} : R.pick(ForClang));
      llvm::append_range(Rustc, I == 3 ? Words{"-C", "opt_level=3"} : R.pick(ForRustc));
    }
    EXPECT_THAT(filterClangFlags(Clang).Kept, ElementsAre("-O2", "-mavx2", "-DN=4"));
    EXPECT_THAT(filterRustcFlags(Rustc).Kept, ElementsAre("-Copt-level=3"));
  }
  EXPECT_THAT(filterClangFlags({"-c", "-fplugin=x.so"}).Dropped, ElementsAre("-fplugin=x.so"));
}

TEST(ReportTarget, TheUsersFlagsReplaceThoseOfTheSameName) {
  std::string Text = std::string("llc -mcpu=knl -mattr=+avx2 -code-model=large -O1 a.ll") + IR;
  EXPECT_EQ(commandOf(Text, Words{"-mcpu=k8", "-code-model=small"}),
            "llc -mcpu=k8 -mattr=+avx2 -O1 -code-model=small");
}

TEST(ReportTarget, InAFileTheyReplaceTheRunLineButNotItsArchitecture) {
  std::string Text = std::string("; RUN: llc -mtriple=aarch64 -mattr=+sve < %s") + IR;
  Input In = must(readInput(Text, "a.ll", Words{"-O0"}));
  EXPECT_THAT(In.Cases[0].Tgt.args(), ElementsAre("-mtriple=aarch64", "-O0"));
  EXPECT_THAT(In.Repairs, Contains(HasSubstr("+sve")));
}

TEST(ReportTarget, TheTripleIsInferred) {
  auto TripleOf = [](const Twine &Text) {
    return must(readInput(Text.str(), "a.md")).Cases[0].Tgt.Triple;
  };
  EXPECT_EQ(TripleOf(Twine("# [RISCV] Crash") + IR), "riscv64-unknown-linux-gnu");
  EXPECT_EQ(TripleOf(Twine("With -mattr=+sve2:") + IR), "aarch64-unknown-linux-gnu");
  EXPECT_EQ(TripleOf(Twine("llc -mcpu=pwr9 a.ll") + IR), "powerpc64le-unknown-linux-gnu");
  EXPECT_EQ(
      TripleOf("See\ndefine void @f() {\n  call void @llvm.aarch64.hint(i32 0)\n ret void\n}"),
      "aarch64-unknown-linux-gnu");
  EXPECT_EQ(TripleOf(Twine("Unlike [AArch64], with -mattr=+avx2:") + IR), "");
  EXPECT_EQ(TripleOf(Twine("[RISCV] llc -mtriple=i686 a.ll") + IR), "i686");
}

TEST(ReportTarget, AFlagWithoutATranslationGetsANote) {
  EXPECT_THAT(must(readInput(std::string("clang -O2 -march=armv9-a a.c") + IR, "a.md")).Repairs,
              Contains(HasSubstr("-march=armv9-a")));
}

TEST(ReportTarget, OptCommands) {
  EXPECT_EQ(commandOf(Twine("0. Program arguments: bin/opt -S -passes=default<O3> a.ll") + IR),
            "opt '-passes=default<O3>' | llc");
  EXPECT_EQ(commandOf(Twine("Try (opt -p 'function(sroa)' -mcpu=knl a.ll | llc -O1).") + IR),
            "opt '-passes=function(sroa)' -mcpu=knl | llc -mcpu=knl -O1");
  EXPECT_EQ(commandOf(Twine("; RUN: opt -O2 -load-pass-plugin=x.so -S < %s") + IR, {}, "a.ll"),
            "opt '-passes=default<O2>' | llc");
  EXPECT_EQ(commandOf(Twine("opt -passes=view-cfg a.ll") + IR), "llc");
}

TEST(ReportTarget, PassFlagsAreForMIROnly) {
  const char *Command = "llc -mcpu=knl -run-pass greedy a.mir\n";
  for (const char *Format : {"{0}```\n{1}```\n", "{0}```yaml\n{1}```\n", "{0}\n{1}\nThanks"}) {
    Input In = must(readInput(llvm::formatv(Format, Command, MIR), "a.md"));
    EXPECT_EQ(In.Cases[0].IR, MIR) << Format;
    EXPECT_EQ(shellCommand(In.Cases[0].Tgt), "llc -mcpu=knl -run-pass=greedy -x=mir") << Format;
  }
  EXPECT_EQ(commandOf(Twine("# RUN: llc -start-before=greedy %s\n") + MIR, {}, "a.mir"),
            "llc -start-before=greedy -x=mir");
  EXPECT_EQ(commandOf(Twine("llc -stop-after=greedy a.ll") + IR + "gives\n```\n" + MIR + "```"),
            "llc");
}

} // namespace
} // namespace lanefuzz
