// The instructions that Bochs, or a real CPU, is known to get wrong.
#pragma once

#include "harness/bochs/Rewriter.h"

namespace lanefuzz::bochs {

struct KnownFault {
  /// For people: the instruction, and what goes wrong.
  StringRef Name, Symptom;
  /// A regular expression for the whole of LLVM's names for the affected opcodes.
  StringRef Opcodes;
  /// Assembly that leaves Expected in RAX where the fault is absent. It is entered with zeros in
  /// the registers, and with RDI at the end of a buffer whose byte -N holds N.
  StringRef Probe;
  uint64_t Expected = 0;
  /// Writes instructions that have the same effect and not the fault. Null if there is no way.
  void (*Workaround)(Rewriter &) = nullptr;
  /// If not null, only the instances for which it is true are affected.
  bool (*Applies)(const Instruction &) = nullptr;
  /// Some real CPUs may have the fault too.
  bool InHardware = false;
};

/// Of the rows that an instruction fits, the first whose fault is present decides.
ArrayRef<KnownFault> knownFaults();

} // namespace lanefuzz::bochs
