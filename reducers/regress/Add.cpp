#include "harness/intake/Input.h"
#include "harness/ir/Key.h"
#include "harness/oracle/Sweep.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "reducers/LitWriter.h"
#include "reducers/regress/Guard.h"
#include "reducers/regress/Judge.h"
#include "reducers/regress/Regress.h"
#include "reports/OutcomeText.h"
#include "reports/Titles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace fs = llvm::sys::fs;
namespace {

/// What one major release does with the test.
struct Answer {
  unsigned Major = 0;
  TestJudgement Judged;

  Verdict result() const { return Judged.Seen.Result; }
};

Expected<std::vector<Answer>> askAll(const SuiteTest &Test, const Sweep &Releases) {
  std::vector<Answer> Answers(Releases.size());
  LF_CHECK(Releases.forEach(1, [&](size_t, size_t Release, Oracle &Judge) {
    Answers[Release].Major = Judge.toolchain().Major;
    return judgeTest(Test, Judge, /*Timeout=*/0, Effort::Thorough)
        .moveInto(Answers[Release].Judged);
  }));
  return Answers;
}

/// lit obeys a RUN line, so only those that compile, link, start or check a test go into a suite.
bool hasPlainRunLines(const SuiteTest &Test) {
  static const Pattern Plain(R"(^(?:llc(?: -[\w.,+=-]+| < %s| %s| %t\.o| /dev/null)+)"
                             R"((?: \| FileCheck(?: %s| -[\w,=-]+| [A-Z][\w,-]*)+)?)"
                             R"(|clang(?: -no-pie| --rtlib=compiler-rt| -lm| %t\.o| -o %t)+|%t)$)");
  return !Test.RunLines.empty() && llvm::all_of(Test.RunLines, [](const auto &Words) {
    return Plain.occursIn(llvm::join(Words, " "));
  });
}

bool isLitTest(const SuiteTest &Test, const Input &Loaded, ArrayRef<Answer> Answers) {
  bool Miscompiled =
      llvm::any_of(Answers, [](auto &A) { return A.result() == Verdict::WrongCode; });
  // lit also takes a RUN that is not at the start of a comment.
  size_t Mentions = StringRef(Test.Text).count("RUN:");
  return Loaded.Repairs.empty() && Loaded.Cases[0].IR == Test.Text && hasPlainRunLines(Test) &&
         Mentions == StringRef("\n" + Test.Text).count("\n; RUN:") &&
         (!Miscompiled || Test.executes());
}

/// A test of the newest release's bug or, if no release has one, a guard.
Expected<std::string> makeLitTest(const Input &Loaded, ArrayRef<Answer> Answers, const Oracle &Like,
                                  ArrayRef<Toolchain> Compilers) {
  for (auto [A, TC] : llvm::reverse(llvm::zip(Answers, Compilers))) {
    if (!isBug(A.result()))
      continue;
    LF_TRY(Written, writeLitTest({A.Judged.Subject, A.Judged.Seen}, *Like.with(TC, Like.stopFlag()),
                                 Compilers));
    return Written.Text;
  }
  return writeGuard(Loaded);
}

bool isRecord(StringRef Line) {
  static const Pattern Record(R"(^\s*;+\s*(?:FAILS-ON:|UNSUPPORTED:(?:[ ,]*llvm-\d+)+\s*$))");
  return Record.occursIn(Line);
}

std::string withoutRecords(StringRef Text) {
  Text.consume_front("\xef\xbb\xbf");
  std::string Kept;
  for (StringRef Line : llvm::split(Text.rtrim(), '\n'))
    if (!isRecord(Line))
      Kept += Line.rtrim('\r').str() + '\n';
  return Kept;
}

/// For each release that something is known of: its failure, or "" if it passes.
std::map<unsigned, std::string> failuresByRelease(const SuiteTest &Old, ArrayRef<Answer> Answers) {
  std::map<unsigned, std::string> Failures;
  for (const KnownFailure &F : Old.Failures)
    for (StringRef Bound : {StringRef(F.Releases.First), StringRef(F.Releases.Last)})
      if (unsigned Major = 0; !Bound.consumeInteger(10, Major))
        Failures[Major] = F.Signature;
  for (const Answer &A : Answers) {
    const Outcome &Seen = A.Judged.Seen;
    const KnownFailure *Known = Old.failureOn(std::to_string(A.Major));
    bool Passes = Seen.resultFor(Known ? Known->Result : Verdict::Ok) == Verdict::Ok;
    if (Passes)
      Failures[A.Major] = "";
    else if (Known && (Known->matches(Seen.Result, Seen.Sig.Text) || !isBug(Seen.Result)))
      Failures[A.Major] = Known->Signature;
    else if (isBug(Seen.Result))
      Failures[A.Major] = recordedSignature(Seen.Result, Seen.Sig.Text);
  }
  return Failures;
}

/// A release between two that fail alike is taken to fail too.
std::string failureLines(const std::map<unsigned, std::string> &Failures) {
  std::string Lines;
  for (auto First = Failures.begin(), End = First; First != Failures.end(); First = End) {
    End = std::find_if(First, Failures.end(), [&](auto &F) { return F.second != First->second; });
    ReleaseRange Range{std::to_string(First->first),
                       End == Failures.end() ? "" : std::to_string(std::prev(End)->first)};
    if (!First->second.empty())
      Lines += "; FAILS-ON: " + Range.text() + " " + First->second + "\n";
  }
  return Lines;
}

bool wasOnlyCompiled(const Outcome &Seen) {
  return Seen.Result == Verdict::Unsupported && Seen.WhyNotRun != NotRun::NoReason;
}

/// The UNSUPPORTED line for releases that cannot read the IR. An unknown CPU or feature needs none,
/// since the suite's lit configuration detects that.
std::string unsupportedLine(const SuiteTest &Old, ArrayRef<Answer> Answers) {
  std::set<unsigned> Majors(Old.Unsupported.begin(), Old.Unsupported.end());
  for (const Answer &A : Answers) {
    const Outcome &Seen = A.Judged.Seen;
    if (Seen.Result == Verdict::Ok || isBug(Seen.Result))
      Majors.erase(A.Major);
    else if (Seen.Lacks != Lack::Processor && !wasOnlyCompiled(Seen))
      Majors.insert(A.Major);
  }
  auto Names = llvm::map_range(Majors, [](unsigned M) { return "llvm-" + std::to_string(M); });
  return Majors.empty() ? "" : "; UNSUPPORTED: " + llvm::join(llvm::to_vector(Names), ", ") + "\n";
}

/// Records go below the leading RUN and REQUIRES lines.
std::string withRecords(StringRef Bare, StringRef Records) {
  StringRef Rest = Bare;
  while (Rest.starts_with("; RUN:") || Rest.starts_with("; REQUIRES:"))
    Rest = Rest.split('\n').second;
  return (Bare.drop_back(Rest.size()) + Records + Rest).str();
}

std::string slug(StringRef Text) {
  std::string Slug;
  for (char C : Text.take_front(60))
    if (llvm::isAlnum(C) || C == '_')
      Slug += llvm::toLower(C);
    else if (!Slug.empty() && !Slug.ends_with('-'))
      Slug += '-';
  return StringRef(Slug).rtrim('-').str();
}

/// Many bugs share a broad signature's title, so those are named after their operations.
std::string nameFor(const TestJudgement &Judged) {
  const Outcome &Seen = Judged.Seen;
  std::string What = Seen.Sig.Broad ? describeOperations(Judged.Subject) : "";
  return slug(What.empty() ? headlineOf(Seen) : verdictName(Seen.Result).str() + " " + What);
}

/// The file's own name, unless that says nothing (every finding's is test.ll) or is taken.
std::string newPath(StringRef Folder, StringRef Source, ArrayRef<Answer> Answers, StringRef Bare) {
  std::string Name = slug(llvm::sys::path::stem(Source));
  if (Name.empty() || Name == "test" || Name == "original")
    for (const Answer &A : Answers)
      if (isBug(A.result()))
        Name = nameFor(A.Judged);
  if (Name.empty() || fs::exists(joinPath(Folder, Name + ".ll")))
    Name += (Name.empty() ? "" : "-") + stableHash(Bare).substr(0, 8);
  return joinPath(Folder, Name + ".ll");
}

/// Gives Folder what lit needs, unless it is part of a suite already.
Error makeSuite(StringRef Folder) {
  LF_CHECK(makeFolder(Folder));
  llvm::SmallString<256> Real;
  std::ignore = fs::real_path(Folder, Real);
  for (StringRef Above = Real; !Above.empty(); Above = llvm::sys::path::parent_path(Above))
    if (fs::exists(joinPath(Above, "lit.cfg.py")))
      return Error::success();
  for (StringRef Name : {"emulation.py", "known_failures.py", "llvm_tools.py", "lit.cfg.py"}) {
    LF_TRY(Text, readFile(joinPath(installedSuite(), Name)));
    LF_CHECK(writeFile(joinPath(Folder, Name), Text));
  }
  return Error::success();
}

/// Text as a test in Scratch, where it can be judged more than once even if it came down a pipe.
Expected<SuiteTest> stage(const ScratchFolder &Scratch, StringRef Source, StringRef Text) {
  LF_TRY(Test, SuiteTest::parse(Source, Text));
  Test.Path = Scratch.path(llvm::sys::path::filename(Source));
  LF_CHECK(writeFile(Test.Path, Text));
  return Test;
}

Error requireJudged(StringRef Source, ArrayRef<Answer> Answers) {
  for (const Answer &A : Answers)
    if (A.result() == Verdict::Ok || isBug(A.result()) || wasOnlyCompiled(A.Judged.Seen))
      return Error::success();
  const Outcome &Seen = Answers.back().Judged.Seen;
  return makeError(Source + " is no test of LLVM: " + verdictName(Seen.Result) + ": " +
                   summaryOf(Seen));
}

} // namespace

Expected<SuiteTest> addToSuite(StringRef Folder, StringRef Path, const Oracle &Like,
                               ArrayRef<Toolchain> Compilers, const AddOptions &Options) {
  Sweep Releases(Like, Compilers);
  LF_TRY(Scratch, ScratchFolder::create());
  LF_TRY(Given, readFile(Path));
  LF_TRY(Test, stage(Scratch, Path, Given));
  LF_TRY(Loaded, loadInput(fs::is_regular_file(Path) ? Path : Test.Path, Options.Flags,
                           {Compilers.vec(), {}, Like.stopFlag()}));
  // A test is judged from its file alone, so what the file does not say is written into it first.
  if (Options.Flags || !Options.Function.empty()) {
    LF_TRY(Text, writeGuard(Loaded, Options.Function));
    LF_CHECK(stage(Scratch, "guard.ll", Text).moveInto(Test));
    LF_CHECK(loadInput(Test.Path).moveInto(Loaded));
  }
  LF_TRY(Answers, askAll(Test, Releases));
  LF_CHECK(requireJudged(Path, Answers));
  if (!isLitTest(Test, Loaded, Answers)) {
    LF_TRY(Text, makeLitTest(Loaded, Answers, Like, Compilers));
    LF_CHECK(stage(Scratch, "written.ll", Text).moveInto(Test));
    LF_CHECK(askAll(Test, Releases).moveInto(Answers));
  }

  LF_CHECK(makeSuite(Folder));
  LF_TRY(Suite, readSuite(Folder));
  std::string Bare = withoutRecords(Test.Text);
  auto Present = llvm::find_if(Suite, [&](auto &T) { return withoutRecords(T.Text) == Bare; });
  const SuiteTest &Old = Present == Suite.end() ? Test : *Present;
  std::string Home = Present == Suite.end() ? newPath(Folder, Path, Answers, Bare) : Old.Path;
  std::string Text = withRecords(Bare, unsupportedLine(Old, Answers) +
                                           failureLines(failuresByRelease(Old, Answers)));
  LF_CHECK(writeFile(Home, Text));
  return SuiteTest::parse(Home, Text);
}

} // namespace lanefuzz
