// Which operations a program draws, and how often.
#pragma once

#include "fuzz/gen/Generator.h"
#include "fuzz/gen/TargetTables.h"

namespace lanefuzz {

/// The operations of all families of one architecture, and which families are in use.
class Catalog {
public:
  static Expected<Catalog> create(const TargetTables &Tables, const GeneratorOptions &Options);

  const Operation &row(unsigned Index) const { return Rows[Index]; }
  ArrayRef<OperationName> names() const { return Names; }

  struct Entry {
    Family Info;
    StringRef FavoredFeatures;
    bool InUse = false;
    /// Info.Weight, scaled by emphasize().
    double Weight = 0;
    /// The indices of its rows, each repeated in proportion to the row's weight.
    std::vector<unsigned> WeightedRows;
  };

  /// As Generator::emphasize(). A family's weight follows those of its rows.
  void emphasize(ArrayRef<double> Factors);

  /// One of the families in use. Those that Prefer rejects are drawn only if there is no other.
  const Entry &drawFamily(Random &R, llvm::function_ref<bool(ProgramKind)> Prefer) const;
  /// A family whose operations can be added to any program.
  const Entry &drawMixableFamily(Random &R) const;
  const Entry &flowFamily() const { return Families.front(); }

private:
  std::vector<Operation> Rows;
  std::vector<OperationName> Names;
  std::vector<Entry> Families;
};

/// Draws the operations of one program by swarm testing: most draws come from a small subset that
/// is chosen once. The program then repeats and nests a few operations, and lacks the many others
/// whose crashes would hide them.
class OperationPicker {
public:
  /// About half of the subset comes from MainFamily.
  OperationPicker(const Catalog &All, const Catalog::Entry &MainFamily, Random &R);

  const Catalog &catalog() const { return All; }
  unsigned draw(Random &R) const;
  /// Chooses another subset.
  void drawSubset(Random &R);

  /// The rows that were built, in order.
  std::vector<unsigned> Built;

private:
  unsigned drawAny(Random &R) const;

  const Catalog &All;
  const Catalog::Entry &MainFamily;
  /// In percent.
  unsigned MainShare = 100, FlowShare = 0;
  llvm::SmallVector<unsigned, 16> Subset;
};

} // namespace lanefuzz
