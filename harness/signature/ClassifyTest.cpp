#include "harness/signature/Classify.h"

#include "harness/signature/Formats.h"
#include "harness/signature/Frames.h"
#include "harness/signature/LogScanner.h"
#include "harness/testing/Testing.h"

#include <csignal>
#include <set>

namespace lanefuzz {
namespace {
using testing::HasSubstr;

/// A fixture is the expected failures, a line each as "SIGNATURE | TITLE", an empty line, and a
/// log.
std::pair<std::string, std::string> readFixture(StringRef Name) {
  std::string Text = must(readFile(sourcePath("harness/signature/fixtures/" + Name)));
  auto [Expected, Log] = StringRef(Text).split("\n\n");
  return {Expected.str(), Log.str()};
}

std::vector<std::string> fixtureNames() {
  std::vector<std::string> Names;
  for (const std::string &Path : listFolder(sourcePath("harness/signature/fixtures")))
    Names.push_back(llvm::sys::path::filename(Path).str());
  return Names;
}

Outcome classify(Ending How, int Code, StringRef Log = {}) {
  return classifyCompile({.How = How, .Code = Code, .Err = Log.str()});
}

Outcome aborted(StringRef Fixture, int Signal = SIGABRT) {
  return classify(Ending::Signaled, Signal, readFixture(Fixture).second);
}

TEST(Formats, FixturesGiveWhatTheyState) {
  for (const std::string &Name : fixtureNames()) {
    auto [Expected, Log] = readFixture(Name);
    std::vector<std::string> Found;
    for (const Failure &F : scanLog(Log))
      Found.push_back(F.Sig.Text + " | " + F.Sig.Title);
    EXPECT_EQ(Found.empty() ? "none" : llvm::join(Found, "\n"), Expected) << Name;
  }
}

TEST(Formats, EveryRowHasAFixture) {
  std::string Logs;
  for (const std::string &Name : fixtureNames())
    Logs += readFixture(Name).second;
  for (const Format &Row : allFormats())
    EXPECT_TRUE(Pattern(("(?m)" + Row.Source).str()).occursIn(Logs)) << Row.Source.str();
}

TEST(Classify, CleanRunIsOk) {
  EXPECT_EQ(classify(Ending::Exited, 0).Result, Verdict::Ok);
  Outcome Warned = classify(Ending::Exited, 0, "warning: stack frame size exceeds limit\n");
  EXPECT_EQ(Warned.Result, Verdict::Ok);
  EXPECT_EQ(Warned.Sig.Text, "");
}

TEST(Classify, SignalHasOneSignatureInEveryFormOfDump) {
  Outcome Named = aborted("signal-symbolized.log", SIGSEGV);
  Outcome Bare = aborted("signal-bare.log", SIGSEGV);
  EXPECT_EQ(Named.Sig.Text, "crash: fatal signal in isel");
  EXPECT_EQ(Named.Sig.Text, Bare.Sig.Text);
  EXPECT_EQ(Named.Sig.Text, aborted("signal-backtrace-symbols.log", SIGSEGV).Sig.Text);
  EXPECT_EQ(Named.Sig.Kind, "fatal signal in isel at llvm::EVT::isExtendedFixedLengthVector");
  EXPECT_EQ(Named.Sig.Kind, Bare.Sig.Kind);
  EXPECT_EQ(Named.Sig.Site, "764-9d0-341-ac5");
  EXPECT_EQ(Named.Sig.Site, Bare.Sig.Site);
  EXPECT_THAT(Bare.Sig.Title, HasSubstr("SIGSEGV in X86 DAG->DAG"));
  EXPECT_TRUE(Bare.Sig.Broad);
}

TEST(Classify, CorruptHeapIsOneFailureHoweverItShows) {
  EXPECT_TRUE(aborted("heap-free.log").sameFailure(aborted("signal-bare.log", SIGSEGV)));
}

TEST(Classify, CannotSelectKeepsElementTypesButNotLanes) {
  auto Of = [](StringRef Node) {
    return classify(Ending::Signaled, SIGABRT, ("LLVM ERROR: Cannot select: " + Node).str()).Sig;
  };
  EXPECT_EQ(Of("t391: v16f32 = fp_extend t442").Text,
            Of("0x55d0c8: v4f32 = fp_extend 0x55d0f0").Text);
  EXPECT_NE(Of("t3: v4f32 = fp_extend t2").Text, Of("t3: v4f64 = fp_extend t2").Text);
  EXPECT_EQ(Of("t3: v4f64 = fp_extend t2").Kind, "Cannot select: fp_extend");
}

TEST(Classify, SignaturesSurviveRewording) {
  auto Of = [](StringRef Message) {
    return classify(Ending::Signaled, SIGABRT, ("LLVM ERROR: " + Message + "\n").str()).Sig;
  };
  for (auto [Old, New] :
       {std::pair("Do not know how to widen the result of this operator!",
                  "do not know how to widen the result of this operator"),
        {"Don't know how to custom type legalize this operation!",
         "dont know how to custom-type-legalize this operation."},
        {"Cannot select: t3: v4f32 = fp_extend t2", "cannot select: t3: v4f32 = fp_extend t2"},
        {"Cannot emit physreg copy instruction", "cannot emit physreg-copy: instruction!"}}) {
    EXPECT_EQ(Of(Old), Of(New)) << New;
    EXPECT_TRUE(Of(Old).sameKind(Of(New))) << New;
    EXPECT_EQ(Of(Old).Broad, Of(New).Broad) << New;
    EXPECT_EQ(Of(Old).Pass, Of(New).Pass) << New;
  }
  EXPECT_NE(Of("A < B"), Of("A > B"));
}

TEST(Classify, UnknownProcessorOutranksTheEnding) {
  std::string Log = readFixture("unknown-cpu.log").second;
  for (Ending How : {Ending::Exited, Ending::Signaled, Ending::TimedOut})
    EXPECT_EQ(classify(How, How == Ending::Signaled ? SIGABRT : 0, Log).Result,
              Verdict::Unsupported);
}

TEST(Classify, EndingsWithoutAKnownMessage) {
  EXPECT_EQ(classify(Ending::TimedOut, 0).Result, Verdict::Hang);
  EXPECT_EQ(classify(Ending::TooMuchOutput, 0).Sig.Kind, "hang");
  EXPECT_EQ(classify(Ending::Signaled, SIGSEGV).Sig.Title, "SIGSEGV");
  EXPECT_EQ(classify(Ending::Exited, 139).Result, Verdict::Crash);
  EXPECT_EQ(classify(Ending::Signaled, SIGKILL).Result, Verdict::Inconclusive);
  EXPECT_EQ(classify(Ending::Exited, 127, "llc: not found\n").Result, Verdict::Inconclusive);
  Outcome Refused = classify(Ending::Exited, 1, "error: couldn't allocate output register\n");
  EXPECT_EQ(Refused.Result, Verdict::Misuse);
  EXPECT_EQ(Refused.Sig.Title, "couldn't allocate output register");
  EXPECT_EQ(classify(Ending::Exited, 1, "LLVM ERROR: no such thing\n").Result, Verdict::Misuse);
  EXPECT_EQ(classify(Ending::Signaled, SIGABRT, "LLVM ERROR: no such thing\n").Result,
            Verdict::Crash);
}

TEST(Classify, StackOverflowIgnoresWhereTheCycleStarts) {
  auto Starting = [](unsigned Phase) {
    std::string Log = "Stack dump:\n2.\tRunning pass 'X86 DAG->DAG Instruction Selection' on "
                      "function '@f'\n";
    for (unsigned I = 0; I < 256; ++I)
      Log += llvm::formatv("{0} libLLVM.so 0x00007ffff3eb8{1}00\n", I, (I + Phase) % 3).str();
    return classify(Ending::Signaled, SIGSEGV, Log).Sig;
  };
  EXPECT_EQ(Starting(0).Text, "crash: stack overflow in isel");
  EXPECT_EQ(Starting(0).Site, Starting(1).Site);
}

TEST(Frames, DistantSymbolIsNotTrusted) {
  EXPECT_EQ(parseFrame("4 clang 0x0000000102a4 llvm::near(int) + 36")->Name, "llvm::near");
  EXPECT_EQ(parseFrame("4 clang 0x0000000102a4 llvm::far(int) + 2318404")->Name, "");
}

TEST(Signature, IsOneLineWhenANodeNameIsCutShort) {
  EXPECT_EQ(classify(Ending::Signaled, SIGABRT, "LLVM ERROR: Cannot select: t3: i8 = <<odd\nmore\n")
                .Sig.Text,
            "crash: Cannot select: i8 = odd");
}

TEST(Signature, PassNamesHoldAcrossReleases) {
  EXPECT_EQ(stablePassName("Simple Register Coalescing"), stablePassName("Register Coalescer"));
  EXPECT_EQ(stablePassName("Expand large fp convert"), stablePassName("Expand IR instructions"));
  EXPECT_EQ(stablePassName("Machine Copy Propagation Pass"), "machine-copy-propagation");
}

} // namespace
} // namespace lanefuzz
