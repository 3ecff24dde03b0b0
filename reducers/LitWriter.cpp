#include "reducers/LitWriter.h"

#include "harness/store/Records.h"
#include "harness/support/Text.h"
#include "reducers/lit/Checks.h"
#include "reducers/lit/Releases.h"
#include "reducers/lit/Spellings.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lanefuzz {

/// llc is told to write assembly, unless only an object file shows the failure.
enum class Output { Assembly, Object };

/// One comment line in which lit and FileCheck find nothing to obey.
static std::string comment(const Twine &Text) {
  std::string Line = printable(Text.str());
  llvm::replace(Line, '\n', ' ');
  for (size_t At = 1; At < Line.size(); ++At)
    if (Line[At] == ':' && llvm::isUpper(Line[At - 1]) &&
        !StringRef(Line).substr(At).starts_with("::"))
      Line.insert(At++, " ");
  return "; " + Line + '\n';
}

static std::string whatFails(const Outcome &Failure, const Toolchain &Bad) {
  static constexpr std::pair<Verdict, StringRef> Verbs[] = {
      {Verdict::Crash, "crashes"},
      {Verdict::Hang, "hangs"},
      {Verdict::OutOfMemory, "runs out of memory"},
      {Verdict::BadMachineCode, "fails the machine verifier"},
      {Verdict::WrongCode, "miscompiles this"}};
  const auto *Verb = llvm::find_if(Verbs, [&](auto &Row) { return Row.first == Failure.Result; });
  return comment("LLVM " + Bad.Version + " " + (Verb == std::end(Verbs) ? "fails" : Verb->second) +
                 ": " + Failure.Sig.Title);
}

namespace {
class Writer {
public:
  Writer(const FailingCase &Failing, Oracle &Bad, ArrayRef<Toolchain> Others,
         const LitOptions &Options)
      : Failing(Failing), Failure(Failing.Failure), Bad(Bad), Others(Others), Options(Options) {}

  Expected<LitTest> write() {
    LF_CHECK(chooseSpelling());
    std::vector<const Toolchain *> Releases;
    for (const Toolchain &Other : Others)
      if (Other.Version != Bad.toolchain().Version)
        Releases.push_back(&Other);
    Trials = tryReleases(Releases, Bad.compiler().limits(), Chosen.Subject, Failure, Options.Jobs);
    Trials.push_back({&Bad.toolchain(), Failure});
    llvm::sort(Trials, [](const ReleaseTrial &A, const ReleaseTrial &B) {
      return olderVersion(A.Release->Version, B.Release->Version);
    });

    LF_TRY(Checked, textWithChecks());
    LitTest Test{Checked.empty() ? text(Chosen.Subject.IR, nullptr) : Checked};
    for (const ReleaseTrial &T : Trials)
      Test.Releases.push_back(
          {T.Release->Version, T.Seen.Result, T.Seen.sameFailure(Failure), T.Seen.Sig.Title});
    return Test;
  }

private:
  bool isRun() const { return Failure.Result == Verdict::WrongCode; }

  /// Takes the first spelling on which the bad compiler is seen to fail.
  Error chooseSpelling() {
    LF_TRY(Spellings, spellingsOf(Failing, Bad.toolchain().Major, Options.ExpectExit));
    for (Output Try : {Output::Assembly, Output::Object})
      for (const Spelling &S : Spellings) {
        LF_TRY(Seen, outcomeOf(S.Subject, Try));
        if (Seen.sameFailure(Failure)) {
          Chosen = S;
          Shown = Try;
          return Error::success();
        }
      }
    if (Spellings.empty())
      return makeError("the case is bitcode that LLVM 22 cannot read; convert it with the tested "
                       "LLVM's llvm-dis");
    return makeError("the case did not fail again when it was written as a test: it fails only "
                     "sometimes");
  }

  Expected<Outcome> outcomeOf(const Case &C, Output As) {
    if (isRun())
      return Bad.judge(C, {.ExpectExit = Options.ExpectExit ? std::optional(0) : std::nullopt});
    if (As == Output::Object)
      return Bad.judge(C, {.Execute = false});
    LF_TRY(Tried, tryRelease(Bad, C, Failure));
    return std::move(Tried.Seen);
  }

  /// The releases that get it right: the newer ones, nearest first, and then the older ones.
  std::pair<std::vector<const ReleaseTrial *>, size_t> goodReleases() const {
    std::vector<const ReleaseTrial *> Newer, Older;
    bool Past = false;
    for (const ReleaseTrial &T : Trials) {
      Past |= T.Release == &Bad.toolchain();
      if (!T.Assembly.empty())
        (Past ? Newer : Older).push_back(&T);
    }
    size_t NewerCount = Newer.size();
    llvm::append_range(Newer, llvm::reverse(Older));
    // The fix for a crash may compute the wrong thing, so the source of the checks is run first.
    while (!isRun() && !Newer.empty() &&
           miscompiles(*Newer.front()->Release, Bad.compiler().limits(), Chosen.Subject,
                       Chosen.Functions)) {
      Newer.erase(Newer.begin());
      NewerCount -= NewerCount > 0;
    }
    return {Newer, NewerCount};
  }

  std::string findFileCheck() const {
    for (const ReleaseTrial &T : llvm::reverse(Trials))
      if (std::string Path = T.Release->tool("FileCheck"); !Path.empty())
        return Path;
    return {};
  }

  /// Empty if no release gives checks that FileCheck is seen to accept.
  Expected<std::string> textWithChecks() const {
    auto [Good, NewerCount] = goodReleases();
    std::string FileCheck = findFileCheck();
    if (Good.empty() || FileCheck.empty() || Chosen.Functions.empty() || Shown == Output::Object)
      return "";
    std::vector<std::string> Assemblies;
    for (const ReleaseTrial *T : Good)
      Assemblies.push_back(T->Assembly);
    // The checks hold on every newer release, and on older ones as long as most of them remain.
    auto Thin = [&](StringRef Function) {
      return sharedAssembly(architectureOf(Chosen.Subject.Tgt), Function, Assemblies) < 0.6;
    };
    while (Assemblies.size() > std::max<size_t>(NewerCount, 1) &&
           llvm::any_of(Chosen.Functions, Thin))
      Assemblies.pop_back();

    std::string Text = text(withChecks(Assemblies), Good.front()->Release);
    std::set<std::string> Verified;
    for (const std::string &Assembly : Assemblies) {
      std::string Key;
      for (const std::string &Function : Chosen.Functions)
        Key += llvm::join(functionAssembly(architectureOf(Chosen.Subject.Tgt), Assembly, Function),
                          "\n");
      if (!Verified.insert(Key).second)
        continue;
      LF_TRY(Passes, passesFileCheck(FileCheck, Text, Assembly));
      if (!Passes)
        return "";
    }
    return Text;
  }

  std::string withChecks(ArrayRef<std::string> Assemblies) const {
    std::string IR;
    for (StringRef Line : llvm::split(StringRef(Chosen.Subject.IR).rtrim(), '\n')) {
      IR += Line.str() + '\n';
      StringRef Name = Line.split(" @").second.split('(').first;
      if (Line.starts_with("define ") && llvm::is_contained(Chosen.Functions, Name))
        IR += checksFor(architectureOf(Chosen.Subject.Tgt), Name, Assemblies);
    }
    return IR;
  }

  std::string text(StringRef IR, const Toolchain *ChecksFrom) const {
    std::string Llc = "; RUN: " + llcRunCommand(Chosen.Subject.Tgt), Text;
    if (ChecksFrom)
      Text += Llc + " < %s | FileCheck %s\n";
    else if (!isRun())
      Text += Llc + (Shown == Output::Object ? " -filetype=obj" : "") + " < %s -o /dev/null\n";
    if (isRun())
      Text += Llc + " -filetype=obj %s -o %t.o\n"
                    "; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t\n"
                    "; RUN: %t\n";
    if (!Chosen.Needs.empty())
      Text += "; REQUIRES: host-" + llvm::join(Chosen.Needs, ", host-") + '\n';
    Text += '\n' + whatFails(Failure, Bad.toolchain());
    if (ChecksFrom)
      Text += comment("Assembly checks are from LLVM " + ChecksFrom->Version + ".");
    return Text + '\n' + IR.str();
  }

  const FailingCase &Failing;
  const Outcome &Failure;
  Oracle &Bad;
  ArrayRef<Toolchain> Others;
  const LitOptions &Options;
  Spelling Chosen;
  Output Shown = Output::Assembly;
  std::vector<ReleaseTrial> Trials;
};
} // namespace

Expected<LitTest> writeLitTest(const FailingCase &Failing, Oracle &Bad, ArrayRef<Toolchain> Others,
                               const LitOptions &Options) {
  return Writer(Failing, Bad, Others, Options).write();
}

} // namespace lanefuzz
