#include "fuzz/gen/Deck.h"

#include "fuzz/mlir/VectorPrograms.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

static constexpr unsigned FlowFamily = 0;

Expected<Catalog> Catalog::create(ArrayRef<std::string> Names) {
  std::vector<StringRef> Known = familyNames();
  for (const std::string &Name : Names)
    if (!llvm::is_contained(Known, Name))
      return makeError("unknown family '" + Name + "'; choose from " + llvm::join(Known, ", ") +
                       ", " + MLIRFamily);

  Catalog All;
  for (const Family &F : families()) {
    if (Names.empty() || llvm::is_contained(Names, F.Name))
      All.InUse.push_back(All.Tickets.size());
    std::vector<unsigned> &Tickets = All.Tickets.emplace_back();
    All.FamilyWeights.push_back(F.Weight);
    for (const Operation &Row : F.Table()) {
      Tickets.insert(Tickets.end(), Row.Weight, All.Rows.size());
      All.Rows.push_back(Row);
      All.Names.push_back({F.Name, Row.Name});
    }
  }
  return All;
}

void Catalog::emphasize(ArrayRef<double> Factors) {
  constexpr double TicketsPerWeight = 8;
  unsigned Index = 0;
  for (auto [F, Own, Weight] : llvm::zip(families(), Tickets, FamilyWeights)) {
    double Plain = 0;
    for (Own.clear(); Index < Rows.size() && Names[Index].Family == F.Name; ++Index) {
      Plain += Rows[Index].Weight * TicketsPerWeight;
      Own.insert(Own.end(), std::ceil(Rows[Index].Weight * TicketsPerWeight * Factors[Index]),
                 Index);
    }
    Weight = F.Weight * Own.size() / Plain;
  }
}

unsigned Catalog::drawFamily(Random &R) const {
  return *R.pickWeighted(InUse, [&](unsigned Index) { return FamilyWeights[Index]; });
}

unsigned Catalog::drawRow(Random &R, unsigned FamilyIndex) const {
  return R.pick(Tickets[FamilyIndex]);
}

Deck::Deck(const Catalog &All, unsigned Lead, Random &R)
    : All(All), Lead(Lead), LeadShare(R.pick({25, 50, 50, 90})), FlowShare(R.pick({0, 0, 6, 16})) {
  for (unsigned Left = R.between(3, 14); Left; --Left)
    Hand.push_back(drawAny(R));
}

unsigned Deck::drawAny(Random &R) const {
  return All.drawRow(R, R.percent(LeadShare) ? Lead : All.drawFamily(R));
}

unsigned Deck::draw(Random &R) const {
  if (R.percent(FlowShare))
    return All.drawRow(R, FlowFamily);
  return R.percent(75) ? R.pick(Hand) : drawAny(R);
}

} // namespace lanefuzz
