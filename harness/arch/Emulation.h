// What harness/qemu needs to know to run one architecture's code.
#pragma once

#include "harness/model/Target.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lanefuzz {

/// The machine has the feature if it can execute Code, a line of assembly.
struct FeatureProbe {
  StringRef Feature, Code;
};

/// An instruction that some version of QEMU gets wrong.
struct FaultProbe {
  /// For people: the instruction, and what goes wrong.
  StringRef Name, Symptom;
  /// A regular expression for the whole of LLVM's names for the affected opcodes.
  StringRef Opcodes;
  /// Assembly that returns Expected where the fault is absent, at every vector length. It is
  /// entered with zeros in the registers, and with the address of 4 KB of zeros as its argument.
  StringRef Code;
  uint64_t Expected = 0;
};

/// The lengths of the vector registers, in bits, that some code may be run with.
struct VectorLengths {
  unsigned Least = 0, Most = ~0U;
  bool contains(unsigned Bits) const { return Least <= Bits && Bits <= Most; }
};

struct Emulation {
  /// As in "qemu-aarch64" and "aarch64-linux-gnu". Every machine has it as a feature.
  StringRef Name;
  /// The file name of the dynamic loader.
  StringRef Loader;
  /// The value of QEMU's -cpu that gives vector registers of this many bits.
  std::string (*CPU)(unsigned Bits);
  /// The lengths to run code at, shortest first.
  ArrayRef<unsigned> Lengths;
  /// None if the function's code does not use registers of an open length. F may be null.
  std::optional<VectorLengths> (*LengthsFor)(const Target &Tgt, const llvm::Function *F);
  /// Assembly that returns the length in bytes.
  StringRef ReadLength;
  /// The features that the backend uses without being asked to by an intrinsic, and those whose
  /// intrinsics the interpreter models.
  ArrayRef<FeatureProbe> Features;
  ArrayRef<FaultProbe> Faults;
};

} // namespace lanefuzz
