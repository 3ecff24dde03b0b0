#include "harness/store/Store.h"

#include "harness/store/Samples.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class StoreTest : public testing::Test {
protected:
  Store campaign() const { return must(Store::openExclusive(Folder)); }
  Store reader() const { return must(Store::open(Folder)); }
  StoredFinding reread(StringRef ID) const { return *must(reader().find(ID)); }
  std::string addOne(const std::string &Title) const {
    return must(campaign().add(sampleFinding(Title), sampleFiles(Title)));
  }
  Status afterRecheck(StringRef ID, std::vector<ReleaseResult> Results) const {
    must(reader().addRecheck(ID, std::move(Results)));
    return reread(ID).status();
  }

  ScratchFolder Scratch = must(ScratchFolder::create());
  std::string Folder = Scratch.path("out");
};

TEST_F(StoreTest, ReadsFormatOne) {
  Store Old = must(Store::open(sourcePath("harness/store/fixtures/format-1")));
  ASSERT_EQ(Old.findings().size(), 1U);
  const StoredFinding &F = Old.findings().front();
  EXPECT_EQ(F.Sig.Text, "crash: Cannot select: vNbf16 = sint_to_fp");
  EXPECT_THAT(F.Tgt.Features, ElementsAre("+avx512bf16", "+avx512vl"));
  EXPECT_EQ(F.count(), 7U);
  EXPECT_EQ(F.status(), Status::Fixed);
  EXPECT_EQ(F.mark().Link, "https://example.org/issues/1");
  EXPECT_EQ(must(Old.find("77aa")), &F);
  std::vector<RunRecord> Runs = must(Old.readRuns());
  EXPECT_EQ(nextProgram(Runs, UINT64_MAX, 1, 2), 4096U);
  EXPECT_EQ(nextProgram(Runs, UINT64_MAX, 0, 2), 0U);
  EXPECT_EQ(Runs.at(0).Families["bf16"].Findings, 1U);
  EXPECT_THAT(Old.warnings(), IsEmpty());
}

TEST_F(StoreTest, CountsAddUpOverRunsAndAMarkSurvivesACampaign) {
  std::string ID = addOne("a");
  Store Running = campaign();
  must(reader().mark(ID, Status::Reported, "https://example.org/1"));
  Running.hit(ID, 4);
  must(Running.flush());
  must(Running.flush());
  Finding Better = sampleFinding("a", {"add i8"});
  Better.ID = ID;
  must(Running.replace(Better, sampleFiles("better")));

  EXPECT_EQ(reread(ID).count(), 5U);
  EXPECT_EQ(reread(ID).status(), Status::Reported);
  EXPECT_THAT(reread(ID).Key, ElementsAre("add i8"));
  EXPECT_EQ(must(reader().files(ID)).Test, "; test better");
}

TEST_F(StoreTest, RechecksTellAFindingsLife) {
  std::string ID = addOne("a");
  must(reader().mark(ID, Status::Reported, std::nullopt));
  EXPECT_EQ(afterRecheck(ID, {{"16.0.6", Verdict::Ok}}), Status::Reported) << "older than the bug";
  EXPECT_EQ(afterRecheck(ID, {{"20.1.8", Verdict::Crash, true}}), Status::Reported);
  EXPECT_EQ(afterRecheck(ID, {{"21.1.8", Verdict::Hang}}), Status::Changed);
  std::vector<ReleaseResult> Sweep = {{"19.1.7", Verdict::Crash, true}, {"22.1.8", Verdict::Ok}};
  EXPECT_EQ(afterRecheck(ID, Sweep), Status::Fixed);
  EXPECT_EQ(afterRecheck(ID, Sweep), Status::Fixed);
  EXPECT_EQ(afterRecheck(ID, {{"23.0.0git", Verdict::Unsupported}}), Status::Fixed);
  EXPECT_EQ(afterRecheck(ID, {{"23.0.0git", Verdict::Crash, true}}), Status::BackAgain);
  EXPECT_EQ(afterRecheck(ID, {{"23.0.0git", Verdict::Crash, true}}), Status::BackAgain);
  must(reader().mark(ID, Status::Ignored, std::nullopt));
  EXPECT_EQ(afterRecheck(ID, Sweep), Status::Ignored);
}

TEST_F(StoreTest, ARecheckThatJudgesNothingKeepsWhatWasKnown) {
  std::string ID = addOne("a");
  afterRecheck(ID, {{"22.1.8", Verdict::Crash, true}});
  afterRecheck(ID, {{"22.1.8", Verdict::Inconclusive}});
  EXPECT_TRUE(reread(ID).releases().back().Same);
  afterRecheck(ID, {{"22.1.8", Verdict::Ok}});
  EXPECT_EQ(reread(ID).releases().back().Result, Verdict::Ok);
}

TEST_F(StoreTest, AHitBringsAFixedFindingBackOnlyOnAReleaseThatHadTheFix) {
  std::string ID = addOne("a");
  afterRecheck(ID, {{"21.1.8", Verdict::Ok}});
  for (auto [Version, Wanted] :
       {std::pair("19.1.7", Status::Fixed), {"22.1.8", Status::BackAgain}}) {
    Store S = campaign();
    S.beginRun().LLVM = Version;
    S.hit(ID);
    must(S.flush());
    EXPECT_EQ(reread(ID).status(), Wanted) << Version;
  }
}

TEST_F(StoreTest, NamesAndSkipsDamageButRefusesANewerFormat) {
  addOne("sound");
  std::string Record = Folder + "/findings/" + addOne("damaged") + "/finding.json";
  std::string Whole = must(readFile(Record));
  for (const std::string &Damage :
       {std::string(), Whole.substr(0, 90), std::string(1 << 20, '['), std::string("[]"),
        std::string(R"({"format": 1, "verdict": 3})")}) {
    must(writeFile(Record, Damage));
    EXPECT_EQ(campaign().findings().size(), 1U);
    EXPECT_THAT(reader().warnings(), ElementsAre(HasSubstr(Record)));
  }
  must(writeFile(Record, R"({"format": 2})"));
  EXPECT_THAT(errorOf(Store::open(Folder)), HasSubstr("format 2"));
  EXPECT_THAT(errorOf(Store::openExclusive(Folder)), HasSubstr("format 2"));
}

TEST_F(StoreTest, RefusesASecondCampaignButNotAReader) {
  Store First = campaign();
  EXPECT_EXIT(
      {
        std::string Refusal = errorOf(Store::openExclusive(Folder));
        fputs(Refusal.c_str(), stderr);
        _exit(errorOf(Store::open(Folder)).size());
      },
      testing::ExitedWithCode(0), "in use by another campaign");
}

TEST_F(StoreTest, AFailedWriteLosesNothingAndLeavesNoPart) {
  std::string ID = addOne("a");
  Store S = campaign();
  S.hit(ID, 2);
  Finding Better = *must(S.find(ID));
  rlimit Before{};
  getrlimit(RLIMIT_FSIZE, &Before);
  rlimit Full{64, Before.rlim_max};
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &Full);
  std::vector Errors = {errorOf(S.add(sampleFinding("b"), sampleFiles("b"))),
                        errorOf(S.replace(Better, sampleFiles("better"))), errorOf(S.flush())};
  setrlimit(RLIMIT_FSIZE, &Before);

  EXPECT_THAT(Errors, testing::Each(HasSubstr("cannot write")));
  EXPECT_EQ(listFolder(Folder + "/findings").size(), 1U);
  EXPECT_EQ(must(reader().files(ID)).Test, "; test a");
  must(S.flush());
  EXPECT_EQ(reread(ID).count(), 3U);
}

/// Adds and replaces findings for ever, and writes the ID of each to Announce.
[[noreturn]] void churn(const std::string &Folder, unsigned Round, int Announce) {
  Store S = must(Store::openExclusive(Folder));
  for (unsigned I = 0;; ++I) {
    Finding F = sampleFinding(std::to_string(Round) + "-" + std::to_string(I));
    F.ID = must(S.add(F, sampleFiles(F.Hint)));
    (void)!write(Announce, F.ID.data(), F.ID.size());
    for (const char *Hint : {"x", "y", "z"})
      must(S.replace((F.Hint = Hint, F), sampleFiles(Hint)));
  }
}

TEST_F(StoreTest, KeepsEveryAnnouncedFindingWholeThroughKills) {
  Random R(1);
  std::vector<std::string> Announced;
  for (unsigned Round = 0; Round < 25; ++Round) {
    int Pipe[2];
    ASSERT_EQ(pipe(Pipe), 0);
    pid_t Child = fork();
    if (Child == 0)
      churn(Folder, Round, Pipe[1]);
    close(Pipe[1]);
    for (std::string ID(10, ' '); read(Pipe[0], ID.data(), ID.size()) > 0;) {
      Announced.push_back(ID);
      usleep(R.below(1500));
      kill(Child, SIGKILL);
    }
    close(Pipe[0]);
    waitpid(Child, nullptr, 0);

    Store After = reader();
    ASSERT_THAT(After.warnings(), IsEmpty());
    for (const std::string &ID : Announced)
      ASSERT_EQ(must(After.files(ID)).Test, "; test " + must(After.find(ID))->Hint);
  }
  EXPECT_GE(Announced.size(), 25U);
}

TEST_F(StoreTest, CorpusAndFlakyCasesStayBounded) {
  Store S = campaign();
  for (unsigned I = 0; I < 2 * Store::MaxFlaky; ++I) {
    must(S.addToCorpus(I % 2 ? "odd" : "even"));
    must(S.addFlaky({std::to_string(I)}, "case", "log"));
  }
  EXPECT_EQ(S.corpus().size(), 2U);
  EXPECT_EQ(S.flaky().size(), Store::MaxFlaky);
}

TEST(Timeline, StaysBoundedAndEvenlySpread) {
  RunRecord Run;
  for (unsigned Second = 0; Second <= 100000; ++Second)
    Run.sample({double(Second)});
  EXPECT_LE(Run.Timeline.size(), RunRecord::MaxTimeline);
  EXPECT_EQ(Run.Timeline.front().Seconds, 0);
  EXPECT_EQ(Run.Timeline.back().Seconds, 100000);
  for (size_t I = 1; I < Run.Timeline.size(); ++I)
    EXPECT_LT(Run.Timeline[I].Seconds - Run.Timeline[I - 1].Seconds, 2500);
}

} // namespace
} // namespace lanefuzz
