#include "harness/bugs/Bug.h"

#include "harness/bugs/Overrides.h"
#include "harness/store/Merge.h"
#include "harness/store/Samples.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using testing::ElementsAre;

/// Releases has a letter for each of 19, 20 and so on: Bad, Good, or Unknown.
StoredFinding finding(const std::string &ID, std::vector<KeyEntry> Key, StringRef Releases = "B",
                      Verdict Result = Verdict::Crash) {
  StoredFinding F{sampleFinding("broad", std::move(Key))};
  F.ID = ID;
  F.Result = Result;
  F.Sig.Text = verdictName(Result).str() + ": broad";
  for (auto [Index, Letter] : llvm::enumerate(Releases))
    F.Releases.push_back({std::to_string(19 + Index) + ".1.7",
                          Letter == 'B'   ? Result
                          : Letter == 'G' ? Verdict::Ok
                                          : Verdict::Unsupported,
                          Letter == 'B'});
  return F;
}

StoredFinding wrong(const std::string &ID, std::vector<KeyEntry> Key, Explanation Why,
                    StringRef Releases = "B") {
  StoredFinding F = finding(ID, std::move(Key), Releases, Verdict::WrongCode);
  F.Explained = std::move(Why);
  return F;
}

/// The bugs in order, each as its findings' ids in alphabetical order: "ab c".
std::string bugsOf(const std::list<StoredFinding> &Findings) {
  std::vector<std::string> Bugs;
  for (const Bug &Each : groupFindings(Findings)) {
    std::set<std::string> IDs;
    for (const StoredFinding *F : Each.Findings)
      IDs.insert(F->ID);
    Bugs.push_back(llvm::join(IDs, ""));
  }
  return llvm::join(Bugs, " ");
}

TEST(Grouping, WithoutAnExplanationGoesByMessageAndOperations) {
  EXPECT_EQ(bugsOf({finding("a", {"udiv i16"}), finding("b", {"udiv i64", "zext i8 i64"}),
                    finding("c", {"select i1"})}),
            "ab c");
  StoredFinding Signed = finding("a", {"sitofp i8 bfloat"}), Other = finding("b", {"fadd half"});
  Signed.Sig.Broad = Other.Sig.Broad = false;
  EXPECT_TRUE(sameBug(Signed, Other));
  Other.Sig.Text = "crash: another message";
  EXPECT_FALSE(sameBug(Signed, Other));
}

TEST(Grouping, AReleaseThatHasOnlyOneOfTwoFindingsSplitsThem) {
  EXPECT_FALSE(sameBug(finding("a", {"udiv i8"}, "BGB"), finding("b", {"udiv i8"}, "BBB")));
  EXPECT_TRUE(sameBug(finding("a", {"udiv i8"}, "BUB"), finding("b", {"udiv i8"}, "BBB")));
  // The finding that says nothing of 20 must not become a bridge between the other two.
  EXPECT_EQ(bugsOf({finding("a", {"udiv i8"}, "BUB"), finding("b", {"udiv i8"}, "BBB"),
                    finding("c", {"udiv i8"}, "BGB")}),
            "c ab");
}

TEST(Grouping, CuresOutweighTheKeyAndTheFirstBadRelease) {
  EXPECT_TRUE(sameBug(wrong("a", {"select i8"}, {.CuredBy = {"b"}}, "GB"),
                      wrong("b", {"sitofp i1 float"}, {.CuredBy = {"a"}}, "BB")));
  EXPECT_FALSE(sameBug(wrong("a", {"select i8"}, {.NotCuredBy = {"b"}}),
                       wrong("b", {"select i8"}, {.NotCuredBy = {"a"}})));
}

TEST(Grouping, ACureThatOnlySteersAroundAnotherBugJoinsNothing) {
  Explanation Curing{.BestCure = Cure{"LowerShift"}};
  auto CuredWithSuspect = [](const char *Function) {
    return wrong("b", {"fshl i32"}, {.Suspects = {{Function}}, .CuredBy = {"a"}});
  };
  EXPECT_FALSE(sameBug(wrong("a", {"shl i8"}, Curing), CuredWithSuspect("combineSelect")));
  EXPECT_TRUE(sameBug(wrong("a", {"shl i8"}, Curing), CuredWithSuspect("LowerShift")));
  EXPECT_FALSE(sameBug(wrong("a", {"shl i8"}, {.CuredBy = {"b"}}, "BG"),
                       wrong("b", {"shl i8"}, {.CuredBy = {"a"}}, "BB")))
      << "a release has fixed only one";
}

TEST(Grouping, ACrashThatAKnownCureDoesNotFixIsNew) {
  StoredFinding Known = finding("a", {"udiv i8"}), New = finding("", {"udiv i8"});
  EXPECT_TRUE(isDuplicate(New, Known));
  New.Explained = Explanation{.NotCuredBy = {"a"}};
  EXPECT_FALSE(isDuplicate(New, Known));
}

TEST(Grouping, OneSuspectThatDiesInOneFunctionIsOneBugWhoeverCallsIt) {
  StoredFinding Class = finding("a", {"llvm.is.fpclass i1"}),
                Min = finding("b", {"llvm.minimum half"});
  Class.Sig.Frame = Min.Sig.Frame = "expandIS_FPCLASS";
  Class.Sig.Site = "62e-4e8";
  Min.Sig.Site = "62e-858";
  EXPECT_FALSE(sameBug(Class, Min));
  Class.Explained = Min.Explained = Explanation{.Suspects = {{"expandIS_FPCLASS"}}};
  EXPECT_TRUE(sameBug(Class, Min));
}

TEST(Grouping, OneCreatorOfOneNodeIsOneBug) {
  StoredFinding Half = finding("a", {"select half"}), Float = finding("b", {"fadd float"});
  Half.Sig = {.Text = "crash: Cannot select: f16 = Constant", .Operation = "Constant"};
  Float.Sig = {.Text = "crash: Cannot select: f32 = Constant", .Operation = "Constant"};
  EXPECT_FALSE(sameBug(Half, Float));
  Half.Explained = Float.Explained = Explanation{.NodeCreator = "combineSelect"};
  EXPECT_TRUE(sameBug(Half, Float));
}

TEST(Grouping, DoesNotDependOnTheOrderOfFindings) {
  Random R(1);
  for (int Trial = 0; Trial < 50; ++Trial) {
    std::list<StoredFinding> Findings;
    for (char ID = 'a'; ID < 'k'; ++ID)
      Findings.push_back(wrong({ID}, {R.oneIn(2) ? "add i8" : "mul i8"},
                               {.CuredBy = {std::string(1, 'a' + R.below(20))}},
                               std::string{"BGU"[R.below(3)], "BGU"[R.below(3)], 'B'}));
    std::string Wanted = bugsOf(Findings);
    Findings.reverse();
    EXPECT_EQ(bugsOf(Findings), Wanted);
  }
}

TEST(Ranking, PutsFirstWhatAMaintainerWouldFixFirst) {
  StoredFinding Wrong = finding("a", {"add i8"}, "BBB", Verdict::WrongCode),
                Regression = finding("b", {"mul i8"}, "GGB"), Old = finding("c", {"sub i8"}, "BBB"),
                Exotic = finding("d", {"shl i3"}, "BBB"),
                Fixed = finding("e", {"udiv i8"}, "BBG", Verdict::WrongCode),
                Divergence = finding("f", {"fma half"}, "BBB", Verdict::WrongCode);
  Wrong.OrdinaryIR = Regression.OrdinaryIR = Old.OrdinaryIR = true;
  Exotic.Hits["run"] = Fixed.Hits["run"] = 1000;
  Divergence.Sig = {.Text = "wrong-code: rounds twice"};
  std::list<StoredFinding> All = {Divergence, Fixed, Exotic, Old, Regression, Wrong};
  EXPECT_EQ(bugsOf(All), "a b c d e f");
  EXPECT_THAT(groupFindings(All)[1].Reasons,
              ElementsAre(Reason::FailsOnNewest, Reason::RecentRegression, Reason::PlainCPU,
                          Reason::OrdinaryIR));
}

class Overrides : public testing::Test {
protected:
  Store open(StringRef Name) const { return must(Store::openExclusive(Scratch.path(Name))); }
  static const StoredFinding *add(Store &To, const char *Entry) {
    return must(To.find(must(To.add(sampleFinding("broad", {Entry}), sampleFiles(Entry)))));
  }
  ScratchFolder Scratch = must(ScratchFolder::create());
};

TEST_F(Overrides, AMarkCoversLaterFindingsAndTheBugKeepsItsID) {
  Store S = open("a");
  const StoredFinding *First = add(S, "udiv i16");
  must(S.mark(First->ID, Status::Reported, "https://example.org/1"));
  const StoredFinding *Later = add(S, "udiv i64");
  Bug Both = bugOf(S.findings(), *Later);
  EXPECT_EQ(Both.ID, First->ID);
  EXPECT_EQ(Both.statusOf(*Later), Status::Reported);
  EXPECT_EQ(Both.Marked.Link, "https://example.org/1");
}

TEST_F(Overrides, JoinsAndSplitsLastThroughMergesAndTheLatestWins) {
  Store S = open("a"), Other = open("b");
  const StoredFinding *Narrow = add(S, "udiv i16"), *Wide = add(S, "udiv i64"),
                      *Select = add(S, "select i1");
  add(Other, "udiv i32");
  must(S.mark(Narrow->ID, Status::Ignored, std::nullopt));
  must(splitBug(S, Wide));
  EXPECT_EQ(bugOf(S.findings(), *Wide).State, Status::Ignored);
  must(joinBugs(S, {Wide, Select}));
  EXPECT_THAT(errorOf(splitBug(S, Narrow)), testing::HasSubstr("no other findings"));

  must(mergeStores(Other, S));
  auto BugID = [&](const StoredFinding *F) {
    return bugOf(Other.findings(), *must(Other.find(F->ID))).ID;
  };
  EXPECT_EQ(groupFindings(Other.findings()).size(), 2U);
  EXPECT_NE(BugID(Narrow), BugID(Wide));
  EXPECT_EQ(BugID(Wide), BugID(Select));
  must(joinBugs(Other, {must(Other.find(Narrow->ID)), must(Other.find(Wide->ID))}));
  EXPECT_EQ(groupFindings(Other.findings()).size(), 1U);
}

} // namespace
} // namespace lanefuzz
