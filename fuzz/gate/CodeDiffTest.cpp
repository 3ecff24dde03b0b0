#include "fuzz/gate/CodeDiff.h"
#include "harness/symbols/FunctionMap.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::ElementsAre;

constexpr StringRef Source = R"(
#define FUNCTION static __attribute__((noinline, used)) int
volatile int Sink[64];
FUNCTION zeroExtend(int X) { return Sink[1] + (X & 255); }
FUNCTION signExtend(int X) { return Sink[2] - (signed char)X; }
FUNCTION combine(int X) {
  if (X == 11) Sink[3] = 300;
  if (X == 22) Sink[4] = 400;
  if (X == 33) Sink[5] = 500;
  if (X == 44 GUARD) Sink[6] = EXTEND(X + Sink[8]);
  return Sink[7];
}
FUNCTION caller(int X) { return combine(X) + zeroExtend(X) + signExtend(X); }
int entry(int X) { return caller(X) * Sink[9]; }
)";

class Diff : public testing::Test {
protected:
  std::string build(const std::string &Guard, const std::string &Extend) {
    std::string Path = Folder.path("lib" + Twine(Count++) + ".so");
    ToolRun Run = runProgram({must(findToolchain("22")).tool("clang"), "-xc", "-", "-O2", "-fPIC",
                              "-shared", "-DGUARD=" + Guard, "-DEXTEND=" + Extend, "-o", Path},
                             Source);
    EXPECT_EQ(Run.Exit, 0) << Run.Err;
    return Path;
  }
  /// The names of the functions that differ from the source as it is.
  std::vector<std::string> changedBy(const std::string &Guard, const std::string &Extend) {
    std::string Patched = build(Guard, Extend);
    Found = must(diffCode(Patched, must(LibraryCode::load(Patched)), build("", "zeroExtend")));
    FunctionMap Map = must(FunctionMap::load({.Library = Patched}));
    std::vector<std::string> Names;
    Names.reserve(Found.Functions.size());
    for (uint64_t Address : Found.Functions)
      Names.push_back(Map.at(Address)->name());
    return Names;
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  unsigned Count = 0;
  CodeDiff Found;
};

TEST_F(Diff, FindsNothingInARebuild) { EXPECT_THAT(changedBy("", "zeroExtend"), ElementsAre()); }

TEST_F(Diff, FindsANewGuardAndNotTheCodeThatItMoved) {
  EXPECT_THAT(changedBy("&& Sink[10] > Sink[11] * 77 && Sink[12]", "zeroExtend"),
              ElementsAre("combine"));
  EXPECT_THAT(Found.ChangedBlocks, testing::Not(testing::IsEmpty()));
  EXPECT_THAT(Found.NearbyBlocks, testing::Not(testing::IsEmpty()));
}

TEST_F(Diff, FindsACallOfAnotherFunction) {
  EXPECT_THAT(changedBy("", "signExtend"), ElementsAre("combine"));
  EXPECT_LT(Found.ChangedBlocks.size(), Found.NearbyBlocks.size());
}

} // namespace
} // namespace lanefuzz
