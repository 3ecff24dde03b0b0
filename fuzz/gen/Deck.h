// Which operations a program draws, and how often.
#pragma once

#include "fuzz/gen/Generator.h"
#include "fuzz/gen/Operation.h"

namespace lanefuzz {

/// The rows of all families, and which families are in use.
class Catalog {
public:
  /// Names are from familyNames(). None means all.
  static Expected<Catalog> create(ArrayRef<std::string> Names);

  const Operation &row(unsigned Index) const { return Rows[Index]; }
  ArrayRef<OperationName> names() const { return Names; }

  /// As Generator::emphasize(). A family's weight follows those of its rows.
  void emphasize(ArrayRef<double> Factors);

  /// An index into families(), from those in use.
  unsigned drawFamily(Random &R) const;
  unsigned drawRow(Random &R, unsigned FamilyIndex) const;

private:
  std::vector<Operation> Rows;
  std::vector<OperationName> Names;
  /// For each family, the indices of its rows, each repeated as often as its weight.
  std::vector<std::vector<unsigned>> Tickets;
  std::vector<double> FamilyWeights;
  std::vector<unsigned> InUse;
};

/// The operations of one program. Most draws come from a small hand that is dealt once, so that a
/// program repeats and nests a few operations, and lacks the many that would hide them.
class Deck {
public:
  /// Lead is the index of the family that gives about half of the hand.
  Deck(const Catalog &All, unsigned Lead, Random &R);

  const Catalog &catalog() const { return All; }
  unsigned draw(Random &R) const;

  /// The rows that were built, in order.
  std::vector<unsigned> Played;

private:
  unsigned drawAny(Random &R) const;

  const Catalog &All;
  unsigned Lead;
  /// In percent.
  unsigned LeadShare, FlowShare;
  llvm::SmallVector<unsigned, 16> Hand;
};

} // namespace lanefuzz
