#include "fuzz/explain/Spectrum.h"

#include "fuzz/explain/Variants.h"
#include "harness/arch/Architecture.h"
#include "harness/support/Files.h"
#include "harness/support/Paths.h"

namespace lanefuzz {

static constexpr size_t MaxVariants = 12, OrdinaryPrograms = 18;
/// A block that the first so many ordinary programs all reach is taken to be reached by every
/// compile. Most blocks are, and not to trace them again makes the other traces five times quicker.
static constexpr int RunsOfCommonBlock = 3;
/// What breakpoints on every block may add to a compile, on a machine whose traps are slow.
static constexpr double TracingSeconds = 2;
/// The same for a hang, which uses up whatever it is given.
static constexpr double HangTracingSeconds = 0.15;

static constexpr StringRef ErrorReporters[] = {
    "SelectionDAGISel::CannotYetSelect", "report_fatal_error",       "llvm_unreachable_internal",
    "MachineVerifier::report",           "reportInvalidSizeRequest", "LLVMContext::diagnose"};

const ReachedBlock *Spectrum::find(uint32_t Address) const {
  auto Found = OrderOf.find(Address);
  return Found == OrderOf.end() ? nullptr : &Blocks[Found->second];
}

double Spectrum::suspicion(RunSet Runs) const {
  auto Share = [&](RunSet Of) {
    return Of ? double(llvm::popcount(Runs & Of)) / llvm::popcount(Of) : 0;
  };
  double Failures =
      (1.0 + llvm::popcount(Runs & FailingVariants)) / (1 + llvm::popcount(FailingVariants));
  return Failures / ((1 + 3 * Share(PassingVariants)) * (1 + 8 * Share(Ordinary)));
}

/// Functions that only pass on a value of each of these types.
static OrdinaryProgram passingOn(ArrayRef<StringRef> Types, const Target &Tgt) {
  Case Program{.Tgt = Tgt};
  for (auto [Index, Type] : llvm::enumerate(Types))
    Program.IR += llvm::formatv("define {0} @f{1}({0} %a, {0} %b) {{ ret {0} %b }\n", Type, Index);
  return {Program, /*IsTrivial=*/true};
}

/// The programs of the seed corpus that can be compiled for any target. They take and return
/// nothing but pointers, so two more make the code for other arguments and results ordinary too.
static std::vector<OrdinaryProgram> ordinaryPrograms(const Target &Tgt) {
  std::vector<OrdinaryProgram> Programs = {
      passingOn({"i8", "double", "<1 x i8>", "<2 x i8>", "<2 x float>", "<3 x i32>", "<8 x i1>"},
                Tgt),
      passingOn({"i64", "float", "<1 x i32>", "<4 x i8>", "<2 x i32>", "<3 x i8>", "<4 x i1>"},
                Tgt)};
  for (const std::string &Path : listFolder(installedPath("share/lanefuzz/corpus"))) {
    std::string IR = llvm::expectedToOptional(readFile(Path)).value_or("");
    if (Programs.size() < OrdinaryPrograms && !IR.empty() && IR.size() < 6000 &&
        llvm::none_of(architectures(), [&](const Architecture *Each) {
          return StringRef(IR).contains(Each->intrinsicPrefix());
        }))
      Programs.push_back({{std::move(IR), Tgt}});
  }
  return Programs;
}

static Error traceFailure(CureTester &Subject, const LibraryIndex &Library, Spectrum &Into) {
  double Seconds =
      Subject.Seconds + (isEndless(Subject.bug().Result) ? HangTracingSeconds : TracingSeconds);
  LF_TRY(Run, Subject.compile({.Seconds = Seconds, .Breakpoints = Library.blocks()}));
  ArrayRef<uint32_t> Reached = Run.Reached;
  std::vector<uint32_t> Starts = Library.entriesOf({"FPPassManager::runOnModule"}),
                        Ends = Library.entriesOf(ErrorReporters);
  if (const uint32_t *Start = std::ranges::find_first_of(Reached, Starts); Start != Reached.end())
    Reached = {Start, Reached.end()};
  for (uint32_t Address : ArrayRef(Reached.begin(), std::ranges::find_first_of(Reached, Ends))) {
    Into.OrderOf[Address] = Into.Blocks.size();
    Into.Blocks.push_back({Address, uint32_t(Into.Blocks.size())});
  }
  if (isEndless(Subject.bug().Result)) {
    LF_TRY(Later, Subject.compile(
                      {.Seconds = Seconds, .Breakpoints = Reached, .Delay = Subject.Seconds / 2}));
    Into.Loop.insert_range(Later.Reached);
  }
  return Error::success();
}

Expected<Spectrum> measureSpectrum(CureTester &Subject, const LibraryIndex &Library,
                                   const Deadline &Until) {
  Spectrum Result;
  LF_CHECK(traceFailure(Subject, Library, Result));
  std::vector<uint32_t> Traced;
  Traced.reserve(Result.Blocks.size());
  for (const ReachedBlock &Block : Result.Blocks)
    Traced.push_back(Block.Address);
  llvm::sort(Traced);

  RunSet Next = 1;
  auto Add = [&](const ProbeRun &Run, RunSet &Kind) {
    for (uint32_t Address : Run.Reached)
      if (const ReachedBlock *Block = Result.find(Address))
        Result.Blocks[Block->Order].Runs |= Next;
    Kind |= std::exchange(Next, Next << 1);
  };

  Deadline ForOrdinary = Until.share(0.5);
  for (OrdinaryProgram &Program : ordinaryPrograms(Subject.subject().Tgt)) {
    if (ForOrdinary.passed())
      break;
    LF_TRY(Run,
           Subject.probe().run(Program.Source, {.Seconds = TracingSeconds, .Breakpoints = Traced}));
    if (!Run.Compile.succeeded())
      continue;
    Add(Run, Result.Ordinary);
    Program.Object = std::move(Run.Compile.Out);
    Result.OrdinaryCode.push_back(std::move(Program));
    if (llvm::popcount(Result.Ordinary) != RunsOfCommonBlock)
      continue;
    llvm::erase_if(Traced, [&](uint32_t Address) {
      RunSet &Runs = Result.Blocks[Result.OrderOf[Address]].Runs;
      return Runs == Result.Ordinary && (Runs = ~RunSet(0));
    });
  }

  if (!Subject.module())
    return Result;
  double Slowest = 0;
  for (Case &Each :
       variantsOf(Subject.subject(), *Subject.module(), Subject.toolchain().Major, MaxVariants)) {
    if (Until.passed())
      break;
    CureTester Variant = Subject.with(std::move(Each));
    double Extra = isEndless(Subject.bug().Result) ? 0 : TracingSeconds;
    LF_TRY(Run, Variant.compile({.Seconds = Variant.Seconds + Extra, .Breakpoints = Traced}));
    LF_TRY(Seen, Variant.judge(Run.Compile));
    if (Seen == Trial::Unknown)
      continue;
    if (passes(Seen))
      Slowest = std::max(Slowest, Run.Compile.Seconds);
    Add(Run, passes(Seen) ? Result.PassingVariants : Result.FailingVariants);
    (passes(Seen) ? Result.Passing : Result.Failing).push_back(std::move(Variant));
  }
  // Each patch that does not cure a hang costs the whole limit, so that is kept as low as it can
  // be.
  if (isEndless(Subject.bug().Result) && Slowest > 0)
    Subject.Seconds = std::min(Subject.Seconds, 1.5 * Slowest);
  return Result;
}

} // namespace lanefuzz
