// No code in this process is instrumented. libFuzzer learns of the compiler's coverage only through
// its extra counters, and the compiler runs in the worker, where a crash cannot stop libFuzzer.
#include "fuzz/campaign/job/Guided.h"

extern "C" int LLVMFuzzerRunDriver(int *Argc, char ***Argv, int (*Test)(const uint8_t *, size_t));

namespace lanefuzz {
namespace {

// A counter gives eight features, one for each range of its value, and libFuzzer keeps 262,144
// features. So there is a counter for each opcode, whose lowest range means that opcode.
constexpr uint8_t HigherRanges[] = {2, 3, 4, 8, 16, 32, 128};
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): libFuzzer's interface is global.
__attribute__((used, section("__libfuzzer_extra_counters"))) uint8_t Counters[OpcodeLimit];

struct {
  Job *Work = nullptr;
  std::function<void(Error)> End;
  Step Last;
  uint64_t NextFeature = 0;
} Engine;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// The job mutates a module and compiles it in one step, which saves parsing the mutant again.
size_t takeStep(StringRef Parent, StringRef Donor, uint8_t *Out, size_t MaxSize) {
  Expected<Step> Result = Engine.Work->step(Parent, Donor);
  if (!Result || Engine.Work->done())
    Engine.End(Result.takeError());
  Engine.Last = std::move(*Result);
  if (Engine.Last.CaseFile.empty() || Engine.Last.CaseFile.size() > MaxSize)
    Engine.Last = {.CaseFile = "\n"};
  llvm::copy(Engine.Last.CaseFile, Out);
  return Engine.Last.CaseFile.size();
}

int reportCoverage(const uint8_t *, size_t) {
  Step Last = std::exchange(Engine.Last, {});
  for (uint16_t Opcode : Last.Reached.Opcodes)
    Counters[Opcode] = 1;
  // A block traps only once, so its identity is of no use. Its case gets the next free feature.
  if (Last.Reached.isNovel() || Last.IsGiven) {
    uint64_t Feature = Engine.NextFeature++;
    Counters[Feature % OpcodeLimit] = HigherRanges[Feature / OpcodeLimit % std::size(HigherRanges)];
  }
  return 0;
}

StringRef unit(const uint8_t *Data, size_t Size) { return llvm::toStringRef(ArrayRef(Data, Size)); }

} // namespace

void runGuided(Job &Work, unsigned Seed, std::function<void(Error)> End) {
  Engine.Work = &Work;
  Engine.End = std::move(End);
  std::string SeedFlag = "-seed=" + std::to_string(Seed % INT_MAX + 1);
  std::vector<const char *> Args = {
      "lanefuzz-job", SeedFlag.c_str(), "-max_len=65536", "-len_control=0", "-mutate_depth=1",
      // A smaller case with the same opcodes would not reach the same blocks.
      "-reduce_inputs=0",
      // The later a case was found, the harder its blocks are to reach. This schedule favours it.
      "-entropic=0",
      // Limits, signals and output are the supervisor's and the sandbox's.
      "-timeout=0", "-rss_limit_mb=0", "-report_slow_units=1000000", "-handle_int=0",
      "-handle_term=0", "-handle_segv=0", "-handle_bus=0", "-handle_abrt=0", "-handle_ill=0",
      "-handle_fpe=0", "-handle_xfsz=0", "-verbosity=0", "-print_funcs=0", "-detect_leaks=0"};
  int Argc = Args.size();
  Args.push_back(nullptr);
  char **Argv = const_cast<char **>(Args.data());
  std::exit(LLVMFuzzerRunDriver(&Argc, &Argv, reportCoverage));
}

} // namespace lanefuzz

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size, size_t MaxSize, unsigned) {
  return lanefuzz::takeStep(lanefuzz::unit(Data, Size), {}, Data, MaxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *Data, size_t Size, const uint8_t *Donor,
                                            size_t DonorSize, uint8_t *Out, size_t MaxSize,
                                            unsigned) {
  return lanefuzz::takeStep(lanefuzz::unit(Data, Size), lanefuzz::unit(Donor, DonorSize), Out,
                            MaxSize);
}
