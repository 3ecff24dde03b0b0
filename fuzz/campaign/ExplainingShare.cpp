#include "fuzz/campaign/ExplainingShare.h"

#include "harness/runner/CompilerError.h"

#include "llvm/Support/xxhash.h"

namespace lanefuzz {

/// The share of a job's time for explaining. A miscompile's cure saves taking apart every later
/// program that has the bug, so it is worth more.
static constexpr double UsualShare = 0.03, ShareForMiscompiles = 0.08;
/// An explanation is started only if the share has room for a usual one. So a campaign of a few
/// seconds explains nothing.
static constexpr double UsualSeconds = 3, MaxSeconds = 10;
/// Reading the folder takes longer as it fills, so the pause between two looks grows too.
static constexpr double PausePerSecondOfLooking = 200, MinPause = 1, CatchUpPause = 30;

bool ExplainingShare::isMine(const Finding &F) const {
  const CampaignOptions &Options = Plan.Options;
  return F.Reduced && F.LLVM == Options.Tested.Version &&
         (Options.Execute || F.Result != Verdict::WrongCode) &&
         llvm::xxh3_64bits(F.ID) % Options.Jobs == Plan.Index;
}

const StoredFinding *ExplainingShare::choose(const Store &Folder) const {
  // Only a cure can tell whether a failure with a broad signature is known. Each patch that fails
  // on a hang takes a whole time limit.
  auto Use = [](const StoredFinding &F) {
    return std::tuple(!F.Sig.isDivergence(F.Result), F.Result == Verdict::WrongCode,
                      !isEndless(F.Result), F.Sig.Broad, F.count());
  };
  const StoredFinding *Best = nullptr;
  for (const StoredFinding &F : Folder.findings())
    if (isMine(F) && !hasSuspects(F) && !Attempted.contains(F.ID) && (!Best || Use(F) > Use(*Best)))
      Best = &F;
  return Best;
}

Error ExplainingShare::tryNewCuresAndSave(Store &Folder, Finding F) {
  auto All = llvm::to_vector_of<const Finding *>(llvm::make_pointer_range(Folder.findings()));
  LF_CHECK(tryOtherCures(Engine->probe(), Engine->oracle(), F, Folder.testPath(F.ID),
                         untriedCures(F, All), Plan.Options.Execute));
  LF_CHECK(saveEvidence(Folder, F));
  Link.send(NewEvidence{F.ID});
  return Error::success();
}

Error ExplainingShare::work(double Age, double SecondsLeft) {
  Stopwatch Looking;
  LF_TRY(Folder, Store::open(Plan.Folder));
  NextLook = Age + std::max(MinPause, PausePerSecondOfLooking * Looking.seconds());
  const StoredFinding *Next = choose(Folder);
  bool IsMiscompile = Next && Next->Result == Verdict::WrongCode && Next->Sig.Broad;
  double Room = (IsMiscompile ? ShareForMiscompiles : UsualShare) * Age - SpentSeconds;
  if (Room < UsualSeconds)
    return Error::success();

  if (Next) {
    Attempted.insert(Next->ID);
    if (!Engine)
      Engine.emplace(Like);
    Finding F = *Next;
    LF_TRY(Full, explainFinding(*Engine, F, Folder.testPath(F.ID),
                                {.Seconds = std::min(MaxSeconds, SecondsLeft),
                                 .OnlyEvidence = true,
                                 .Judging = {.Execute = Plan.Options.Execute}}));
    Link.tally().Counters["explained"] += Full.has_value();
    if (Full)
      LF_CHECK(tryNewCuresAndSave(Folder, std::move(F)));
  }
  if (!Engine || Age < NextCatchUp)
    return Error::success();
  NextCatchUp = Age + CatchUpPause;
  auto All = llvm::to_vector_of<const Finding *>(llvm::make_pointer_range(Folder.findings()));
  Deadline Until(std::min(Room, SecondsLeft));
  for (const Finding *F : All)
    if (!Until.passed() && isMine(*F) && F->Explained &&
        F->Explained->Build == Plan.Options.Tested.Build && !untriedCures(*F, All).empty())
      LF_CHECK(tryNewCuresAndSave(Folder, *F));
  return Error::success();
}

Error ExplainingShare::workIfDue(double Age, double SecondsLeft) {
  // A gate has a person waiting for its answer.
  const CampaignOptions &Options = Plan.Options;
  if (!Options.Reduce || Options.Gate || Options.Tested.Library.empty() || Age < NextLook ||
      SecondsLeft < 2 * UsualSeconds || ShareForMiscompiles * Age - SpentSeconds < UsualSeconds)
    return Error::success();

  Stopwatch Cost;
  NextLook = Age + CatchUpPause; // In case the folder cannot be read.
  Error Failure = work(Age, SecondsLeft);
  SpentSeconds += Cost.seconds();
  Link.tally().Activities["explain"] += Cost.seconds();
  if (Failure.isA<CompilerError>())
    return Failure;
  if (std::string Why = llvm::toString(std::move(Failure));
      !Why.empty() && !stopRequested(Like.stopFlag()))
    Link.tally().Notes.push_back("could not explain a finding: " + Why);
  return Error::success();
}

} // namespace lanefuzz
