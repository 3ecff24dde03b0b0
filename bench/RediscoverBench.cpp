// Fuzzes a release from scratch, and reports the seconds until it finds each bug that the
// regression suite knows in that release; -1 for a miss. A match has the same signature, and fails
// on the same installed releases, of those that can compile both. For a signature that covers many
// bugs, the test must also have the finding's operations. Left out are bugs that this CPU cannot
// run, the suite's own finds (found/), and the tests in NotCounted.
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

/// When the earliest finding that matches was first seen.
std::optional<Timestamp> firstMatch(const Store &Folder, const SuiteTest &Test,
                                    const KnownFailure &Bug) {
  Case Known = need(loadInput(Test.Path)).Cases.front();
  std::vector<KeyEntry> Key = findingKey(Known);
  auto Agrees = [&](const ReleaseResult &On) {
    unsigned Major = 0;
    StringRef(On.Version).consumeInteger(10, Major);
    return On.Same == Bug.Releases.contains(On.Version) || On.Result == Verdict::Unsupported ||
           llvm::is_contained(Test.Unsupported, Major) || !knowsTarget(Major, Known.Tgt);
  };
  auto Matches = [&](const Finding &F) {
    return Bug.matches(F.Result, F.Sig.Text) && !F.Releases.empty() &&
           (!F.Sig.Broad || keyCovers(Key, F.Key)) && llvm::all_of(F.Releases, Agrees);
  };
  std::optional<Timestamp> First;
  for (const StoredFinding &F : Folder.findings())
    if ((!First || F.FirstSeen < *First) && Matches(F))
      First = F.FirstSeen;
  return First;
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
  Timestamp Start = need(Folder.readRuns()).front().Started;

  std::vector<std::string> Host = Executors::nativeVectorFeatures();
  double Known = 0, Found = 0;
  for (const SuiteTest &Test : need(readSuite(installedSuite()))) {
    StringRef Name = llvm::sys::path::stem(Test.Path);
    const KnownFailure *Bug = Test.failureOn(TC->Version);
    if (!Bug || llvm::is_contained(NotCounted, Name) || StringRef(Test.Path).contains("/found/") ||
        (Bug->Result == Verdict::WrongCode &&
         !llvm::all_of(Test.HostFeatures, [&](const std::string &Feature) {
           return llvm::is_contained(Host, Feature);
         })))
      continue;
    std::optional<Timestamp> First = firstMatch(Folder, Test, *Bug);
    State.counters[Name.str()] = First ? (*First - Start) / 1000.0 : -1;
    ++Known;
    Found += First.has_value();
  }
  State.counters["share_found"] = Found / Known;
}
BENCHMARK(rediscover)->Apply(once)->ArgName("llvm")->DenseRange(15, 22);

} // namespace
} // namespace lanefuzz::bench
