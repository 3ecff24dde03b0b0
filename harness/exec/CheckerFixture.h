// What the tests of this folder share. A miscompile on demand is the code of one program, checked
// against the IR of another.
#pragma once

#include "harness/exec/CodeChecker.h"
#include "harness/exec/Driver.h"
#include "harness/exec/Witness.h"
#include "harness/ir/Parse.h"
#include "harness/runner/Compiler.h"
#include "harness/testing/Testing.h"

#include <deque>

namespace lanefuzz {

inline std::string kernel(const Twine &Body) {
  return ("define void @kernel(ptr %in, ptr %out) {\n" + Body + "\nret void\n}\n").str();
}

inline std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  EXPECT_TRUE(Text.contains(Old)) << Old.str();
  return llvm::join(llvm::split(Text, Old), New);
}

inline std::string assembly(const Twine &Text) {
  return ("call void asm sideeffect \"" + Text + "\", \"\"()").str();
}

class Checker : public testing::Test {
protected:
  void SetUp() override {
    LF_NEED_LLVM(Newest, "22");
    Tested.emplace(Newest, Limits());
  }

  std::string compile(StringRef IR) {
    ProcessResult Compiled = must(Tested->compile({IR.str(), Tgt}));
    EXPECT_TRUE(Compiled.succeeded()) << Compiled.Err << IR.str();
    return Compiled.Out;
  }

  std::unique_ptr<llvm::Module> parse(StringRef IR) {
    return must(parseIR(IR, Contexts.emplace_back(), Tgt.Triple));
  }

  Outcome check(StringRef IR, StringRef CompiledAs = {}, std::optional<int> ExpectExit = {}) {
    return checkObject({IR.str(), Tgt}, compile(CompiledAs.empty() ? IR : CompiledAs), ExpectExit);
  }

  Outcome checkObject(const Case &C, StringRef Object, std::optional<int> ExpectExit = {}) {
    auto Compile = [&](const Case &Companion) -> Expected<std::string> {
      return compile(EditCompanion ? EditCompanion(Companion.IR) : Companion.IR);
    };
    return must(Judge.check(*parse(C.IR), C, Object, {Compile, ExpectExit, Inputs}));
  }

  void expectRight(StringRef IR) {
    Outcome Result = check(IR);
    EXPECT_EQ(Result.Result, Verdict::Ok) << Result.Log << Result.Hint << IR.str();
    EXPECT_TRUE(Result.ran()) << Result.Hint << IR.str();
  }

  /// As the documentation tells users to.
  int runAlone(const std::string &Test, const Toolchain &With, unsigned Times = 1) {
    ScratchFolder Folder = must(ScratchFolder::create());
    std::vector<std::string> Llc = Tgt.args();
    Llc.insert(Llc.begin(), {With.Llc, "-filetype=obj", "-o", Folder.path("t.o")});
    ToolRun Compiled = runProgram(Llc, Test);
    EXPECT_EQ(Compiled.Exit, 0) << Compiled.Err << Test;
    ToolRun Linked = runProgram({"clang-22", "-no-pie", "--rtlib=compiler-rt", Folder.path("t.o"),
                                 "-lm", "-o", Folder.path("t")});
    EXPECT_EQ(Linked.Exit, 0) << Linked.Err;
    int Exit = runProgram({Folder.path("t")}).Exit;
    while (--Times > 0)
      EXPECT_EQ(runProgram({Folder.path("t")}).Exit, Exit);
    return Exit;
  }

  /// Checks the signature, that the driver tells the wrong code from the right every time, and that
  /// it is read back as the same input.
  std::pair<Outcome, std::string> expectCaught(const std::string &Right, const std::string &Wrong,
                                               StringRef Signature = "wrong-code: wrong value") {
    Outcome Result = check(Right, Wrong);
    EXPECT_EQ(Result.Sig.Text, Signature.str()) << Result.Hint << Wrong;
    if (!Result.Input)
      return {Result, ""};
    std::string Driver = must(driverFor(*parse(Right), Tgt, *Result.Input));
    EXPECT_EQ(runAlone(Right + Driver, Tested->toolchain()), 0) << Driver;
    EXPECT_NE(runAlone(Wrong + Driver, Tested->toolchain(), 8), 0) << Driver;
    Case Back = withoutDriver({Right + Driver, Tgt});
    EXPECT_EQ(must(driverFor(*parse(Right), Tgt, *Back.Input)), Driver);
    return {Result, Driver};
  }

  Target Tgt{DefaultTriple, "x86-64-v2"};
  Effort Inputs = Effort::Normal;
  /// Changes the IR that the checker compiles beside the program.
  std::function<std::string(std::string)> EditCompanion;
  std::deque<llvm::LLVMContext> Contexts;
  std::optional<Compiler> Tested;
  CodeChecker Judge;
};

} // namespace lanefuzz
