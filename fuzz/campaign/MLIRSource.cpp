#include "fuzz/campaign/MLIRSource.h"

#include "fuzz/gen/Targets.h"
#include "fuzz/mlir/VectorPrograms.h"
#include "reducers/Pipeline.h"
#include "reports/IssueDraft.h"

namespace lanefuzz {

double takeMLIRShare(GeneratorOptions &Programs) {
  double Named = Programs.Families.size();
  return Named == 0 ? 0 : std::erase(Programs.Families, MLIRFamily) / Named;
}

Expected<std::optional<Case>> MLIRSource::next(const Generator &Gen, Random &R, Tally &Counts) {
  constexpr size_t Batch = 48;
  if (Lowered.empty()) {
    Programs.clear();
    while (Programs.size() < Batch)
      Programs.push_back({generateVectorProgram(R), Gen.targets().draw(R, "")});
    LF_CHECK(Lowerer.lowerAll(Programs).moveInto(Lowered));
  }
  Lowering Result = std::move(Lowered.back());
  Lowered.pop_back();
  if (Result.Lowered)
    return std::move(Result.Lowered);

  const Outcome &Failure = Result.Failure;
  ++Counts.Counters[isBug(Failure.Result) ? "mlir-crash" : "mlir-not-lowered"];
  if (isBug(Failure.Result)) {
    const std::string &Text = Programs[Lowered.size()].IR;
    Finding F = findingFor({{}, Failure}, Tested);
    std::string Report = issueDraft(F, Text, Failure.Log);
    Bugs.push_back({std::move(F), {Text, Text, Failure.Log, std::move(Report)}});
  }
  return std::nullopt;
}

} // namespace lanefuzz
