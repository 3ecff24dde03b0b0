#include "reducers/LitWriter.h"

#include "harness/exec/Executors.h"
#include "harness/model/RunLine.h"
#include "harness/store/Records.h"
#include "reducers/lit/Checks.h"
#include "reducers/lit/RunLines.h"
#include "reducers/lit/Spellings.h"
#include "reports/SweepReport.h"
#include "reports/TestComments.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lanefuzz {

/// Enough for any compile that ends: the failure itself was confirmed with the full limit.
static double timeLimit(const Case &C, const Outcome &Failure) {
  double ForSize = 0.5 + (double(C.IR.size()) / 50000);
  return Failure.Result == Verdict::Hang ? ForSize : ForSize + (4 * Failure.Seconds);
}

/// A known divergence does not count.
static bool miscompiles(Oracle &On, const Case &C) {
  std::optional<Outcome> Seen = llvm::expectedToOptional(On.judge(C, {.Repeat = false}));
  return Seen && Seen->Result == Verdict::WrongCode && Seen->Sig.Broad;
}

namespace {
class Writer {
public:
  Writer(const FailingCase &Failing, Oracle &Bad, ArrayRef<Toolchain> Others,
         const LitOptions &Options)
      : Failing(Failing), Failure(Failing.Failure), Bad(Bad), Others(Others), Options(Options) {}

  Expected<LitTest> write() {
    LF_CHECK(chooseSpelling());
    LF_CHECK(tryReleases());
    // Assembly says nothing about a pass of the optimizer.
    const Target &Tgt = Chosen.Subject.Tgt;
    LF_TRY(Checked, usesOpt(Tgt) ? std::string() : textWithChecks());
    return LitTest{Checked.empty() ? inCommentSyntax(Tgt, text(Chosen.Subject.IR, nullptr))
                                   : Checked,
                   releaseResults(Rows, Failure.Result, Failure.Sig)};
  }

private:
  bool isRun() const { return Failure.Result == Verdict::WrongCode; }

  /// Takes the first spelling on which the bad compiler is seen to fail.
  Error chooseSpelling() {
    LF_TRY(Spellings, spellingsOf(Failing, Bad.toolchain().Major, Options.ExpectExit));
    for (Emit Try : {Emit::Assembly, Emit::Object})
      for (const Spelling &S : Spellings) {
        LF_TRY(Seen, ask(Bad, S.Subject, isRun() ? Emit::Object : Try));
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

  Expected<Outcome> ask(Oracle &On, const Case &C, Emit As) const {
    return On.judge(C, {.Execute = isRun(),
                        .ExpectExit = Options.ExpectExit ? std::optional(0) : std::nullopt,
                        .Timeout = std::min(On.compiler().limits().Seconds, timeLimit(C, Failure)),
                        .Output = As,
                        .Repeat = false});
  }

  /// The outcome's Code is the assembly, if the release gets the case right.
  Expected<Outcome> tryRelease(Oracle &On) const {
    LF_TRY(Seen, ask(On, Chosen.Subject, isRun() ? Emit::Object : Shown));
    if (Seen.Result == Verdict::InvalidIR) // The release that has the bug could read it.
      Seen.Result = Verdict::Unsupported;
    if (Seen.resultFor(Failure.Result) != Verdict::Ok) {
      Seen.Code.clear();
    } else if (isRun()) {
      LF_TRY(Listing, ask(On, Chosen.Subject, Emit::Assembly));
      Seen.Code = std::move(Listing.Code);
    }
    return std::move(Seen);
  }

  Error tryReleases() {
    std::vector<Toolchain> Releases;
    for (const Toolchain &TC : Others)
      if (!isBad(TC))
        insertByVersion(Releases, TC, &Toolchain::Version);
    // Another release that does not work is no reason to lose the test.
    LF_CHECK(Sweep(Bad, Releases, Options.Jobs)
                 .ask([&](Oracle &On) -> Expected<Outcome> {
                   Expected<Outcome> Seen = tryRelease(On);
                   if (Seen)
                     return Seen;
                   return Outcome{.Result = Verdict::Inconclusive,
                                  .Hint = llvm::toString(Seen.takeError())};
                 })
                 .moveInto(Rows));
    insertByVersion(Rows, {Bad.toolchain(), Failure},
                    [](const SweepRow &Row) { return StringRef(Row.Release.Version); });
    return Error::success();
  }

  bool isBad(const Toolchain &TC) const { return TC.Build == Bad.toolchain().Build; }

  /// The releases that get it right: the newer ones, nearest first, and then the older ones.
  std::pair<std::vector<const SweepRow *>, size_t> goodReleases() const {
    std::vector<const SweepRow *> Newer, Older;
    bool Past = false;
    for (const SweepRow &T : Rows) {
      Past |= isBad(T.Release);
      if (T.Seen.Result == Verdict::Ok && !T.Seen.Code.empty())
        (Past ? Newer : Older).push_back(&T);
    }
    size_t NewerCount = Newer.size();
    llvm::append_range(Newer, llvm::reverse(Older));
    while (!isRun() && !Newer.empty() &&
           miscompiles(*Bad.with(Newer.front()->Release, nullptr), Chosen.Subject)) {
      Newer.erase(Newer.begin());
      NewerCount -= NewerCount > 0;
    }
    return {Newer, NewerCount};
  }

  /// Empty if no release gives checks that FileCheck is seen to accept.
  Expected<std::string> textWithChecks() const {
    auto [Good, NewerCount] = goodReleases();
    std::string FileCheck =
        findFileCheck(llvm::to_vector<0>(llvm::map_range(Rows, std::mem_fn(&SweepRow::Release))));
    if (Good.empty() || FileCheck.empty() || Chosen.Functions.empty() || Shown == Emit::Object)
      return "";
    std::vector<std::string> Assemblies;
    for (const SweepRow *T : Good)
      Assemblies.push_back(T->Seen.Code);
    // The checks hold on every newer release, and on older ones as long as most of them remain.
    auto Thin = [&](StringRef Function) {
      return sharedAssembly(architectureOf(Chosen.Subject.Tgt), Function, Assemblies) < 0.6;
    };
    while (Assemblies.size() > std::max<size_t>(NewerCount, 1) &&
           llvm::any_of(Chosen.Functions, Thin))
      Assemblies.pop_back();

    std::string Text = text(withChecks(Assemblies), &Good.front()->Release);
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
    const Target &Tgt = Chosen.Subject.Tgt;
    std::string Text = ChecksFrom ? runLines(Tgt, TestStep::CheckAssembly) : "";
    if (isRun())
      Text += runLines(Tgt, TestStep::Run);
    else if (!ChecksFrom)
      Text += runLines(Tgt, Shown == Emit::Object ? TestStep::CompileToObject : TestStep::Compile);
    if (!Chosen.Needs.empty())
      Text += "; REQUIRES: host-" + llvm::join(Chosen.Needs, ", host-") + '\n';
    Text += '\n' + failureComment(Failure, Bad.toolchain().Version);
    if (isEmulator(Failure.RanOn))
      Text += inertComment("This was found under the emulator " + Failure.RanOn + ".");
    if (ChecksFrom)
      Text += inertComment("Assembly checks are from LLVM " + ChecksFrom->Version + ".");
    return Text + '\n' + IR.str();
  }

  const FailingCase &Failing;
  const Outcome &Failure;
  Oracle &Bad;
  ArrayRef<Toolchain> Others;
  const LitOptions &Options;
  Spelling Chosen;
  /// llc is told to write assembly, unless only an object file shows the failure.
  Emit Shown = Emit::Assembly;
  std::vector<SweepRow> Rows;
};
} // namespace

Expected<LitTest> writeLitTest(const FailingCase &Failing, Oracle &Bad, ArrayRef<Toolchain> Others,
                               const LitOptions &Options) {
  return Writer(Failing, Bad, Others, Options).write();
}

} // namespace lanefuzz
