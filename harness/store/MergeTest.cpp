#include "harness/store/Merge.h"

#include "harness/bugs/Bug.h"
#include "harness/store/Samples.h"
#include "harness/support/Random.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {
using Snapshot = std::map<std::string, std::string>;

class MergeTest : public testing::Test {
protected:
  /// Merges the named folders into Out, and returns all the files of Out.
  Snapshot merge(StringRef Out, std::initializer_list<StringRef> Names) const {
    std::vector<Store> Sources;
    Sources.reserve(Names.size());
    for (StringRef Name : Names)
      Sources.push_back(must(Store::open(Scratch.path(Name))));
    Store Into = open(Out);
    must(mergeStores(Into, Sources));
    Snapshot Files;
    std::error_code Code;
    for (llvm::sys::fs::recursive_directory_iterator It(Into.folder(), Code), End; It != End;
         It.increment(Code))
      if (llvm::sys::fs::is_regular_file(It->path()))
        Files[It->path().substr(Into.folder().size())] = must(readFile(It->path()));
    return Files;
  }

  Store open(StringRef Name) const { return must(Store::openExclusive(Scratch.path(Name))); }

  /// A short campaign, some of whose findings the others have too.
  uint64_t fuzz(StringRef Name, Random &R) const {
    Store S = open(Name);
    S.beginRun().Programs = R.below(100);
    constexpr unsigned Hits = 6;
    for (unsigned I = 0; I < Hits; ++I) {
      uint64_t Op = R.below(6);
      Finding F =
          sampleFinding(R.oneIn(4) ? "a" : "b", {{KeyEntry::Operation, "op" + std::to_string(Op)}});
      if (R.oneIn(2))
        F.Key.emplace_back(KeyEntry::Operation, "op" + std::to_string(Op + 1));
      if (F.Reduced = !R.oneIn(5); !F.Reduced)
        F.Key.clear();
      std::string Tag = std::to_string(R.bits());
      if (const StoredFinding *Known = findDuplicate(S.findings(), F)) {
        S.hit(Known->ID);
        for (int Title = 0; Title < 5; ++Title)
          must(S.addTitle(Known->ID, "title " + std::to_string(R.below(20))));
      } else if (std::string ID = must(S.add(F, sampleFiles(Tag))); R.oneIn(3)) {
        must(S.mark(ID, Status::Reported, "https://example.org/" + Tag));
      } else if (R.oneIn(3)) {
        must(S.decide(ID, S.findings().front().ID, R.oneIn(2)));
      } else if (R.oneIn(3)) {
        must(S.addRecheck(ID, {{"22.1.8", Verdict::Ok}}));
      }
      must(S.addToCorpus(std::to_string(R.below(9))));
      must(S.addFlaky({std::to_string(R.below(3))}, Tag, Tag));
    }
    must(S.flush());
    return Hits;
  }

  ScratchFolder Scratch = must(ScratchFolder::create());
};

class MergeLaws : public MergeTest, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Seeds, MergeLaws, testing::Range(0, 6));

TEST_P(MergeLaws, AnyOrderGroupingOrRepeatGivesTheSameFiles) {
  Random R(GetParam());
  uint64_t Hits = 0;
  for (StringRef Name : {"a", "b", "c"})
    Hits += fuzz(Name, R);
  merge("early", {"a", "b"});
  Hits += fuzz("a", R);

  Snapshot Wanted = merge("all", {"a", "b", "c"});
  EXPECT_EQ(merge("reversed", {"c", "b", "a"}), Wanted);
  EXPECT_EQ(merge("all", {"b", "b", "all", "reversed"}), Wanted);
  merge("cb", {"c", "b"});
  EXPECT_EQ(merge("grouped", {"a", "cb"}), Wanted);
  EXPECT_EQ(merge("early", {"c", "a"}), Wanted);
  EXPECT_EQ(merge("c", {"a", "b"}), Wanted);

  Store All = open("all");
  for (const StoredFinding &F : All.findings())
    Hits -= F.count();
  EXPECT_EQ(Hits, 0U);
  EXPECT_EQ(must(All.readRuns()).size(), 4U);
}

TEST_F(MergeTest, FindingsOfOneBugKeepTheirFoldersAndShareItsMark) {
  std::string First = must(open("a").add(sampleFinding("hang", {"udiv i16"}), sampleFiles("16")));
  must(open("a").mark(First, Status::Ignored, std::nullopt));
  std::string Second = must(open("b").add(sampleFinding("hang", {"udiv i64"}), sampleFiles("64")));
  merge("all", {"a", "b"});

  Store All = open("all");
  EXPECT_EQ(must(All.files(First)).Test, "; test 16");
  EXPECT_EQ(must(All.files(Second)).Test, "; test 64");
  std::vector<Bug> Bugs = groupFindings(All.findings());
  ASSERT_EQ(Bugs.size(), 1U);
  EXPECT_EQ(Bugs[0].statusOf(*must(All.find(Second))), Status::Ignored);
}

TEST_F(MergeTest, AnEmptyTestNeverWinsAndItsMarkIsKept) {
  std::string ID = must(open("sound").add(sampleFinding("a"), sampleFiles("first")));
  for (const std::string &Damage : {std::string(), std::string(64, '\0')}) {
    std::string Name = "damaged" + std::to_string(Damage.size());
    merge(Name, {"sound"});
    must(open(Name).replace(*must(open(Name).find(ID)), sampleFiles("later")));
    must(open(Name).mark(ID, Status::Ignored, std::nullopt));
    must(writeFile(open(Name).testPath(ID), Damage));
    EXPECT_THAT(open(Name).warnings(),
                testing::ElementsAre(testing::HasSubstr("test.ll is damaged: it is empty")));
    EXPECT_TRUE(open(Name).findings().empty());

    Snapshot Wanted = merge(Name + "-first", {Name, "sound"});
    EXPECT_EQ(merge(Name + "-last", {"sound", Name}), Wanted);
    EXPECT_EQ(merge(Name, {"sound"}), Wanted);
    EXPECT_EQ(must(open(Name).files(ID)).Test, "; test first");
    EXPECT_EQ(must(open(Name).find(ID))->status(), Status::Ignored);
  }
}

} // namespace
} // namespace lanefuzz
