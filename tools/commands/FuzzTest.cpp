#include "harness/store/Store.h"
#include "harness/support/Paths.h"
#include "harness/support/Process.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

#include <csignal>
#include <sys/stat.h>
#include <unistd.h>

namespace lanefuzz {
namespace {
using testing::HasSubstr;
using Words = std::vector<std::string>;
namespace fs = llvm::sys::fs;

class Fuzz : public testing::Test {
protected:
  Words command(const Words &More) const {
    Words Args = {"fuzz", "--out", Out, "--json"};
    llvm::append_range(Args, More);
    for (const auto &[Flag, Default] :
         {std::pair("--llvm", "22"), std::pair("--seed", "1"), std::pair("--jobs", "1")})
      if (!llvm::is_contained(More, Flag))
        llvm::append_values(Args, Flag, Default);
    return Args;
  }
  ToolRun fuzz(const Words &More) const { return runLanefuzz(command(More)); }
  Store store() const { return must(Store::open(Out)); }

  /// An llc that first runs Fault, in which $in is the input file.
  std::string faultyLlc(const Twine &Fault) const {
    return writeScript(Folder, "llc",
                       "#!/bin/bash\nfor a; do [[ $a == *.ll ]] && in=$a; done\n"
                       "if [[ $in ]]; then\n" +
                           Fault + "\nfi\nexec " + must(findToolchain("22")).Llc + " \"$@\"\n");
  }

  /// The programs that a blind campaign compiles.
  std::set<std::string> programsOf(Words More) const {
    ScratchFolder All = must(ScratchFolder::create());
    llvm::append_values(More, "--blind", "--compile-only", "--no-reduce", "--family", "vnni",
                        "--runs", "12", "--save-all", All.path());
    EXPECT_EQ(fuzz(More).Exit, 0);
    std::set<std::string> Texts;
    for (const std::string &Path : listFolder(All.path()))
      Texts.insert(must(readFile(Path)));
    return Texts;
  }

  /// A campaign with no end, whose descendants all have Folder's path in their environment.
  struct Running {
    pid_t Process;
    Descriptor Log;
    std::string Said;
    void waitFor(StringRef Text) {
      while (!StringRef(Said).contains(Text) && readAvailable(Log.get(), Said))
        usleep(10000);
    }
  };
  Running start(const Words &More) const {
    Words Args = command(More);
    Args.insert(Args.begin(), installedPath("bin/lanefuzz"));
    Link Log = must(makePipe());
    int To = Log.Theirs.get();
    return {must(spawn(Args, {To, To, To}, {"LANEFUZZ_TEST_TAG=" + Folder.path()})),
            std::move(Log.Ours)};
  }
  bool allProcessesEnd() const {
    for (int Try = 0; Try < 500; ++Try, usleep(20000))
      if (llvm::none_of(listFolder("/proc"), [&](const std::string &Entry) {
            return StringRef(llvm::expectedToOptional(readFile(Entry + "/environ")).value_or(""))
                .contains(Folder.path());
          }))
        return true;
    return false;
  }

  ScratchFolder Folder = must(ScratchFolder::create());
  std::string Out = Folder.path("out");
};

TEST_F(Fuzz, FuzzesBeforeALargeCorpusIsReloaded) {
  Words Quick = {"--compile-only", "--no-reduce", "--family", "int", "--runs", "5"};
  ASSERT_EQ(fuzz(Quick).Exit, 0);
  // The last entry is a named pipe that nobody writes to, so a run that read it would never end.
  std::string Entry = must(readFile(store().corpus().front()));
  for (int I = 0; I < 20000; ++I)
    must(writeFile(joinPath(Out, "corpus/g" + Twine(I) + ".ll"), Entry));
  ASSERT_EQ(mkfifo(joinPath(Out, "corpus/z.ll").c_str(), 0600), 0);
  EXPECT_EQ(fuzz(Quick).json().getInteger("runs"), 5);
}

TEST_F(Fuzz, FinishesWhenCoverageCannotBeSaved) {
  Words Quick = {"--compile-only", "--no-reduce", "--family", "int", "--runs", "2"};
  ASSERT_EQ(fuzz(Quick).Exit, 0);
  std::string Path = joinPath(Out, "coverage.bin");
  ASSERT_FALSE(fs::remove(Path));
  must(makeFolder(joinPath(Path, "in-the-way")));
  ToolRun Run = fuzz(Quick);
  EXPECT_EQ(Run.Exit, 0);
  EXPECT_THAT(Run.Err, HasSubstr("coverage was not saved"));
}

TEST_F(Fuzz, FindsRealCrashesThatPlainLlcRepeats) {
  LF_NEED_LLVM(TC, "22");
  // Which programs a guided campaign makes depends on timing. These give about ten findings.
  ToolRun Run = fuzz({"--runs", "600", "--jobs", "2", "--compile-only", "--timeout", "2s"});
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  llvm::json::Object Result = Run.json();
  EXPECT_EQ(Result.getInteger("runs"), 600);
  EXPECT_GT(Result.getInteger("blocks"), 50000);
  Store Campaign = store();
  EXPECT_GT(Campaign.corpus().size(), 50U);
  ASSERT_GE(Campaign.findings().size(), 1U);
  EXPECT_EQ(Result.getInteger("new"), int64_t(Campaign.findings().size()));
  for (const StoredFinding &F : Campaign.findings()) {
    Words Args = {"timeout", "2", TC.Llc, Campaign.testPath(F.ID), "-o", "/dev/null"};
    llvm::append_range(Args, F.Tgt.args());
    ToolRun Plain = runProgram(Args);
    if (F.Result == Verdict::Hang)
      EXPECT_EQ(Plain.Exit, 124) << F.Sig.Title;
    else // An llc that only refuses its input or flags exits with 1, and prints no "LLVM ERROR".
      EXPECT_TRUE(Plain.Exit < 0 || StringRef(Plain.Err).contains("LLVM ERROR:"))
          << F.Sig.Title << ": " << Plain.Err;
    EXPECT_THAT(must(Campaign.files(F.ID)).Report, HasSubstr(TC.Version));
  }
}

TEST_F(Fuzz, FindsTheBfloatExtensionCrashOf16FromScratch) {
  LF_NEED_LLVM(TC, "16");
  fuzz({"--llvm", TC.Llc, "--family", "bf16", "--mcpu", "znver4", "--runs", "400", "--blind",
        "--no-reduce", "--compile-only"});
  EXPECT_THAT(runLanefuzz({"list", Out, "--json"}).Out,
              HasSubstr("Cannot select: v16f32 = fp_extend"));
}

TEST_F(Fuzz, AFallBackFromGlobalISelIsCountedAndIsNoFinding) {
  LF_NEED_LLVM(TC, "16");
  // The usual selector of 16 crashes on many of these programs, and GlobalISel gives up on them.
  ToolRun Run = fuzz({"--llvm", TC.Llc, "--family", "bf16", "--mcpu", "znver4", "--runs", "100",
                      "--selector", "global", "--blind", "--no-reduce", "--compile-only"});
  EXPECT_GT(Run.json().getObject("counters")->getInteger("fell-back"), 50);
  for (Store Found = store(); const StoredFinding &F : Found.findings()) {
    EXPECT_EQ(F.Tgt.ISel, Selector::Global);
    EXPECT_THAT(must(Found.files(F.ID)).Log, testing::Not(HasSubstr("fallback path")));
    EXPECT_THAT(F.Sig.Title, testing::Not(HasSubstr("unable to")));
  }
  EXPECT_THAT(fuzz({"--selector", "best"}).Err, HasSubstr("choose from dag, fast, global"));
}

TEST_F(Fuzz, StoresAFrequentCrashOnceAndFailsOnlyWhenItIsNew) {
  Words Args = {
      "--llvm",
      faultyLlc("grep -q 'mul' $in && { echo 'LLVM ERROR: planted' >&2; kill -ABRT $$; }"),
      "--family",
      "vnni",
      "--mcpu",
      "haswell",
      "--runs",
      "25",
      "--no-reduce",
      "--compile-only",
      "--fail-on-new"};
  ToolRun Run = fuzz(Args);
  EXPECT_EQ(Run.Exit, 1);
  EXPECT_THAT(Run.Err, HasSubstr("opcodes alone"));
  EXPECT_GT(Run.json().getObject("counters")->getInteger("steered-away"), 0);
  Store Campaign = store();
  ASSERT_EQ(Campaign.findings().size(), 1U);
  EXPECT_GT(Campaign.findings().front().count(), 1U);

  llvm::append_values(Args, "--known", std::exchange(Out, Folder.path("second")));
  Run = fuzz(Args);
  EXPECT_EQ(Run.Exit, 0);
  EXPECT_EQ(Run.json().getInteger("findings"), 1);
  EXPECT_EQ(Run.json().getInteger("new"), 0);
}

TEST_F(Fuzz, KeepsAFailureThatDoesNotRepeatApart) {
  // Only the first look, which does not name frames, ever fails twice.
  ToolRun Run =
      fuzz({"--llvm",
            faultyLlc("[[ $LLVM_DISABLE_SYMBOLIZATION ]] && grep -q kernel $in && kill -SEGV $$"),
            "--runs", "3", "--blind"});
  EXPECT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_THAT(Run.Err, testing::Not(HasSubstr("does not work")));
  EXPECT_THAT(store().findings(), testing::IsEmpty());
  EXPECT_THAT(store().flaky(), testing::SizeIs(1));
}

TEST_F(Fuzz, ShardsAndResumedRunsRepeatNoProgram) {
  std::set<std::string> All = programsOf({"--shard", "0/2"});
  All.merge(programsOf({"--shard", "0/2"}));
  Out = Folder.path("other");
  All.merge(programsOf({"--shard", "1/2"}));
  EXPECT_EQ(All.size(), 36U);
  Out = Folder.path("again");
  All.merge(programsOf({"--shard", "2/2"}));
  EXPECT_EQ(All.size(), 36U) << "2/2 is 0/2, and a seed gives the same programs";
}

TEST_F(Fuzz, MutatesAUsersSeeds) {
  must(makeFolder(Folder.path("seeds/below")));
  must(writeFile(Folder.path("seeds/below/mine.ll"),
                 "define <8 x i32> @mine(<8 x i32> %x) {\n"
                 " %y = mul <8 x i32> %x, %x\n ret <8 x i32> %y\n}\n"));
  must(writeFile(Folder.path("seeds/broken.ll"), "define oops"));
  ToolRun Run = fuzz({"--seeds", Folder.path("seeds"), "--blind", "--no-reduce", "--runs", "60",
                      "--save-all", Folder.path("all")});
  EXPECT_THAT(Run.Err, HasSubstr("skipped the seed " + Folder.path("seeds/broken.ll")));
  EXPECT_GT(llvm::count_if(listFolder(Folder.path("all")),
                           [](const std::string &Path) {
                             return StringRef(must(readFile(Path))).contains("@mine");
                           }),
            2);
}

TEST_F(Fuzz, FuzzesTheMLIRFamily) {
  if (must(findToolchain("22")).tool("mlir-opt").empty())
    GTEST_SKIP() << "mlir-22-tools is not installed";
  ToolRun Run =
      fuzz({"--family", "mlir", "--mcpu", "x86-64-v2", "--runs", "20", "--no-reduce", "--blind"});
  ASSERT_EQ(Run.Exit, 0) << Run.Err;
  EXPECT_GT(Run.json().getInteger("executed"), 10);
}

TEST_F(Fuzz, StopsCleanlyAndRefusesASecondCampaign) {
  for (int Signal : {SIGINT, SIGTERM}) {
    Running First = start({"--blind", "--jobs", "2"});
    First.waitFor("Fuzzing");
    ToolRun Second = fuzz({"--runs", "1"});
    EXPECT_EQ(Second.Exit, 2);
    EXPECT_THAT(Second.Err, HasSubstr(Out));
    kill(First.Process, Signal);
    EXPECT_EQ(reap(First.Process), 0);
    First.waitFor("\"seconds\"");
    EXPECT_THAT(First.Said, HasSubstr("\"runs\""));
    EXPECT_TRUE(allProcessesEnd());
  }
}

/// LANEFUZZ_KILLS sets the number of rounds.
TEST_F(Fuzz, Kill9LosesNoFindingAndLeavesNoProcess) {
  const char *Rounds = std::getenv("LANEFUZZ_KILLS");
  std::set<std::string> Announced;
  Random R(7);
  for (long Round = Rounds ? std::strtol(Rounds, nullptr, 10) : 6; Round > 0; --Round) {
    Running Campaign = start({"--jobs", "2", "--family", "bf16", "--no-reduce"});
    Campaign.waitFor(Announced.empty() ? "\nnew " : "Fuzzing");
    usleep(R.below(1500000));
    kill(Campaign.Process, SIGKILL);
    reap(Campaign.Process);
    ASSERT_TRUE(allProcessesEnd());
    readAvailable(Campaign.Log.get(), Campaign.Said);
    for (StringRef Line : llvm::split(Campaign.Said, '\n'))
      if (Line.consume_front("new "))
        Announced.insert(Line.ltrim().split(' ').first.str());
    Store After = store();
    EXPECT_THAT(After.warnings(), testing::IsEmpty());
    for (const std::string &ID : Announced)
      EXPECT_THAT(must(After.files(ID)).Test, HasSubstr("RUN:"));
  }
  EXPECT_GE(Announced.size(), 1U);
}

TEST_F(Fuzz, RefusesBadRequestsInOneLine) {
  must(writeFile(Folder.path("file"), ""));
  for (const auto &[Args, Cause] :
       std::vector<std::pair<Words, std::string>>{{{"--mcpu", "znver99"}, "znver99"},
                                                  {{"--mattr", "+avx9"}, "avx9"},
                                                  {{"--family", "masks"}, "masks"},
                                                  {{"--time", "soon"}, "not a duration"},
                                                  {{"--shard", "3/2"}, "3/2"},
                                                  {{"--memory", "1M"}, "--memory"},
                                                  {{"--seeds", Folder.path("absent")}, "absent"},
                                                  {{"--known", Folder.path("absent")}, "absent"}}) {
    ToolRun Run = fuzz(Args);
    EXPECT_EQ(Run.Exit, 2);
    EXPECT_THAT(Run.Err, HasSubstr(Cause));
    EXPECT_EQ(llvm::count(Run.Err, '\n'), 1) << Run.Err;
    EXPECT_FALSE(fs::exists(Out));
  }
  Out = Folder.path("file/below");
  ToolRun Run = fuzz({"--runs", "1"});
  EXPECT_EQ(Run.Exit, 2);
  EXPECT_THAT(Run.Err, HasSubstr("cannot write"));
}

} // namespace
} // namespace lanefuzz
