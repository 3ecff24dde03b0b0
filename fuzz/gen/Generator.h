// Makes programs, and the targets to compile them for.
#pragma once

#include "harness/runner/Capabilities.h"
#include "harness/support/Random.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

class Catalog;
class TargetPicker;

struct GeneratorOptions {
  /// Names from familyNames(). Empty means all.
  std::vector<std::string> Families;
  /// If either is set, every program has exactly this CPU and these features.
  std::string CPU;
  std::vector<std::string> Features;
  /// The share of programs whose target is drawn from those that this machine can execute. `gen`
  /// leaves it at zero, so that its output does not depend on the machine.
  double HostShare = 0;
};

struct Program {
  /// Verifies, defines the kernel of harness/model/Case.h, and misuses no intrinsic.
  std::unique_ptr<llvm::Module> IR;
  Target Tgt;
  /// The operations drawn for it, as indices into operations().
  std::vector<unsigned> Operations;
};

struct OperationName {
  StringRef Family;
  StringRef Name;
};

std::vector<StringRef> familyNames();

class Generator {
public:
  /// Refuses an unknown family, CPU or feature.
  static Expected<std::unique_ptr<Generator>> create(Capabilities Known,
                                                     const GeneratorOptions &Options);
  ~Generator();

  /// A function of the options, the capabilities, the emphasis and R's state alone.
  /// Setting, if given, chooses the target, vector widths and leading family in place of R.
  Program generate(Random &R, llvm::LLVMContext &Context, Random *Setting = nullptr) const;

  ArrayRef<OperationName> operations() const;
  /// Multiplies the weight in the tables of each of operations() by a factor above zero.
  void emphasize(ArrayRef<double> Factors);

  // For the mutator, which draws from the same tables.
  const Capabilities &capabilities() const;
  const Catalog &catalog() const;
  const TargetPicker &targets() const;

private:
  struct Tables;
  explicit Generator(std::unique_ptr<Tables> Own);
  std::unique_ptr<Tables> Own;
};

} // namespace lanefuzz
