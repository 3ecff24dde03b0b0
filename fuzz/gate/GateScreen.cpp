#include "fuzz/gate/GateScreen.h"

#include "fuzz/gen/Targets.h"
#include "fuzz/neighbors/Shrink.h"
#include "harness/arch/Architecture.h"
#include "harness/ir/Print.h"

namespace lanefuzz {

/// Of the programs that reach no changed block, one in so many goes to the baseline all the same,
/// because a change to data shows in no block.
static constexpr unsigned SampleOneIn = 4;
/// A program that is larger or slower makes a poor parent.
static constexpr size_t MaxParentBytes = 16 << 10;
static constexpr double MaxParentSeconds = 0.1;
static constexpr double ShrinkingShare = 0.15;
static constexpr unsigned ShrinkingTrials = 30;

namespace {
/// Programs that compile differently are kept in groups by where they came from. Otherwise a few
/// families of mutants would push out all the others.
enum Lineage : uint8_t { Unaimed, Descendant, Shrunk };
} // namespace

GateScreen::GateScreen(const CampaignOptions &Options, bool IsTraced, uint64_t Seed,
                       const StopFlag &Stop)
    : Options(Options), Plan(*Options.Gate),
      Judge(Options.Tested, Plan.Baseline, Options.Bounds, &Stop),
      IsWatching(IsTraced && !Plan.ChangedBlocks.empty()), R(Seed) {}

std::vector<uint32_t> GateScreen::watchedBlocks() const {
  std::vector<uint32_t> Blocks = Plan.ChangedBlocks;
  llvm::append_range(Blocks, Plan.NearbyBlocks);
  return Blocks;
}

/// An object names its source file, which the worker and llc would otherwise call differently.
static Case withSourceName(Case C) {
  C.IR.insert(0, "source_filename = \"gate\"\n");
  return C;
}

Expected<bool> GateScreen::baselineDiffers(const Case &C, StringRef Object, double Timeout) {
  LF_TRY(Before, Judge.baseline().compiler().compile(withSourceName(Judge.forBaseline(C)),
                                                     {.Timeout = Timeout}));
  return Before.succeeded() ? Before.Out != Object : Before.How != Ending::TimedOut;
}

/// Nearly every neighbor of the few instructions that make the difference tests the patch.
Error GateScreen::keepDifferingPart(const Case &C, const JudgeOptions &How, Closeness Level) {
  auto CaseOf = [&](const llvm::Module &M) {
    return Case{printIR(M, Options.Tested.Major), C.Tgt};
  };
  Stopwatch Clock;
  LF_TRY(Part, shrink(*How.Parsed, ShrinkingTrials, [&](const llvm::Module &M) -> Expected<bool> {
           Case Smaller = CaseOf(M);
           LF_TRY(After,
                  Judge.compiler().compile(withSourceName(Smaller), {.Timeout = How.Timeout}));
           return After.succeeded() ? baselineDiffers(Smaller, After.Out, How.Timeout) : false;
         }));
  ShrinkingSeconds += Clock.seconds();
  Parents.add(Level, Shrunk, std::make_shared<const std::string>(CaseOf(*Part).file()), R);
  return Error::success();
}

Expected<Outcome> GateScreen::screen(const Case &C, const JudgeOptions &How, Counters &Counts) {
  JudgeOptions CompileOnly = How;
  CompileOnly.Execute = false;
  LF_TRY(Seen, Judge.screen(withSourceName(C), CompileOnly));
  std::vector<uint32_t> Blocks = Judge.compiler().watchedBlocks();
  auto IsChanged = [&](uint32_t Block) { return llvm::binary_search(Plan.ChangedBlocks, Block); };
  bool Reached = llvm::any_of(Blocks, IsChanged);
  Counts[gate_counters::Watched] += IsWatching;
  Counts[gate_counters::Reached] += Reached;

  // The time limit here is short, so to pass it is no difference. A real hang is confirmed later.
  bool Compiled = Seen.Result == Verdict::Ok;
  bool Differs = isBug(Seen.Result) && Seen.Result != Verdict::Hang;
  bool Compare = Compiled && (Reached || !IsWatching || DiffersElsewhere || R.oneIn(SampleOneIn));
  if (Compare)
    LF_CHECK(baselineDiffers(C, Seen.Code, How.Timeout).moveInto(Differs));
  Counts[gate_counters::Compared] += Compare || Differs;
  Counts[gate_counters::Differed] += Differs;
  DiffersElsewhere |= Compare && Differs && !Reached;
  if (Compiled && Differs && How.Execute)
    LF_CHECK(Judge.screen(C, How).moveInto(Seen));
  Counts[gate_counters::OldFailures] += isOldFailure(Seen);
  if (!Options.Guided || Seen.Result != Verdict::Ok || Seen.Seconds > MaxParentSeconds ||
      C.IR.size() > MaxParentBytes)
    return std::move(Seen);

  auto CaseFile = std::make_shared<const std::string>(C.file());
  for (uint32_t Block : Blocks)
    Parents.add(IsChanged(Block) ? Closeness::ChangedBlock : Closeness::NearbyBlock, Block,
                CaseFile, R);
  if (Differs) {
    Closeness Level = Seen.ran() ? Closeness::DiffersAndRan : Closeness::Differs;
    Parents.add(Level, HasParent ? Descendant : Unaimed, CaseFile, R);
    if (!HasParent && ShrinkingSeconds < ShrinkingShare * Age.seconds())
      LF_CHECK(keepDifferingPart(C, How, Level));
  }
  return std::move(Seen);
}

/// Many of the conditions in a backend test a feature of the target.
static bool moveToOtherTarget(Program &P, const Generator &Gen, Random &R) {
  P.Tgt = Gen.targets().draw(R, "", P.Tgt.Triple);
  return !findMisuse(*P.IR, P.Tgt, Gen.capabilities().Major);
}

std::optional<Program> GateScreen::nextNearPatch(ProgramSource &Source) {
  HasParent = R.fraction() < Parents.share();
  if (!HasParent)
    return std::nullopt;
  const std::string &Parent = Parents.pick(R);
  if (std::optional<Program> Next = R.oneIn(3) ? std::nullopt : Source.parse(Parent)) {
    if (R.oneIn(2))
      Next = Source.randomNeighbor(*Next);
    else if (!moveToOtherTarget(*Next, Source.generator(), R))
      Next.reset();
    if (Next)
      return Next;
  }
  return Source.mutate(Parent, "");
}

} // namespace lanefuzz
