#include "fuzz/explain/CureSearch.h"

namespace lanefuzz {

/// The guilty function's first cure is nearly always among the first 50 patches. So the search goes
/// on to the larger number only while nothing cures.
static constexpr unsigned TrialsWithCure = 120, MaxTrials = 400;
/// A patch that does not cure a hang takes the whole time limit, so a hang gets fewer.
static constexpr unsigned HangDivisor = 3;
/// How many variants of each kind a function's best cure is tried on.
static constexpr size_t VariantsPerCure = 4;

/// How much a function's patches are worth trying, apart from their own suspicion.
static double promiseOf(const CandidateFunction &F, const LibraryIndex &Library) {
  bool OnAStack =
      F.MakesNodesInLoop || F.CreationDepth.value_or(9) < 3 || F.CrashDepth.value_or(9) < 3;
  return (OnAStack ? 4 : 1) *
         (isCombineOrLowering(*Library.functions().at(F.Block.Address)) ? 3 : 1);
}

/// Functions take turns, and each patch of a function counts for less than the one before it. So a
/// large function with many rare branches does not use up the trials.
static Expected<unsigned> tryAttempts(CureTester &Subject,
                                      llvm::MutableArrayRef<CandidateFunction> Candidates,
                                      const LibraryIndex &Library, const Deadline &Until) {
  std::vector<std::pair<double, Attempt *>> Queue;
  for (CandidateFunction &F : Candidates) {
    double Promise = F.Attempts.empty() ? 0 : promiseOf(F, Library);
    unsigned Flips = 0;
    for (Attempt &Each : F.Attempts)
      Queue.emplace_back(Promise * Each.Suspicion /
                             (Each.Patch.How == Cure::DoesNothing ? 0.5 : 1 + 0.25 * Flips++),
                         &Each);
  }
  llvm::sort(Queue, [](auto &A, auto &B) {
    return std::pair(A.first, A.second->Order) > std::pair(B.first, B.second->Order);
  });

  unsigned Tried = 0, Limit = MaxTrials,
           Divisor = isEndless(Subject.bug().Result) ? HangDivisor : 1;
  for (; Tried < std::min<size_t>(Limit / Divisor, Queue.size()) && !Until.passed(); ++Tried) {
    Attempt &Next = *Queue[Tried].second;
    LF_CHECK(Subject.tryCures(Next.Patch).moveInto(Next.Result));
    // Many patches to common code end a crash by dropping the program, such as its return value.
    if (Next.Result == Trial::Compiles && !Next.IsRare)
      Next.Result = Trial::Unknown;
    if (Next.cures())
      Limit = std::min(Limit, TrialsWithCure + Tried * Divisor / 2);
  }
  return Tried;
}

static Error recordStacks(CureTester &Subject,
                          llvm::MutableArrayRef<CandidateFunction> Candidates) {
  std::multimap<uint32_t, Attempt *> ByAddress;
  ProbeOptions Tracing{.Seconds = 2 * Subject.Seconds, .Records = probe::Record::FirstEvent};
  for (CandidateFunction &F : Candidates)
    for (Attempt &Each : F.Attempts)
      if (Each.cures()) {
        ByAddress.emplace(Each.Patch.Address, &Each);
        Tracing.Breakpoints.push_back(Each.Patch.Address);
      }
  LF_TRY(Run, Subject.compile(std::move(Tracing)));
  for (const ProbeRun::Event &Each : Run.Events)
    for (auto [Address, Found] : llvm::make_range(ByAddress.equal_range(Each.Frames.front())))
      Found->Frames = Each.Frames;
  return Error::success();
}

static Expected<double> shareThatPass(std::vector<CureTester> &Variants, const Cure &Patch) {
  size_t Count = std::min(Variants.size(), VariantsPerCure), Passed = 0;
  for (size_t I = 0; I < Count; ++I) {
    LF_TRY(Seen, Variants[I * Variants.size() / Count].tryCures(Patch));
    Passed += passes(Seen);
  }
  return Count ? double(Passed) / Count : 1;
}

Expected<unsigned> searchForCures(CureTester &Subject, Spectrum &Coverage,
                                  llvm::MutableArrayRef<CandidateFunction> Candidates,
                                  const LibraryIndex &Library, const Deadline &Until) {
  LF_TRY(Tried, tryAttempts(Subject, Candidates, Library, Until.share(0.8)));
  LF_CHECK(recordStacks(Subject, Candidates));
  for (CandidateFunction &F : Candidates) {
    const Attempt *Best = F.bestCure();
    if (!Best || Until.passed())
      continue;
    LF_CHECK(shareThatPass(Coverage.Failing, Best->Patch).moveInto(F.Fixes));
    LF_TRY(StillPass, shareThatPass(Coverage.Passing, Best->Patch));
    F.Breaks = 1 - StillPass;
  }
  return Tried;
}

Expected<bool> isNarrow(const Attempt &Curing, Probe &Server, const Spectrum &Coverage,
                        const LibraryIndex &Library) {
  // A function of more bytes, such as LowerShift, holds many transforms with bugs of their own, and
  // all of those go when it does nothing.
  constexpr uint64_t MaxFunctionSize = 8192;
  if (Curing.Patch.How == Cure::DoesNothing &&
      Library.functions().at(Curing.Patch.Address)->Size > MaxFunctionSize)
    return false;
  if (Curing.IsRare)
    return true;
  // Many programs enter a combine that does nothing for them anyway. It may change a quarter of
  // them, since the seed corpus is made to have what combines look for.
  size_t Changed = 0;
  for (const auto &[Program, IsTrivial, Object] : Coverage.OrdinaryCode) {
    LF_TRY(Run, Server.run(Program, {.Seconds = 0.3, .Cures = Curing.Patch}));
    if (Run.Compile.Out != Object && (IsTrivial || 4 * ++Changed > Coverage.OrdinaryCode.size()))
      return false;
  }
  return true;
}

} // namespace lanefuzz
