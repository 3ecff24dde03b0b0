// A case while it is being edited, and the order in which one case is simpler than another.
#pragma once

#include "harness/model/Case.h"

#include "llvm/IR/Module.h"

#include <compare>

namespace lanefuzz {

/// What the failure needs of the program, and so which edits are sound. These are bits.
enum Shape : uint8_t {
  /// It is only compiled: any valid IR will do.
  Compiled = 1,
  /// It is run through the kernel interface of harness/model/Case.h, against the interpreter.
  Kernel = 2,
  /// Its own main is run, against the interpreter.
  WithMain = 4,
  /// Its main is run and only the user knows the right answer, so its meaning must not change.
  Opaque = 8,
  /// An ordinary function is called, against the interpreter. Its arguments are the input.
  Called = 16,
};

struct Draft {
  std::unique_ptr<llvm::Module> M;
  Target Tgt;
  Shape Form = Compiled;
  /// The release under test.
  unsigned Major = 0;
  /// The function that fails, and its input. A pass that moves a load or an argument moves its
  /// bytes too.
  std::shared_ptr<const Witness> Input;
  /// Set by a pass whose edit turned out not to be worth a compile.
  bool Abandoned = false;

  Draft clone() const;
  bool isRun() const { return Form != Compiled; }
  /// Whether a run starts in F.
  bool isEntry(const llvm::Function &F) const;
};

/// Compared field by field. Every accepted candidate is strictly smaller, so a search ends.
struct Size {
  /// In a program that is run: loops whose exit depends on no counter, and so may never end.
  uint64_t StuckLoops = 0;
  uint64_t Functions = 0;
  uint64_t Blocks = 0;
  /// Instructions that fold away, such as a product with zero. They would leave the test of a fixed
  /// compiler with nothing to check.
  uint64_t Foldable = 0;
  /// Instructions, without those that only move a kernel's inputs and results.
  uint64_t Work = 0;
  uint64_t Instructions = 0;
  /// Results that nothing uses.
  uint64_t Discarded = 0;
  uint64_t ElementTypes = 0;
  uint64_t VectorBits = 0;
  uint64_t UnusualOperations = 0;
  uint64_t Constants = 0;
  uint64_t Symbols = 0;
  uint64_t Noise = 0;
  std::array<uint64_t, 4> Machine = {};

  auto operator<=>(const Size &) const = default;
};

Size measure(Draft &D);

} // namespace lanefuzz
