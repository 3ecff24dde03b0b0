// Makes programs, and the targets to compile them for.
#pragma once

#include "harness/runner/Capabilities.h"
#include "harness/support/Random.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

class Catalog;
class TargetPicker;
struct TargetTables;

struct GeneratorOptions {
  /// Names from familyNames(). Empty means all.
  std::vector<std::string> Families;
  /// If either is set, every program has one of these CPUs and exactly these features.
  std::vector<std::string> CPUs;
  std::vector<std::string> Features;
  /// The share of programs whose target is drawn from those that this machine can execute. `gen`
  /// leaves it at zero, so that its output does not depend on the machine.
  double HostShare = 0;
  /// Make only programs for which isOrdinaryIR() holds, and targets for which isOrdinary() does.
  bool OrdinaryOnly = false;
  /// Families, types, opcodes and intrinsics that no program may have, or "strictfp".
  std::vector<std::string> Excluded;
  /// Chooses the architecture.
  std::string Triple = DefaultTriple;
  Selector ISel = Selector::Default;
};

struct Program {
  /// Verifies and misuses no intrinsic. A generated one defines the kernel of harness/model/Case.h.
  std::unique_ptr<llvm::Module> IR;
  Target Tgt;
  /// The operations drawn for it, as indices into operations().
  std::vector<unsigned> Operations;
  /// It is source-level code, which is meant to go through `opt -O2` before it is compiled.
  bool Unoptimized = false;
  /// The path of the user's seed file that it descends from, if any.
  std::string Seed;
};

struct OperationName {
  StringRef Family;
  StringRef Name;
};

/// The families of all architectures.
std::vector<StringRef> familyNames();

class Generator {
public:
  /// Zero if this machine cannot execute code for a target. Otherwise a factor for how often the
  /// target is drawn, which is below one if its code is slow to run.
  using RunnableTest = std::function<double(const Target &)>;

  /// Refuses an unknown name in Options. CanRun is needed only if Options.HostShare is not zero.
  static Expected<std::unique_ptr<Generator>>
  create(Capabilities Known, const GeneratorOptions &Options, RunnableTest CanRun = nullptr);
  ~Generator();

  /// The result depends only on the options, the capabilities, emphasize() and the arguments.
  /// TargetRandom, if given, chooses the target and the main family in place of R, so that several
  /// programs can share them. Ordinary, if given, replaces a random choice of whether the program
  /// has to be ordinary.
  Program generate(Random &R, llvm::LLVMContext &Context, Random *TargetRandom = nullptr,
                   std::optional<bool> Ordinary = std::nullopt) const;

  /// Whether a program from elsewhere, such as a mutant, obeys OrdinaryOnly and Excluded.
  bool admits(const Program &P) const;

  ArrayRef<OperationName> operations() const;
  /// Multiplies the weight in the tables of each of operations() by a factor above zero.
  void emphasize(ArrayRef<double> Factors);

  // For the mutator, which draws from the same tables.
  const Capabilities &capabilities() const;
  const Catalog &catalog() const;
  const TargetPicker &targets() const;
  const TargetTables &tables() const;

private:
  struct State;
  explicit Generator(std::unique_ptr<State> Self);
  std::unique_ptr<State> Self;
};

} // namespace lanefuzz
