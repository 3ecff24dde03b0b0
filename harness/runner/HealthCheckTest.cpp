#include "harness/runner/Compiler.h"
#include "harness/runner/CompilerError.h"
#include "harness/testing/Testing.h"

#include <unistd.h>
#include <utime.h>

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using Kind = CompilerError::Kind;

class Health : public testing::Test {
protected:
  /// A wrapper that runs the script "behind", which starts as the real llc.
  Toolchain wrapper() {
    putBehind("");
    return must(findToolchain(
        writeScript(Folder, "llc", "#!/bin/sh\nexec " + Folder.path("behind") + " \"$@\"\n")));
  }
  void putBehind(const std::string &FirstLine) {
    writeScript(Folder, "behind", "#!/bin/sh\n" + FirstLine + "\nexec " + Real.Llc + " \"$@\"\n");
  }
  void expectError(Compiler &Tested, Kind What, const char *Reason, const Case &C) {
    Expected<ProcessResult> Result = Tested.compile(C);
    ASSERT_FALSE(bool(Result)) << Reason;
    must(llvm::handleErrors(Result.takeError(), [&](const CompilerError &Failure) {
      EXPECT_EQ(Failure.What, What);
      EXPECT_THAT(Failure.message(), HasSubstr(Reason));
    }));
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  Toolchain Real = must(findToolchain("22"));
  Case Good{"define void @f() { ret void }", {.Triple = DefaultTriple}};
  Case Invalid{"not IR", {.Triple = DefaultTriple}};
};

TEST_F(Health, AWrapperThatStartsToFailOnEverythingIsBroken) {
  for (auto [Fault, Reason] :
       {std::pair("exit 127", "exit code 127"), std::pair("exit 1", "exit code 1"),
        std::pair("exit 0", "wrote no output"), std::pair("kill -SEGV $$", "signal 11")}) {
    Compiler Tested(wrapper(), {});
    EXPECT_TRUE(must(Tested.compile(Good)).succeeded());
    putBehind(std::string("[ \"$1\" = --version ] || ") + Fault);
    expectError(Tested, Kind::Broken, Reason, Good);
  }
}

TEST_F(Health, AFailureOnOneCaseIsAResult) {
  Compiler Tested(wrapper(), {});
  EXPECT_TRUE(must(Tested.compile(Good)).succeeded());
  EXPECT_EQ(must(Tested.compile(Invalid)).Code, 1);
}

TEST_F(Health, AFailureOnACaseThatOnceCompiledIsAResult) {
  Compiler Tested(wrapper(), {});
  EXPECT_TRUE(must(Tested.compile(Good)).succeeded());
  putBehind("grep -qs define input.ll && kill -SEGV $$");
  EXPECT_EQ(must(Tested.compile(Good)).How, Ending::Signaled);
}

TEST_F(Health, AnotherVersionBehindAWrapperIsAChange) {
  Compiler Tested(wrapper(), {});
  putBehind("[ \"$1\" = --version ] && exec echo LLVM version 16.0.6");
  expectError(Tested, Kind::Changed, "is now LLVM 16.0.6", Invalid);
}

TEST_F(Health, AReplacedFileIsAChangeAndATouchedOneIsNot) {
  Toolchain TC = wrapper();
  Compiler Tested(TC, {});
  utimbuf LongAgo{1, 1};
  ASSERT_EQ(utime(TC.Llc.c_str(), &LongAgo), 0);
  EXPECT_TRUE(must(Tested.compile(Good)).succeeded());
  writeScript(Folder, "llc", "#!/bin/sh\nexec " + Real.Llc + " \"$@\"\n");
  expectError(Tested, Kind::Changed, "/llc are different", Good);
  Compiler StartedLater(TC, {});
  expectError(StartedLater, Kind::Changed, "/llc are different", Good);
  ASSERT_EQ(unlink(TC.Llc.c_str()), 0);
  expectError(Tested, Kind::Changed, "No such file", Good);
}

TEST_F(Health, ATruncatedLibraryIsNotACrash) {
  std::string Library = Folder.path("libLLVM.so");
  ASSERT_FALSE(llvm::sys::fs::copy_file(Real.Library, Library));
  Compiler Tested(must(findToolchain(Library)), {});
  EXPECT_TRUE(must(Tested.compile(Good)).succeeded());
  ASSERT_EQ(truncate(Library.c_str(), 1 << 20), 0);
  expectError(Tested, Kind::Changed, "libLLVM.so are different", Good);
}

} // namespace
} // namespace lanefuzz
