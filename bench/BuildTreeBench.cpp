// The rate of a campaign on a tree that has only LLVM 22's static archives, against that on the
// shared library of the same build. The two run side by side, with one job each and one seed.
// Debian has no static llc, so neither is given an llc.
//
//   LANEFUZZ_TIME   the length of each campaign (60s)
#include "bench/Support.h"
#include "harness/support/Clock.h"
#include "harness/toolchain/StaticTree.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz::bench {
namespace {
namespace path = llvm::sys::path;

double rate(const std::string &LLVM, const std::string &Time) {
  ScratchFolder Out = need(ScratchFolder::create());
  llvm::json::Object Result = fuzz({"--llvm", LLVM, "--jobs", "1", "--seed", "1", "--compile-only",
                                    "--no-reduce", "--time", Time, "--out", Out.path()});
  if (*Result.getNumber("blocks") == 0)
    need(makeError(LLVM + " gave no coverage"));
  return *Result.getNumber("runs") / *Result.getNumber("seconds");
}

void staticArchives(benchmark::State &State) {
  Toolchain Shared = need(findToolchain("22"));
  ScratchFolder Tree = need(ScratchFolder::create());
  need(makeFolder(Tree.path("lib")));
  for (const std::string &Archive : archivesIn(path::parent_path(path::parent_path(Shared.Llc))))
    need(llvm::errorCodeToError(
        llvm::sys::fs::create_link(Archive, Tree.path("lib/" + path::filename(Archive)))));
  Stopwatch Linking;
  Toolchain Static = need(findToolchain(Tree.path()));
  State.counters["link_seconds"] = Linking.seconds();
  for (const std::string &Each : {Tree.path(), Shared.Library})
    rate(Each, "5s"); // Lists the library's blocks, which is done once for a build.

  std::string Time = setting("LANEFUZZ_TIME", "60s");
  for ([[maybe_unused]] auto Round : State) {
    double OfArchives = 0;
    std::thread Other([&] { OfArchives = rate(Tree.path(), Time); });
    double OfLibrary = rate(Shared.Library, Time);
    Other.join();
    State.counters["of_shared"] = OfArchives / OfLibrary;
  }
  (void)llvm::sys::fs::remove_directories(path::parent_path(Static.Library));
}
BENCHMARK(staticArchives)->Apply(once);

} // namespace
} // namespace lanefuzz::bench
