#include "harness/interp/InputSearch.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace lanefuzz::interp {

using llvm::dyn_cast;
using llvm::isa;

/// The limits that a count or an index is given in turn. The first is enough for a vectorized loop
/// that handles 128 elements at a time.
static constexpr unsigned CountLimits[] = {300, 40, 9, 2};
/// A loop whose bound is an input of any size is cut short early, while it is still cheap.
static constexpr uint64_t FirstStepLimit = 40'000;

/// Gives each program inputs of its own. Printing a program and reading it back keeps the seed.
static uint64_t seedFor(const llvm::Function &F) {
  uint64_t Seed = 0;
  for (const llvm::Instruction &I : llvm::instructions(F))
    if (isa<llvm::LoadInst, llvm::StoreInst>(I))
      Seed =
          deriveSeed(Seed, llvm::getLoadStoreType(&I)->getPrimitiveSizeInBits().getKnownMinValue());
    else if (I.isBinaryOp())
      Seed = deriveSeed(Seed, I.getOpcode());
  return Seed;
}

/// The constants of Entry and of the functions that it calls.
static InputHints constantsOf(const llvm::Function &Entry) {
  constexpr size_t MaxFunctions = 32, MaxConstants = 256;
  constexpr unsigned MaxLanes = 64;
  llvm::SmallSetVector<const llvm::Function *, 4> Functions;
  llvm::SmallSetVector<const llvm::Constant *, 16> Scalars;
  auto Add = [&](const llvm::Value *V) {
    if (const auto *F = dyn_cast<llvm::Function>(V); F && Functions.size() < MaxFunctions)
      Functions.insert(F);
    if (!isa<llvm::ConstantData, llvm::ConstantVector>(V) || Scalars.size() >= MaxConstants)
      return;
    const auto *C = llvm::cast<llvm::Constant>(V);
    const auto *Vector = dyn_cast<llvm::FixedVectorType>(C->getType());
    for (unsigned I = 0; I < (Vector ? std::min(Vector->getNumElements(), MaxLanes) : 1); ++I)
      Scalars.insert(Vector ? C->getAggregateElement(I) : C);
  };
  Add(&Entry);
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    for (const llvm::Instruction &I : llvm::instructions(*Functions[Next]))
      if (!isa<llvm::GetElementPtrInst, llvm::AllocaInst, llvm::ExtractElementInst>(I))
        llvm::for_each(I.operand_values(), Add);

  InputHints Hints;
  for (const llvm::Constant *C : Scalars)
    if (const auto *Integer = dyn_cast<llvm::ConstantInt>(C); Integer && Integer->getBitWidth() > 1)
      Hints.Integers.push_back(Integer->getValue());
    else if (const auto *Float = dyn_cast<llvm::ConstantFP>(C))
      Hints.Floats.push_back(Float->getValue());
  return Hints;
}

InputSearch::InputSearch(Interpreter &Reference, const InputSet *First, InputBudget Budget,
                         bool VaryGlobals)
    : Reference(Reference), First(First ? std::optional(*First) : std::nullopt), Budget(Budget),
      VaryGlobals(VaryGlobals && Reference.kind() == EntryKind::Function),
      Seed(First ? First->Seed : seedFor(Reference.entry())), Rng(Seed),
      StepLimit(Reference.kind() == EntryKind::Function ? FirstStepLimit : 0) {}

bool InputSearch::isSpent() const {
  constexpr unsigned Basic = std::size(BasicStyles), TriesToGetGoing = 24;
  if (Reference.kind() == EntryKind::Main)
    return Runs > 0;
  if (AllSteps > Budget.Steps + 3 * Budget.LongestRun && Reference.kind() == EntryKind::Function)
    return true;
  // A kernel is defined on every input, so one that has run out of steps will most likely do so
  // again.
  if (!Finished && AllSteps > Budget.Steps + Budget.LongestRun / 2 &&
      Reference.kind() == EntryKind::Kernel)
    return true;
  if (BasicRuns < Basic)
    return false;
  if (NotModelled == Runs && (Goals.empty() || Runs >= std::min(Budget.Inputs / 2, 64U)))
    return true;
  if (Finished < Basic && Runs < TriesToGetGoing && Reference.kind() == EntryKind::Function)
    return false;
  return !ReadsInput || Runs >= Budget.Inputs || UsefulSteps >= Budget.Steps;
}

InputSet InputSearch::fresh(InputStyle Style, uint64_t OwnSeed) {
  // Most inputs vary the globals. A few show that their initializers are emitted right.
  InputSet Input{.Seed = OwnSeed,
                 .Style = Style,
                 .VaryGlobals = VaryGlobals && Style != InputStyle::Small,
                 .StepLimit = StepLimit,
                 .Hints = Hints};
  // Multiples of 16 and of 48 bytes hold a whole number of most kinds of element.
  for (auto [Place, Buffer] : Ends) {
    int64_t Stride = Rng.pick({4, 16, 16, 48});
    Input.Pointers[Place] = {Buffer, Stride * Rng.between(0, 20)};
  }
  return Input;
}

/// Makes some of the pointer arguments equal, or points them a few elements apart.
void InputSearch::overlapPointers(InputSet &Input) {
  llvm::SmallVector<unsigned> Free;
  for (const llvm::Argument &Arg : Reference.entry().args())
    if (Arg.getType()->isPointerTy() && !Arg.hasNoAliasAttr() && !Arg.hasPointeeInMemoryValueAttr())
      Free.push_back(Arg.getArgNo());
  if (Free.size() < 2)
    return;
  std::swap(Free[0], Free[Rng.below(Free.size())]);
  bool All = Rng.oneIn(2), Equal = FreshRuns < 4 || Rng.oneIn(3);
  unsigned Chosen = Free[1 + Rng.below(Free.size() - 1)];
  for (unsigned Number : llvm::drop_begin(Free)) {
    int64_t Unit = std::max<int64_t>(Alignments[Number], 1 << Rng.below(5));
    if (All || Number == Chosen)
      Input.Pointers.try_emplace(
          {valueOfArgument(Number), 0},
          InputPlace(bufferOfArgument(Free[0]), Equal ? 0 : Unit * Rng.between(-4, 4)));
  }
}

/// There must be one.
const std::shared_ptr<const InputSearch::Parent> &InputSearch::pickParent() {
  return Rng.pick(Covering.empty() || (!Sampled.empty() && Rng.oneIn(3)) ? Sampled : Covering);
}

/// An earlier input with one lane or two changed.
InputSet InputSearch::mutated() {
  const Parent &From = *pickParent();
  InputSet Input = From.Input;
  for (uint64_t Left = 1 + Rng.below(2); Left > 0; --Left) {
    const InputScalar &Changed = Rng.pick(From.Scalars);
    const InputScalar &Other = Rng.pick(From.Scalars);
    if (Changed.Ty->isPointerTy())
      continue;
    APInt Value = Other.Ty == Changed.Ty ? Other.Value : Changed.Value;
    if (Rng.oneIn(3)) {
      Value = neighbour(Changed.Value, Rng);
    } else if (Rng.oneIn(2) || Value == Changed.Value) {
      InputStyle Style = Rng.pick({InputStyle::Edges, InputStyle::Constants});
      Value = InputSet{.Seed = Rng.bits(), .Style = Style, .Hints = Hints}.valueAt(Changed.Ty,
                                                                                   Changed.Place);
    }
    Input.give(Changed.Place, Value);
  }
  return Input;
}

InputSet InputSearch::propose() {
  using enum InputStyle;
  static constexpr InputStyle Cycle[] = {Constants, Equal,   OneLane,   Zeros,  Packed,
                                         Periodic,  Edges,   Constants, Varied, OneLane,
                                         Small,     Uniform, Edges,     Packed, Periodic};
  if (Runs % 3 == 1)
    if (std::optional<InputSet> Steered = steered())
      return std::move(*Steered);
  if (Runs % 6 == 3 && Runs > std::size(Cycle) && Covering.size() + Sampled.size() > 0)
    return mutated();
  InputSet Input = fresh(Cycle[FreshRuns % std::size(Cycle)], Rng.bits());
  if (FreshRuns % 4 == 1)
    overlapPointers(Input);
  ++FreshRuns;
  return Input;
}

/// Returns false if the count at Place is already as small as it gets, or need not be smaller.
bool InputSearch::limitCount(InputPlace Place) {
  auto Changed = std::make_shared<InputHints>(*Hints);
  std::map<InputPlace, unsigned> &Limits = Changed->Limits;
  // After a few places in one object, it is taken for an array of indices.
  InputPlace Whole(Place.first, InputHints::Anywhere);
  if (auto Begin = Limits.lower_bound(Whole), End = Limits.upper_bound({Place.first, INT64_MAX});
      Limits.contains(Whole) || (!Limits.contains(Place) && std::distance(Begin, End) >= 2)) {
    Limits.erase(Limits.upper_bound(Whole), End);
    Place = Whole;
  }
  auto [Limit, IsNew] = Limits.try_emplace(Place, CountLimits[0]);
  if (!IsNew) {
    const unsigned *Smaller = llvm::find(CountLimits, Limit->second) + 1;
    if (Overruns <= 0 || Smaller == std::end(CountLimits))
      return false;
    Limit->second = *Smaller;
  }
  Hints = std::move(Changed);
  return true;
}

/// A run that left its memory or ran too long shows which inputs are counts, indices and ends.
void InputSearch::learnFromFailure(const Run &Failed) {
  bool Learnt = false;
  Overruns += !Failed.TooLarge.empty();
  for (unsigned Index : Failed.TooLarge) {
    const InputScalar &Blamed = Failed.Inputs[Index];
    if (!Blamed.Ty->isPointerTy()) {
      Learnt |= limitCount(Blamed.Place);
      continue;
    }
    // A loop that compares pointers, from one to the next.
    auto IsPointer = [&](size_t I) { return I < Failed.Inputs.size() && Failed.Inputs[I].Target; };
    if (size_t Begin = IsPointer(Index + 1) ? Index : Index - size_t(1);
        IsPointer(Begin) && IsPointer(Begin + 1))
      Learnt |= Ends.try_emplace(Failed.Inputs[Begin + 1].Place, Failed.Inputs[Begin].Target->first)
                    .second;
  }
  if (Learnt)
    Overruns = -1;
  else if (Failed.How == Status::OverLimit && StepLimit && (Overruns > 0 || !Finished))
    StepLimit = std::min(16 * StepLimit, Budget.LongestRun);
}

std::optional<Attempt> InputSearch::next() {
  if (isSpent())
    return std::nullopt;
  bool IsMain = Reference.kind() == EntryKind::Main;
  if (!Hints && !IsMain)
    Hints = std::make_shared<InputHints>(constantsOf(Reference.entry()));
  Attempt Next;
  IsSteered = false;
  if (First) {
    Next.Input = *std::exchange(First, std::nullopt);
  } else if (BasicRuns < std::size(BasicStyles)) {
    Next.Input = fresh(BasicStyles[BasicRuns++], Seed);
    Next.IsBasic = true;
  } else {
    Next.Input = propose();
  }

  ++Runs;
  CoveredMore = false;
  auto Note = [this](const llvm::Instruction &At, LanesRef Left, LanesRef Right) {
    noteComparison(At, Left, Right);
  };
  RunOptions Options;
  if (!IsMain)
    Options.OnCompare = Note;
  const Run &Result = Next.Result = Reference.run(Next.Input, Options);

  AllSteps += Result.Steps;
  ReadsInput |= Result.Inputs.size() > 1 ||
                (Result.Inputs.size() == 1 && (!Result.Inputs[0].Target || !Reached.empty()));
  NotModelled += Result.How == Status::NotModelled;
  if (Result.How == Status::Finished) {
    ++Finished;
    UsefulSteps += Result.Steps;
    Overruns = std::max(Overruns - 1, -4);
    for (const ObjectImage &Image : Result.Objects)
      if (Image.What == ObjectImage::Buffer && Image.Number < MaxArguments && Next.IsBasic)
        Alignments[Image.Number] = std::max(Alignments[Image.Number], Image.Align);
  } else {
    learnFromFailure(Result);
  }

  constexpr size_t MaxScalars = 1 << 14, MaxParents = 32;
  bool IsParent = Result.How == Status::Finished && (CoveredMore || Rng.oneIn(8));
  if ((IsParent || !Reached.empty()) && !Result.Inputs.empty() &&
      Result.Inputs.size() <= MaxScalars && Result.TooLarge.empty()) {
    auto From = std::make_shared<const Parent>(Next.Input, Result.Inputs, std::move(Reached));
    addGoals(From);
    auto &Parents = CoveredMore ? Covering : Sampled;
    if (IsParent)
      (Parents.size() < MaxParents ? Parents.emplace_back() : Parents[Rng.below(MaxParents)]) =
          From;
  }
  Reached.clear();
  return Next;
}

} // namespace lanefuzz::interp
