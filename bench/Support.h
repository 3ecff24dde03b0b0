// What the benchmarks share.
#pragma once

#include "harness/support/Files.h"

#include "llvm/Support/JSON.h"

#include <benchmark/benchmark.h>

namespace lanefuzz::bench {

/// The value, or the end of the benchmark program with the error's message.
template <typename T> auto need(T &&Result) {
  return llvm::ExitOnError("benchmark: ")(std::forward<T>(Result));
}

/// An environment variable.
std::string setting(StringRef Name, StringRef Default = {});

/// A path in the source tree.
std::string sourceFile(const Twine &Relative);

struct Timed {
  int Exit = 0;
  double Seconds = 0;
  double PeakMegabytes = 0;
  std::string Out;
};

/// Runs a program to its end, and discards its standard error.
Timed runTimed(ArrayRef<std::string> Args);

/// Runs `lanefuzz ARGS`, which must succeed.
Timed runLanefuzz(std::vector<std::string> Args);

/// Runs `lanefuzz fuzz --json ARGS`, which must succeed, and returns what it printed.
llvm::json::Object fuzz(std::vector<std::string> Args);

struct Explained {
  std::string Verdict = "not explained";
  /// The names of the functions, the likeliest first.
  std::vector<std::string> Suspects;
};

/// Runs `lanefuzz explain` on a file.
Explained explain(const std::string &File, const std::string &LLVM);

/// Keeps this thread and its children to one core while it lives: the one that it is on, or else
/// the Nth of those that it may use.
class OneCore {
public:
  explicit OneCore(std::optional<unsigned> Nth = std::nullopt);
  ~OneCore();

private:
  cpu_set_t Before;
};

/// For a benchmark that is long enough to be run once.
inline void once(benchmark::internal::Benchmark *B) {
  B->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

} // namespace lanefuzz::bench
