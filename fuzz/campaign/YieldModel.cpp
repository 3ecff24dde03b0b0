#include "fuzz/campaign/YieldModel.h"

#include <algorithm>

namespace lanefuzz {

/// In blocks. One lucky program can open a whole pass, which says little about the next.
static constexpr double MaxNovelty = 40, OpcodeReward = 0.3;
/// For the first failure of a signature. The second gets a quarter, the third a ninth.
static constexpr double FailureReward = 150;
/// Every so many trials, all that is known fades by this factor.
static constexpr uint64_t Period = 400;
static constexpr double Fading = 0.96;
/// How much of its own time makes an estimate count as much as the average does.
static constexpr double PriorSeconds = 0.4;

double YieldModel::Yield::relativeTo(const Yield &Whole) const {
  if (Whole.Reward <= 0)
    return 1;
  return (Reward * Whole.Seconds / Whole.Reward + PriorSeconds) / (Seconds + PriorSeconds);
}

bool YieldModel::record(const Trial &Done) {
  double Reward = std::min(Done.Blocks + OpcodeReward * Done.Opcodes, MaxNovelty);
  if (Done.Failures)
    Reward += FailureReward / Done.Failures / Done.Failures;
  // Rewards thin out as a campaign goes on. Scaled, the early ones do not drown the late ones.
  UsualReward += (Reward - UsualReward) / std::min<uint64_t>(++Trials + 1, 2000);
  auto Add = [&](Yield &To) {
    To.Reward += Reward / std::max(UsualReward, 0.01);
    To.Seconds += Done.Seconds;
  };
  Add(Done.IsMutant ? Mutants : Generated);
  if (!Done.IsMutant) {
    for (auto [Place, Index] : llvm::enumerate(Done.Operations))
      if (!llvm::is_contained(Done.Operations.take_front(Place), Index))
        Add(ByOperation[Index]);
    for (const std::string &Flag : Done.Tgt.args())
      Add(ByFlag[Flag]);
  }

  if (Trials % Period != 0)
    return false;
  auto Fade = [](Yield &Old) { Old = {Old.Reward * Fading, Old.Seconds * Fading}; };
  llvm::for_each(ByOperation, Fade);
  for (auto &Flag : ByFlag)
    Fade(Flag.second);
  Fade(Generated);
  Fade(Mutants);
  return true;
}

std::vector<double> YieldModel::emphasis() const {
  // Long programs yield more, and count towards more operations, so these have their own average.
  Yield All;
  for (const Yield &Each : ByOperation)
    All = {All.Reward + Each.Reward, All.Seconds + Each.Seconds};
  std::vector<double> Factors;
  for (const Yield &Each : ByOperation) {
    // An operation shares its credit with the rest of its program, which the square undoes.
    double Relative = Each.relativeTo(All);
    Factors.push_back(std::clamp(Relative * Relative, 0.2, 6.0));
  }
  return Factors;
}

double YieldModel::admission(const Target &Tgt) const {
  double Chance = 0.4;
  for (const std::string &Flag : Tgt.args())
    Chance *= ByFlag.lookup(Flag).relativeTo(Generated);
  return std::max(Chance, 0.15);
}

double YieldModel::mutationShare() const {
  double Relative = Mutants.relativeTo(Generated), Odds = Relative * Relative * Relative / 4;
  return std::clamp(Odds / (1 + Odds), 0.05, 0.6);
}

} // namespace lanefuzz
