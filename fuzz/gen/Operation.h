// The tables that programs are drawn from. A family is one file, and an operation is one row of it.
#pragma once

#include "harness/support/Error.h"

#include <vector>

namespace llvm {
class Value;
} // namespace llvm

namespace lanefuzz {

class Builder;

struct Operation {
  /// Outlives the table. Unique within its family.
  StringRef Name;
  /// Relative to the other rows of its family.
  unsigned Weight = 0;
  /// Adds instructions at the builder's position. Returns their result, which later operations may
  /// use, or the instruction that has the effect, or null if the operation does not apply here. It
  /// causes no undefined behaviour unless the program is Builder::compileOnly().
  llvm::Value *(*Build)(Builder &) = nullptr;
  /// What the row needs, as for Builder::has().
  StringRef Needs;
  /// A parameter for a Build function that several rows share. See Builder::variant().
  unsigned Variant = 0;
};

/// What kind of program a family makes when it is the program's main family.
enum class ProgramKind {
  Vector,
  /// Most operands are scalars.
  Scalar,
  /// The program is many small expressions that have nothing to do with each other. Starting a
  /// compile costs as much as several of them do.
  Expressions,
  /// The program is not run, so it may have undefined behaviour.
  CompileOnly,
  /// The program is one operation on scalars, and is meant to go through `opt -O2`.
  Unoptimized,
};

struct Family {
  StringRef Name;
  /// How often it is drawn, relative to the other families.
  unsigned Weight = 0;
  std::vector<Operation> (*Table)() = nullptr;
  /// The kinds of element (ElementKind) that its programs are mostly made of.
  unsigned Elements = 0;
  ProgramKind Kind = ProgramKind::Vector;
};

/// The families that every architecture has. The first is control flow, which any program may use.
ArrayRef<Family> commonFamilies();

std::vector<Operation> flowOperations();
std::vector<Operation> maskOperations();
std::vector<Operation> bf16Operations();
std::vector<Operation> intOperations();
std::vector<Operation> floatOperations();
std::vector<Operation> shuffleOperations();
std::vector<Operation> memoryOperations();
std::vector<Operation> tileOperations();
std::vector<Operation> idiomOperations();
std::vector<Operation> scalarOperations();
std::vector<Operation> expressionOperations();
std::vector<Operation> callOperations();
std::vector<Operation> loopOperations();

} // namespace lanefuzz
