#include "harness/exec/FunctionCheck.h"

#include "harness/exec/Caller.h"
#include "harness/exec/Observation.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

using namespace interp;
using protocol::RunEnd;

namespace {

/// A run whose result differs from the reference.
struct Difference {
  Trial On;
  EntryState State;
  Observation Seen;
};

class FunctionCheck {
public:
  FunctionCheck(const LoadedCode &Code, TrialSource &Trials)
      : Code(Code), Trials(Trials), Function(Trials.function()),
        Entry(Code.Image.addressOf(entrySymbol(Function))) {}

  Expected<Outcome> run();

private:
  llvm::SmallVector<EntryState, 5> statesFor(const Trial &On);
  Expected<std::optional<Outcome>> runBatch(ArrayRef<Trial> Batch);
  void noteUnwatchedGlobals(const Trial &On, const Observation &Seen);
  bool explains(DivergenceSet Tolerated, const Difference &Found);
  Expected<bool> paddingIsAsAssumed(const Trial &On);
  Error separateBuffers(Difference &Found, bool Explained);
  Expected<std::string> describeDependence(const Difference &Found);
  Expected<Outcome> report(const Difference &Found, const DivergenceInfo *Known);
  bool divergencesCount() const;

  const LoadedCode &Code;
  TrialSource &Trials;
  Interpreter &Function;
  uint64_t Entry;
  unsigned RunsSoFar = 0;
  /// Some run gave exactly the right result.
  bool Agreed = false;
  /// The first that the known divergences explain.
  std::optional<Difference> Diverging;
};

} // namespace

/// Main and a witness are each a single input that matters, so they are run in several states.
llvm::SmallVector<EntryState, 5> FunctionCheck::statesFor(const Trial &On) {
  llvm::SmallVector<EntryState, 5> States;
  bool IsWitness = Trials.witness() && RunsSoFar == 0;
  if (IsWitness)
    States.push_back(Trials.witness()->State);
  bool IsLarge = On.Reference.Steps > FunctionSteps;
  unsigned Count = IsWitness || Function.kind() == EntryKind::Main ? (IsLarge ? 2 : 4) : 1;
  for (; Count > 0; --Count)
    if (EntryState Next = EntryState::number(RunsSoFar++); !llvm::is_contained(States, Next))
      States.push_back(Next);
  return States;
}

void FunctionCheck::noteUnwatchedGlobals(const Trial &On, const Observation &Seen) {
  for (auto [Object, Image] : llvm::enumerate(On.Reference.Objects))
    if (Image.What == ObjectImage::Global && !Seen.Objects[Object] &&
        llvm::any_of(Image.Uses, [](uint8_t Uses) { return Uses & ObjectImage::Stored; }))
      Trials.missed("it writes " + objectName(On.Reference, Object) +
                    ", which has no symbol in the object");
}

bool FunctionCheck::explains(DivergenceSet Tolerated, const Difference &Found) {
  if (!Tolerated)
    return false;
  Trial Lenient = runTrial(Function, Found.On.Input, {Tolerated});
  // If it may touch other bytes than the run was laid out for, nothing can be held against it.
  auto SameInput = [](const ObjectImage &A, const ObjectImage &B) {
    return A.Named == B.Named && A.Begin == B.Begin && A.end() == B.end() && A.Initial == B.Initial;
  };
  return !Lenient.finished() || Lenient.Places != Found.On.Places ||
         !llvm::all_of_zip(Lenient.Reference.Objects, Found.On.Reference.Objects, SameInput) ||
         !findMismatch(Lenient, Found.Seen, Function.kind());
}

/// An input such as an i33 must come from a store of that type. The runs take its padding bits to
/// be zero, which saves a compile. Before they count, this compiler's own stores must agree.
Expected<bool> FunctionCheck::paddingIsAsAssumed(const Trial &On) {
  if (On.Reference.PaddedInputs.empty())
    return true;
  std::string IR = storePaddedInputs(Function.entry(), On);
  for (const ObjectImage &Image : On.Reference.Objects)
    if (Image.What == ObjectImage::Global && !Image.Initial.empty())
      IR += operandName(*Image.Named) + " = external global i8\n";
  LF_TRY(Image, Code.LinkWith(IR));
  if (!Image)
    return false;
  RunInput Before = runInputFor(On, Function, Image->addressOf(StorePaddedSymbol), {}, *Image);
  LF_TRY(After, Code.Runner.run(*Image, Before));
  auto Kept = [](const WatchedGlobal &Global, const std::vector<uint8_t> &Final) {
    return Global.Initial.empty() || Global.Initial == Final;
  };
  return !After.empty() && After[0].End.How == RunEnd::Returned &&
         After[0].Buffers == Before.Buffers &&
         llvm::all_of_zip(Before.Globals, After[0].Globals, Kept);
}

/// Gives each pointer argument a buffer of its own, with the same bytes, if the failure stays.
/// Otherwise the report would point at an overlap that has nothing to do with it.
Error FunctionCheck::separateBuffers(Difference &Found, bool Explained) {
  InputSet Apart = withValuesGiven(Found.On.Input, Found.On.Reference);
  const std::map<InputPlace, uint8_t> Shared = Apart.Given;
  bool Changed = false;
  for (unsigned Number = 0; Number < Function.entry().arg_size(); ++Number) {
    auto Pointer = Apart.Pointers.find({valueOfArgument(Number), 0});
    if (Pointer == Apart.Pointers.end() || !Pointer->second)
      continue;
    auto [Buffer, Offset] = *Pointer->second;
    for (auto [Place, Byte] : Shared)
      if (Place.first == Buffer)
        Apart.Given[{bufferOfArgument(Number), Place.second - Offset}] = Byte;
    Apart.Pointers.erase(Pointer);
    Changed = true;
  }
  if (!Changed)
    return Error::success();
  Trial On = runTrial(Function, Apart, {});
  if (!On.finished())
    return Error::success();
  LF_TRY(Outputs,
         Code.Runner.run(Code.Image, runInputFor(On, Function, Entry, Found.State, Code.Image)));
  if (withoutResult(Outputs, Code.Image))
    return Error::success();
  Difference Simpler{On, Found.State, Observation(On, std::move(Outputs[0]), Code.Image)};
  if (findMismatch(On, Simpler.Seen, Function.kind()) &&
      explains(Code.Tolerable, Simpler) == Explained)
    Found = std::move(Simpler);
  return Error::success();
}

/// Says so if the wrong result changes with the state at entry, which points at the cause.
Expected<std::string> FunctionCheck::describeDependence(const Difference &Found) {
  auto [Pattern, Offset] = Found.State;
  const EntryState Others[] = {{Pattern, Offset ^ 16},
                               {Pattern, Offset ^ 32},
                               {0, Offset},
                               {~uint64_t(0), Offset},
                               {~Pattern, Offset}};
  std::vector<RunInput> Inputs;
  for (EntryState State : Others)
    Inputs.push_back(runInputFor(Found.On, Function, Entry, State, Code.Image));
  LF_TRY(Outputs, Code.Runner.run(Code.Image, Inputs));
  bool OnAlignment = false, OnContents = false;
  for (auto [State, Output] : llvm::zip(Others, Outputs)) {
    Observation Again(Found.On, std::move(Output), Code.Image);
    bool Differs = Again.End.How != Found.Seen.End.How || Again.Objects != Found.Seen.Objects ||
                   !findMismatch(Found.On, Again, Function.kind());
    (State.StackOffset == Offset ? OnContents : OnAlignment) |= Differs;
  }
  std::string Text;
  if (OnContents)
    Text += llvm::formatv("The result depends on what the registers or the stack held at entry: "
                          "{0:x}, repeated.\n",
                          Pattern);
  if (OnAlignment)
    Text += llvm::formatv("The result depends on the alignment of the stack, which was {0} bytes "
                          "below a page boundary.\n",
                          Offset);
  return Text;
}

Expected<Outcome> FunctionCheck::report(const Difference &Found, const DivergenceInfo *Known) {
  const llvm::Function &F = Function.entry();
  auto Shown = std::make_shared<Witness>(
      F.getName().str(), withValuesGiven(Found.On.Input, Found.On.Reference), Found.State,
      Known ? 0 : Code.Tolerable, Found.Seen.End.How == RunEnd::TimedOut);
  // A reducer's candidate may loop for ever, and should not be given much longer than this took.
  uint64_t Enough = 4 * Found.On.Reference.Steps;
  Shown->Input.StepLimit = Function.kind() == EntryKind::Function && Enough > FunctionSteps
                               ? std::min(Enough, MainSteps)
                               : 0;

  Trial Recorded = runTrial(Function, Found.On.Input, {Shown->Tolerated, /*RecordAccesses=*/true});
  Mismatch Wrong = *findMismatch(Recorded, Found.Seen, Function.kind());
  auto [Title, Log] = describeMismatch(Wrong, F, Recorded, Found.Seen, Code.Image);
  if (!Known && !Shown->Loops) {
    LF_TRY(Dependence, describeDependence(Found));
    Log += Dependence;
  }
  Outcome Result = wrongCode(Wrong.What, Known, std::move(Title), std::move(Log));
  Result.Input = std::move(Shown);
  return Result;
}

/// Empty if the check is to go on.
Expected<std::optional<Outcome>> FunctionCheck::runBatch(ArrayRef<Trial> Batch) {
  std::vector<RunInput> Inputs;
  llvm::SmallVector<std::pair<const Trial *, EntryState>, 32> Runs;
  for (const Trial &On : Batch)
    for (EntryState State : statesFor(On)) {
      Inputs.push_back(runInputFor(On, Function, Entry, State, Code.Image));
      Runs.emplace_back(&On, State);
    }
  LF_TRY(Outputs, Code.Runner.run(Code.Image, Inputs));
  if (std::optional<Outcome> Unjudged = withoutResult(Outputs, Code.Image))
    return Unjudged;

  for (auto [Output, Which] : llvm::zip(Outputs, Runs)) {
    const Trial &On = *Which.first;
    Observation Seen(On, std::move(Output), Code.Image);
    noteUnwatchedGlobals(On, Seen);
    if (!findMismatch(On, Seen, Function.kind())) {
      Agreed = true;
      continue;
    }
    Difference Found{On, Which.second, std::move(Seen)};
    bool Explained = explains(Code.Tolerable, Found);
    if (Explained && Diverging)
      continue;
    LF_TRY(Counts, paddingIsAsAssumed(On));
    if (!Counts)
      return onlyCompiled(NotRun::Incomplete, "this compiler's store of an input with padding bits "
                                              "does not give the bytes that were assumed");
    LF_CHECK(separateBuffers(Found, Explained));
    if (!Explained)
      return report(Found, nullptr);
    Diverging = std::move(Found);
  }
  return std::nullopt;
}

/// Nearly every function that computes with half or bfloat shows a known divergence on some input,
/// which is not what its author asks about. Nor is it what the test of another bug is for.
bool FunctionCheck::divergencesCount() const {
  return Trials.witness() ? !Trials.witness()->Tolerated : Function.kind() != EntryKind::Function;
}

Expected<Outcome> FunctionCheck::run() {
  if (!Entry)
    return onlyCompiled(NotRun::NoExecutor,
                        "the object does not define " + Function.entry().getName());
  // Most wrong code shows on the first few inputs, and a witness is likely to show it at once.
  constexpr size_t LargestBatch = 64;
  for (size_t Count = Trials.witness() ? 1 : 16;; Count = std::min(8 * Count, LargestBatch)) {
    if (stopRequested(Code.Stop))
      return makeError("stopped");
    std::vector<Trial> Batch = Trials.take(Count);
    if (Batch.empty())
      break;
    LF_TRY(Decided, runBatch(Batch));
    if (Decided)
      return std::move(*Decided);
  }
  if (!Diverging)
    return Outcome();
  const DivergenceInfo &Known = blame(
      Code.Tolerable, [&](DivergenceSet Tolerated) { return explains(Tolerated, *Diverging); });
  if (divergencesCount())
    return report(*Diverging, &Known);
  // A test's driver ignores the same bits, so it passes even if no run was exactly right.
  if (!Agreed && !Trials.witness())
    return onlyCompiled(NotRun::NoSingleResult,
                        "every input shows a known divergence: " + Known.Name);
  return Outcome{.Hint = ("some inputs show a known divergence: " + Known.Name).str()};
}

Expected<Outcome> checkFunction(const LoadedCode &Code, TrialSource &Trials) {
  return FunctionCheck(Code, Trials).run();
}

} // namespace lanefuzz
