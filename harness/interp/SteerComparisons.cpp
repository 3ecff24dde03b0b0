// The part of InputSearch that takes each comparison to its boundary in each lane: the two sides
// equal, and one apart either way.
//
// Each lane names one input that it is made from. Moving that input by the distance that is missing
// is right wherever the two differ by a constant. Other ways to move it are tried after that.
#include "harness/interp/InputSearch.h"

namespace lanefuzz::interp {

static constexpr size_t MaxTrackedLanes = 64;
static constexpr unsigned MaxTries = 12;
static constexpr size_t MaxGoals = 1024;

static bool isSteerable(const Lane &Left, const Lane &Right) {
  return (Left.Source || Right.Source) && (Left.known() || Left.Block) &&
         (Right.known() || Right.Block);
}

static uint64_t steerableLanes(LanesRef Left, LanesRef Right) {
  uint64_t Mask = 0;
  for (size_t I = 0; I < Left.size(); ++I)
    Mask |= uint64_t(isSteerable(Left[I], Right[I])) << I;
  return Mask;
}

/// Only a comparison's first execution in a run counts.
void InputSearch::noteComparison(const llvm::Instruction &At, LanesRef Left, LanesRef Right) {
  Coverage &Seen = Comparisons[&At];
  if (Seen.LastRun == Runs)
    return;
  Left = Left.take_front(MaxTrackedLanes);
  Right = Right.take_front(MaxTrackedLanes);
  uint64_t Steerable = steerableLanes(Left, Right), Now[3] = {};
  if (!Steerable)
    return;
  Seen.LastRun = Runs;
  // Floats are compared as their bits, in which neighbours are also one apart.
  for (size_t I = 0; I < Left.size(); ++I)
    if (APInt Distance = Left[I].Bits - Right[I].Bits; Left[I].Block == Right[I].Block)
      for (unsigned D = 0; D < 3; ++D)
        Now[D] |= uint64_t(D == 0   ? Distance.isZero()
                           : D == 1 ? Distance.isAllOnes()
                                    : Distance.isOne())
                  << I;
  bool NeedsGoal = false;
  for (unsigned D = 0; D < 3; ++D) {
    bool Together = (Now[D] & Steerable) == Steerable;
    CoveredMore |= (Now[D] & Steerable & ~Seen.Lanes[D]) || (Together && !Seen.Together[D]);
    Seen.Lanes[D] |= Now[D] & Steerable;
    Seen.Together[D] |= Together;
    NeedsGoal |= !Seen.Together[D] && !Seen.Queued[D] && Seen.Tries[D] < MaxTries;
  }
  if ((NeedsGoal || IsSteered) && Goals.size() + Reached.size() < MaxGoals)
    Reached.push_back({&At, Left.vec(), Right.vec()});
}

bool InputSearch::isWanted(const Comparison &Seen, unsigned Distance) {
  const Coverage &SoFar = Comparisons[Seen.At];
  return !SoFar.Together[Distance] && SoFar.Tries[Distance] < MaxTries;
}

/// Every comparison is made equal before any is set one apart.
void InputSearch::addGoals(const std::shared_ptr<const Parent> &From) {
  for (unsigned Distance = 0; Distance < 3; ++Distance)
    for (const Comparison &Seen : From->Comparisons)
      if (isWanted(Seen, Distance) && !std::exchange(Comparisons[Seen.At].Queued[Distance], true))
        Goals.push_back({From, &Seen, Distance});
}

/// Once each comparison has had its turn, any of them is steered from an input that has steered
/// another, since a bug may need two boundaries at once.
std::optional<InputSearch::Goal> InputSearch::nextGoal() {
  while (!Goals.empty()) {
    Goal Next = std::move(Goals.front());
    Goals.pop_front();
    Comparisons[Next.Seen->At].Queued[Next.Distance] = false;
    if (isWanted(*Next.Seen, Next.Distance))
      return Next;
  }
  if (Covering.empty() && Sampled.empty())
    return std::nullopt;
  const std::shared_ptr<const Parent> &From = pickParent();
  if (From->Comparisons.size() < 2)
    return std::nullopt;
  const Comparison &Seen = Rng.pick(From->Comparisons);
  return Goal{From, &Seen, static_cast<unsigned>(Rng.below(3))};
}

/// A value for an input that may turn Is, which is made from it, into Wanted.
static APInt moved(const APInt &Input, const APInt &Is, const APInt &Wanted, unsigned Way,
                   unsigned Shift) {
  unsigned Width = Input.getBitWidth();
  APInt Missing = (Wanted - Is).sextOrTrunc(Width);
  switch (Way) {
  case 0:
    return Input + Missing;
  case 1: // As after a mask.
    return Input ^ (Wanted ^ Is).zextOrTrunc(Width);
  case 2:
    return Input - Missing;
  case 3:
    return Wanted.sextOrTrunc(Width);
  default: // As after a shift to the right.
    return Input + Missing.shl(Shift % Width);
  }
}

/// Changes Input towards the goal. Taken is the inputs that other goals have changed, by their
/// Lane::Source, and gains those that this one does.
void InputSearch::steer(const Goal &Next, InputSet &Input, llvm::DenseSet<uint32_t> &Taken) {
  // For a comparison that is covered, the last way that was tried is the one that worked.
  unsigned &Tries = Comparisons[Next.Seen->At].Tries[Next.Distance];
  unsigned Try = isWanted(*Next.Seen, Next.Distance) ? Tries++
                 : Tries && !Rng.oneIn(4)            ? Tries - 1
                                                     : Rng.below(MaxTries);
  unsigned Shift = Rng.oneIn(2) ? 8 * Rng.below(8) : Rng.below(64);
  for (auto [Left, Right] : llvm::zip(Next.Seen->Left, Next.Seen->Right)) {
    if (!isSteerable(Left, Right))
      continue;
    bool Both = Left.Source && Right.Source, MovesRight = Both ? Try % 2 : !Left.Source;
    const Lane &Moved = MovesRight ? Right : Left, &Other = MovesRight ? Left : Right;
    Taken.insert(Left.Source);
    Taken.insert(Right.Source);
    const InputScalar &Scalar = Next.From->Scalars[Moved.Source - 1];
    if (!Scalar.Ty->isPointerTy()) {
      int Distance = Distances[Next.Distance] * (MovesRight ? -1 : 1);
      APInt Wanted = Other.Bits + APInt(Other.width(), Distance, true, true);
      Input.give(Scalar.Place,
                 moved(Scalar.Value, Moved.Bits, Wanted, Both ? Try / 2 : Try, Shift));
    } else if (Other.known() && Other.Bits.isZero()) {
      Input.Pointers[Scalar.Place] = std::nullopt;
    }
  }
}

/// A program has many comparisons and gets few inputs. So one input serves all the waiting goals
/// that start from the same run and have no input in common.
std::optional<InputSet> InputSearch::steered() {
  std::optional<Goal> Chosen = nextGoal();
  if (!Chosen)
    return std::nullopt;
  IsSteered = true;
  InputSet Input = Chosen->From->Input;
  llvm::DenseSet<uint32_t> Taken;
  steer(*Chosen, Input, Taken);
  auto IsTaken = [&](const Lane &Side) { return Side.Source && Taken.contains(Side.Source); };
  for (Goal &Other : std::exchange(Goals, {}))
    if (Other.From == Chosen->From && isWanted(*Other.Seen, Other.Distance) &&
        llvm::none_of(Other.Seen->Left, IsTaken) && llvm::none_of(Other.Seen->Right, IsTaken)) {
      Comparisons[Other.Seen->At].Queued[Other.Distance] = false;
      steer(Other, Input, Taken);
    } else {
      Goals.push_back(std::move(Other));
    }
  return Input;
}

} // namespace lanefuzz::interp
