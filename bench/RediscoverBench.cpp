// Fuzzes a release from scratch, and reports the seconds until it finds each bug that the
// regression suite knows in that release; -1 for a miss. A match has the same signature, and fails
// on the same installed releases, of those that can compile both. A signature that covers many bugs
// needs more: for a crash, the test must have the finding's operations, and for wrong code, the
// two must have the same likeliest function. Left out are bugs that nothing here can run, the
// suite's own finds (its subfolders), and the tests in NotCounted.
//
// Two folders of miscompiles from LLVM's tracker are reported apart. Those in held-out/ were taken
// once the generator was finished, so only they measure rediscovery. Those in studied/ were read
// while it was written. Whoever changes the generator after reading held-out/ moves its tests to
// studied/ and collects new ones. The label names the finding behind each match, so that a reader
// can check it.
//
//   LANEFUZZ_TIME       the length of each campaign (10m)
//   LANEFUZZ_FINDINGS   the folder of a campaign that has been run, in place of a new one
#include "bench/Support.h"
#include "harness/exec/Executors.h"
#include "harness/intake/Input.h"
#include "harness/ir/Key.h"
#include "harness/runner/Capabilities.h"
#include "harness/store/Store.h"
#include "harness/store/Suite.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz::bench {
namespace {

constexpr StringRef NotCounted[] = {
    // The generator was changed to make these shapes likelier, so finding them shows nothing.
    "half-fptrunc-1024-split", "mask-bitcast-or-hang", "reduce-add-i256",
    "vnni-dot-512-avxvnni-only",
    // A second test for the crash of bf16-extend-vector.
    "bf16-extend-executed"};

bool knowsTarget(unsigned Major, const Target &Tgt) {
  Toolchain TC = need(findToolchain(std::to_string(Major)));
  return !llvm::errorToBool(need(Capabilities::query(TC)).check(Tgt));
}

/// What `lanefuzz explain` suspects for a test, the likeliest first.
const std::vector<std::string> &suspectsOf(const std::string &Test, const Toolchain &TC) {
  static std::map<std::pair<std::string, std::string>, std::vector<std::string>> Known;
  auto [Entry, IsNew] = Known.try_emplace({Test, TC.Build});
  if (IsNew)
    Entry->second = explain(Test, TC.path()).Suspects;
  return Entry->second;
}

bool haveOneCause(const std::string &A, const std::string &B, const Toolchain &TC) {
  ArrayRef<std::string> First = suspectsOf(A, TC), Second = suspectsOf(B, TC);
  return !First.empty() && !Second.empty() && First.front() == Second.front();
}

/// The earliest finding of the bug, if there is one.
std::optional<StoredFinding> firstMatch(const Store &Folder, const SuiteTest &Test,
                                        const KnownFailure &Bug, const Toolchain &TC) {
  Case Known = need(loadInput(Test.Path)).Cases.front();
  std::vector<KeyEntry> Key = findingKey(Known);
  auto Agrees = [&](const ReleaseResult &On) {
    unsigned Major = 0;
    StringRef(On.Version).consumeInteger(10, Major);
    return On.Same == Bug.Releases.contains(On.Version) || On.Result == Verdict::Unsupported ||
           llvm::is_contained(Test.Unsupported, Major) || !knowsTarget(Major, Known.Tgt);
  };
  auto HasSameCause = [&](const StoredFinding &F) {
    if (F.Result == Verdict::WrongCode)
      return haveOneCause(Test.Path, Folder.testPath(F.ID), TC);
    // A finding that only moves values is covered by almost any test.
    return keyCovers(Key, F.Key) && llvm::any_of(mainEntries(F.Key), [](const KeyEntry &Entry) {
             return !Entry.Name.empty();
           });
  };
  std::optional<StoredFinding> First;
  for (const StoredFinding &F : Folder.findings())
    if (Bug.matches(F.Result, F.Sig.Text) && !F.Releases.empty() &&
        llvm::all_of(F.Releases, Agrees) && (!First || F.FirstSeen < First->FirstSeen) &&
        (!F.Sig.Broad || HasSameCause(F)))
      First = F;
  return First;
}

bool isCounted(const SuiteTest &Test, const KnownFailure &Bug) {
  Target Tgt = need(loadInput(Test.Path)).Cases.front().Tgt;
  return !llvm::is_contained(NotCounted, llvm::sys::path::stem(Test.Path)) &&
         llvm::none_of(std::array{"/found/", "/aarch64/", "/riscv/"},
                       [&](StringRef Folder) { return StringRef(Test.Path).contains(Folder); }) &&
         (Bug.Result != Verdict::WrongCode || Executors().canRun({Tgt}));
}

/// Adds a counter for each bug of Suite in this version, and one for the share that was found.
/// Their names start with Prefix. Returns the matches, as text.
std::string report(benchmark::State &State, Store &Folder, StringRef Suite, const Toolchain &TC,
                   const std::string &Prefix) {
  Timestamp Start = need(Folder.readRuns()).front().Started;
  double Known = 0, Found = 0;
  std::string Matches;
  for (const SuiteTest &Test : need(readSuite(Suite))) {
    const KnownFailure *Bug = Test.failureOn(TC.Version);
    if (!Bug || !isCounted(Test, *Bug))
      continue;
    std::string Name = llvm::sys::path::stem(Test.Path).str();
    std::optional<StoredFinding> Match = firstMatch(Folder, Test, *Bug, TC);
    State.counters[Prefix + Name] = Match ? (Match->FirstSeen - Start) / 1000.0 : -1;
    if (Match)
      Matches += Name + " is " + Match->ID + ". ";
    ++Known;
    Found += Match.has_value();
  }
  if (Known > 0)
    State.counters[Prefix + "share_found"] = Found / Known;
  return Matches;
}

void rediscover(benchmark::State &State) {
  Expected<Toolchain> TC = findToolchain(std::to_string(State.range()));
  if (!TC)
    return State.SkipWithError(llvm::toString(TC.takeError()).c_str());
  ScratchFolder Out = need(ScratchFolder::create());
  std::string Path = setting("LANEFUZZ_FINDINGS", Out.path());
  for ([[maybe_unused]] auto Round : State)
    if (Path == Out.path())
      fuzz({"--llvm", TC->path(), "--seed", "1", "--time", setting("LANEFUZZ_TIME", "10m"), "--out",
            Path});
  Store Folder = need(Store::open(Path));
  std::string Matches = report(State, Folder, installedSuite(), *TC, "");
  Matches += report(State, Folder, LANEFUZZ_BENCH_SOURCES "/studied", *TC, "studied:");
  Matches += report(State, Folder, LANEFUZZ_BENCH_SOURCES "/held-out", *TC, "held_out:");
  State.SetLabel(Matches);
}
BENCHMARK(rediscover)->Apply(once)->ArgName("llvm")->DenseRange(15, 22);

} // namespace
} // namespace lanefuzz::bench
