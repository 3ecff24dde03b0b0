// From the crash bundle of a large C++ file to a lit test, against the time that clang takes to
// compile the file as far as its crash.

#include "bench/Support.h"
#include "harness/toolchain/Toolchain.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz::bench {
namespace {

/// Functions over the standard containers, and in their midst one on which release 22 crashes.
std::string program(unsigned Functions) {
  std::string Text = "#include <algorithm>\n#include <map>\n#include <string>\n#include <vector>\n";
  for (unsigned I = 0; I < Functions; ++I) {
    Text += llvm::formatv(R"(
long tally{0}(const std::vector<std::string> &Words, std::map<std::string, long> &Counts) {{
  std::vector<long> Seen;
  for (const std::string &Word : Words)
    Seen.push_back(Counts[Word + "{0}"] += Word.size() * {0});
  std::sort(Seen.begin(), Seen.end());
  return Seen.empty() ? {0} : Seen[Seen.size() / 2];
}
)",
                          I);
    if (I == Functions / 2)
      Text += "typedef double Pair __attribute__((vector_size(16)));\nvoid notify(int);\n"
              "__attribute__((target(\"no-sse2\"))) void check(Pair P) {\n"
              "  if (P[1] != 0.0)\n    notify(1);\n}\n";
  }
  return Text;
}

void bundle(benchmark::State &State) {
  ScratchFolder Folder = need(ScratchFolder::create());
  std::string Source = Folder.path("large.cpp"), Bundle = Folder.path("bundle");
  need(writeFile(Source, program(State.range(0))));
  std::vector<std::string> Compile = {
      need(findToolchain("22")).tool("clang"), "-O2", "-c", Source, "-o", "/dev/null"};
  auto CompileWith = [&](const std::string &Flag) {
    std::vector<std::string> Args = Compile;
    Args.push_back(Flag);
    return runTimed(Args);
  };
  CompileWith("-fcrash-diagnostics-dir=" + Bundle);
  std::vector<std::string> Files = listFolder(Bundle); // The source, and then the script.
  if (Files.size() != 2)
    return State.SkipWithError("clang left no crash bundle");

  for ([[maybe_unused]] auto Iteration : State) {
    Timed Ours = runLanefuzz({"reduce", Files[1], "-o", Folder.path("test.ll"), "--llvm", "22"});
    State.SetIterationTime(Ours.Seconds);
    State.counters["time_vs_clang"] = Ours.Seconds / CompileWith("-fno-crash-diagnostics").Seconds;
    State.counters["source_lines"] = StringRef(need(readFile(Files[0]))).count('\n');
    State.counters["test_lines"] = StringRef(need(readFile(Folder.path("test.ll")))).count('\n');
  }
}

BENCHMARK(bundle)
    ->ArgName("functions")
    ->Arg(4)
    ->Arg(100)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kSecond);

} // namespace
} // namespace lanefuzz::bench
