#include "reports/EmulatorReport.h"

#include "harness/arch/Architecture.h"
#include "harness/model/Outcome.h"
#include "harness/support/Text.h"
#include "reports/Table.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace json = llvm::json;

static bool failedNatively(ArrayRef<ReleaseResult> Results) {
  return llvm::any_of(Results,
                      [](const ReleaseResult &R) { return R.Same && R.RanOn == NativeExecutor; });
}

bool onlyEmulated(const Finding &F) { return isEmulator(F.RanOn) && !failedNatively(F.Releases); }

bool onlyEmulated(const StoredFinding &F) {
  return onlyEmulated(static_cast<const Finding &>(F)) &&
         llvm::none_of(F.Rechecks,
                       [](const Recheck &Each) { return failedNatively(Each.Results); });
}

std::string emulationCaveat(const Finding &F) {
  return "The wrong result was seen under the emulator " + F.RanOn +
         ", and has not been confirmed on a real CPU.";
}

static EmulatorSurvey survey(Executor *Emulator, const Architecture &Arch) {
  EmulatorSurvey Survey{Emulator->name()};
  auto Ask = [&]() -> Error {
    LF_TRY(All, Emulator->features());
    std::ranges::set_difference(Arch.vectorFeatures(All), Executors::nativeVectorFeatures(),
                                std::back_inserter(Survey.Features));
    return Emulator->faults().moveInto(Survey.Faults);
  };
  if (Error Why = Ask())
    Survey.Problem = describeEmulatorFailure(*Emulator, std::move(Why));
  return Survey;
}

EmulatorSurvey EmulatorSurvey::of(Executors &Machines) {
  return Machines.emulator() ? survey(Machines.emulator(), architectureOf({})) : EmulatorSurvey();
}

std::vector<EmulatorSurvey> EmulatorSurvey::ofOtherArchitectures(Executors &Machines) {
  std::vector<EmulatorSurvey> All;
  for (const Architecture *Arch : architectures())
    if (Arch->emulation() && Machines.emulator())
      All.push_back(survey(Machines.of(*Arch).front().get(), *Arch));
  return All;
}

std::string EmulatorSurvey::text() const {
  if (Name.empty() || !Problem.empty())
    return "Code for other extensions is only compiled, since " +
           (Name.empty() ? "emulation is switched off" : Problem) + ".\n";
  std::string Text = "The emulator " + Name +
                     " adds: " + (Features.empty() ? "nothing" : llvm::join(Features, " ")) + "\n";
  if (Faults.empty())
    return Text;
  std::vector<TableRow> Rows = {{"INSTRUCTION", "HANDLING", "FAULT"}};
  for (const ExecutorFault &Fault : Faults)
    Rows.push_back(
        {Fault.Instruction, Fault.WorkedAround ? "worked around" : "distrusted", Fault.Symptom});
  return Text +
         "\nIt gets these instructions wrong. A wrong result from code that has a distrusted "
         "one is not a finding.\n" +
         textTable(Rows, "lll", UINT_MAX);
}

json::Value EmulatorSurvey::json() const {
  if (Name.empty())
    return nullptr;
  json::Array Distrusted, WorkedAround;
  for (const ExecutorFault &Fault : Faults)
    (Fault.WorkedAround ? WorkedAround : Distrusted)
        .push_back(json::Object{{"instruction", Fault.Instruction}, {"fault", Fault.Symptom}});
  return json::Object{{"name", printable(Name)},
                      {"problem", printable(Problem)},
                      {"features", Features},
                      {"distrusted", std::move(Distrusted)},
                      {"worked_around", std::move(WorkedAround)}};
}

} // namespace lanefuzz
