// Fuzzes a release from scratch, and reports the seconds until it finds each bug that the
// regression suite knows in that release; -1 for a miss. A match has the same signature, and fails
// on the same installed releases, of those that can compile both. For a signature that covers many
// bugs, the test must also have the finding's operations. Left out are bugs that this CPU cannot
// run, the suite's own finds (its subfolders), and the tests in NotCounted.
//
// The miscompiles in held-out/ are reported apart. They were taken from LLVM's tracker once the
// generator was written, and it must not be changed for their sake. Another program for one of them
// may have other operations, so the label also lists the findings that agree in their releases
// only.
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

struct Matches {
  /// When the earliest finding that matches was first seen.
  std::optional<Timestamp> First;
  /// The findings that match in all but their operations.
  std::vector<std::string> Possible;
};

Matches findMatches(const Store &Folder, const SuiteTest &Test, const KnownFailure &Bug) {
  Case Known = need(loadInput(Test.Path)).Cases.front();
  std::vector<KeyEntry> Key = findingKey(Known);
  auto Agrees = [&](const ReleaseResult &On) {
    unsigned Major = 0;
    StringRef(On.Version).consumeInteger(10, Major);
    return On.Same == Bug.Releases.contains(On.Version) || On.Result == Verdict::Unsupported ||
           llvm::is_contained(Test.Unsupported, Major) || !knowsTarget(Major, Known.Tgt);
  };
  Matches Result;
  for (const StoredFinding &F : Folder.findings()) {
    if (!Bug.matches(F.Result, F.Sig.Text) || F.Releases.empty() ||
        !llvm::all_of(F.Releases, Agrees))
      continue;
    // A finding that only moves values is covered by almost any test.
    bool NamesAnOperation =
        llvm::any_of(mainEntries(F.Key), [](const KeyEntry &Entry) { return !Entry.Name.empty(); });
    if (F.Sig.Broad && !(NamesAnOperation && keyCovers(Key, F.Key)))
      Result.Possible.push_back(F.ID);
    else if (!Result.First || F.FirstSeen < *Result.First)
      Result.First = F.FirstSeen;
  }
  return Result;
}

bool isCounted(const SuiteTest &Test, const KnownFailure &Bug) {
  std::vector<std::string> Host = Executors::nativeVectorFeatures();
  auto HostHas = [&](const std::string &Feature) { return llvm::is_contained(Host, Feature); };
  return !llvm::is_contained(NotCounted, llvm::sys::path::stem(Test.Path)) &&
         llvm::none_of(std::array{"/found/", "/aarch64/", "/riscv/"},
                       [&](StringRef Folder) { return StringRef(Test.Path).contains(Folder); }) &&
         (Bug.Result != Verdict::WrongCode || llvm::all_of(Test.HostFeatures, HostHas));
}

/// Adds a counter for each bug of Suite in this version, and one for the share that was found.
/// Their names start with Prefix. Returns the possible matches of the bugs that were missed, as
/// text.
std::string report(benchmark::State &State, Store &Folder, StringRef Suite, StringRef Version,
                   const std::string &Prefix) {
  Timestamp Start = need(Folder.readRuns()).front().Started;
  double Known = 0, Found = 0;
  std::string Possible;
  for (const SuiteTest &Test : need(readSuite(Suite))) {
    const KnownFailure *Bug = Test.failureOn(Version);
    if (!Bug || !isCounted(Test, *Bug))
      continue;
    std::string Name = llvm::sys::path::stem(Test.Path).str();
    Matches Seen = findMatches(Folder, Test, *Bug);
    State.counters[Prefix + Name] = Seen.First ? (*Seen.First - Start) / 1000.0 : -1;
    if (!Seen.First && !Seen.Possible.empty())
      Possible += Name + " may be " + llvm::join(Seen.Possible, ",") + ". ";
    ++Known;
    Found += Seen.First.has_value();
  }
  if (Known > 0)
    State.counters[Prefix + "share_found"] = Found / Known;
  return Possible;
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
  report(State, Folder, installedSuite(), TC->Version, "");
  State.SetLabel(report(State, Folder, LANEFUZZ_HELD_OUT, TC->Version, "held_out:"));
}
BENCHMARK(rediscover)->Apply(once)->ArgName("llvm")->DenseRange(15, 22);

} // namespace
} // namespace lanefuzz::bench
