#include "fuzz/campaign/SupervisorLink.h"

namespace lanefuzz {

void SupervisorLink::credit(ArrayRef<unsigned> Operations, const YieldRow &Gain) {
  llvm::SmallVector<StringRef> Families;
  for (auto [Place, Index] : llvm::enumerate(Operations)) {
    if (llvm::is_contained(Operations.take_front(Place), Index))
      continue;
    addYield(ByOperation[Index], Gain);
    if (StringRef Family = Gen.operations()[Index].Family; !llvm::is_contained(Families, Family))
      Families.push_back(Family);
  }
  for (StringRef Family : Families)
    addYield(Unsent.Families[Family.str()], Gain);
}

void SupervisorLink::send(Message Out) {
  Supervisor.post(std::move(Out));
  Supervisor.flush(/*Wait=*/true);
}

void SupervisorLink::exchange(Suspects &Failures, double Now) {
  for (auto [Name, Row] : llvm::zip(Gen.operations(), ByOperation))
    if (Row.Programs || Row.Findings)
      addYield(Unsent.Operations[(Name.Family + "/" + Name.Name).str()], std::exchange(Row, {}));
  Unsent.Hits = Failures.takeHits();
  for (const auto &[Name, Count] : Failures.takeCounters())
    Unsent.Counters[Name] += Count;
  send(std::exchange(Unsent, {}));
  while (std::optional<Message> In = Supervisor.receive())
    if (auto *Known = std::get_if<Finding>(&*In))
      Failures.learn(*Known);
    else if (auto *Theirs = std::get_if<Claim>(&*In))
      Failures.leaveAlone(Theirs->Signature, Now + Theirs->Seconds);
  SinceExchange = {};
}

} // namespace lanefuzz
