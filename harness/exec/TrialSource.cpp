#include "harness/exec/TrialSource.h"

#include "harness/exec/Failure.h"

namespace lanefuzz {

using namespace interp;

TrialSource::TrialSource(const llvm::Function &F, const Witness *First, InputBudget Budget,
                         bool VaryGlobals)
    : Function(F), First(First),
      Search(Function, First ? &First->Input : nullptr, Budget, VaryGlobals) {}

void TrialSource::missed(const Twine &What) {
  if (Uncompared.empty())
    Uncompared = What.str();
}

/// False if the run leaves results, and every bit of them may have any value.
static bool specifiesSomething(const Run &Reference, EntryKind Kind) {
  if (Reference.ExitSpecified || !Reference.Printed.empty())
    return true;
  bool Stores = Kind == EntryKind::Main;
  for (const ObjectImage &Image : Reference.Objects)
    for (auto [Uses, Specified] : llvm::zip(Image.Uses, Image.Specified)) {
      if (Uses & ObjectImage::Stored && Specified)
        return true;
      Stores |= Uses & ObjectImage::Stored;
    }
  return !Stores;
}

/// Undefined behaviour on some inputs is usual, so any other reason says more.
static int rank(Status How) {
  return How == Status::NotModelled ? 3 : How == Status::Unjudged ? 2 : How == Status::OverLimit;
}

bool TrialSource::makeOne() {
  std::optional<Attempt> Next = Search.next();
  if (!Next)
    return false;
  Steps += Next->Result.Steps;
  BasicInputs += Next->IsBasic;
  Trial Made = makeTrial(Function, std::move(Next->Input), std::move(Next->Result));
  Run &Reference = Made.Reference;
  if (Made.finished()) {
    SawTrial = true;
    Specifies = Specifies || specifiesSomething(Reference, Function.kind());
    if (!Reference.Uncompared.empty())
      missed(Reference.Uncompared);
    if (Function.kind() == EntryKind::Main && !Reference.ExitSpecified)
      missed("the exit status depends on an unspecified value");
    Ready.push_back(std::move(Made));
    return true;
  }
  if (Reference.How == Status::NotModelled)
    missed(Reference.Why);
  bool BreaksContract = Reference.How == Status::Undefined &&
                        (Function.kind() == EntryKind::Main ||
                         (Function.kind() == EntryKind::Kernel && Next->IsBasic));
  if (!MustBeDefined && (BreaksContract || !Dropped || rank(Reference.How) > rank(Dropped->How)))
    Dropped = Run{Reference.How, std::move(Reference.Why), Reference.Where};
  MustBeDefined |= BreaksContract;
  return true;
}

std::optional<Outcome> TrialSource::start() {
  // Trials that specify nothing are kept, since the code may still fault on them. This bounds them.
  constexpr size_t MaxWaiting = 64;
  auto NeedsMore = [&] {
    return (Function.kind() == EntryKind::Kernel && BasicInputs < std::size(BasicStyles)) ||
           (!Specifies && Ready.size() < MaxWaiting);
  };
  while (!MustBeDefined && NeedsMore() && makeOne())
    continue;
  if (MustBeDefined)
    return undefinedProgram(*Dropped);
  if (Specifies)
    return std::nullopt;
  if (!Uncompared.empty() && SawTrial)
    return onlyCompiled(NotRun::NoSingleResult, Uncompared);
  if (SawTrial)
    return onlyCompiled(NotRun::NoSingleResult,
                        "all that it returns and stores is poison or unspecified");
  return withoutReference(*Dropped);
}

std::vector<Trial> TrialSource::take(size_t Count) {
  constexpr size_t MaxBytes = 1 << 20;
  std::vector<Trial> Taken;
  for (size_t Bytes = 0; Taken.size() < Count && Bytes < MaxBytes;) {
    if (Ready.empty() && !makeOne())
      break;
    if (Ready.empty())
      continue;
    for (const ObjectImage &Image : Ready.front().Reference.Objects)
      Bytes += Image.Final.size();
    Taken.push_back(std::move(Ready.front()));
    Ready.pop_front();
  }
  return Taken;
}

} // namespace lanefuzz
