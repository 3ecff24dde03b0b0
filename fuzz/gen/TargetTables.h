// What the generator needs to know about one architecture. To add one, fill this in from a folder
// of its own, as fuzz/x86 does, and add a row to Families.cpp.
#pragma once

#include "fuzz/gen/Operation.h"
#include "harness/arch/Architecture.h"
#include "harness/support/Random.h"

namespace llvm {
class AttrBuilder;
} // namespace llvm

namespace lanefuzz {

/// A real CPU has a name and no features. A row that a release does not know is left out.
struct ProcessorRow {
  StringRef CPU, Features;
  double Weight = 0;
};

struct TripleRow {
  StringRef Name;
  double Weight = 0;
  /// Whether `--profile ordinary` includes it.
  bool Ordinary = true;
};

/// What an architecture adds to one of the families.
struct FamilyExtension {
  StringRef Family;
  /// Features, separated by commas, that are sometimes added to the targets of its programs.
  StringRef FavoredFeatures;
  /// More rows, for a common family. May be null.
  std::vector<Operation> (*Operations)() = nullptr;
};

/// Common families ask for a property of the hardware by one of these names, and the architecture
/// says which features give it:
///
///   mask-registers                 vectors of i1 have their own registers
///   wide-registers                 there are 32 vector registers, of up to 512 bits
///   masked-narrow, masked-wide     masked loads and stores of elements below 32 bits, and the rest
///   gather-narrow, gather-wide     gathers and scatters
///   compress-narrow, compress-wide compressing stores and expanding loads
///   vector-length                  instructions take a length, as the llvm.vp.* intrinsics do
///   tailcc                         the backend has that calling convention
///   musttail                       it makes tail calls with byval, and with stack arguments in C
///   fused-multiply-add, 64-bit
struct HardwareRow {
  StringRef Property;
  /// As for Builder::has().
  StringRef Needs;
};

struct TargetTables {
  const Architecture &Arch;
  /// The value of --arch.
  StringRef Name;
  ArrayRef<ProcessorRow> Processors;
  /// Each has a sign. One of each list is sometimes added to a target that need not be ordinary.
  ArrayRef<StringRef> FeatureChanges, Tunings;
  /// The first is the architecture's default triple, which is the one whose code is run.
  ArrayRef<TripleRow> Triples;
  /// Values for the "tune-cpu" attribute, separated by spaces.
  StringRef TuneCPUs;
  /// The vector extension that most targets have, for messages, and the plainest CPU with it.
  StringRef MainExtension, MainExtensionCPU;
  /// Floating-point types wider than double, as values of llvm::Type::TypeID.
  ArrayRef<unsigned> WideFloats;

  /// The families that only this architecture has.
  ArrayRef<Family> Families;
  ArrayRef<FamilyExtension> Extensions;
  ArrayRef<HardwareRow> Hardware;

  /// Values for -code-model besides the default, separated by spaces.
  StringRef CodeModels;

  /// May be null. Returns a last feature to add to a target whose features were varied, or nothing.
  StringRef (*DrawLastFeature)(Random &R, const Target &Tgt, unsigned Major);
  /// Adds the function attributes that select a subtarget, such as the preferred vector width.
  void (*DrawAttributes)(Random &R, const Target &Tgt, llvm::AttrBuilder &Attributes);
  /// Inline assembly constraints that clobber the allocatable registers that would hold a vector or
  /// float, or else an integer, so that such values are spilled.
  std::string (*Clobbers)(const llvm::StringSet<> &Features, bool VectorRegisters);
};

ArrayRef<const TargetTables *> allTargetTables();
/// Null if programs cannot be made for Arch.
const TargetTables *targetTablesFor(const Architecture &Arch);

} // namespace lanefuzz
