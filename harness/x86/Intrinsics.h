// What the llvm.x86.* intrinsics need, which their declarations do not say. The table is made by
// the program in harness/x86/probe.
#pragma once

#include "harness/support/Error.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Intrinsics.h"

namespace lanefuzz {

/// What an operand is, as one letter of X86Intrinsic::Operands.
enum class OperandRole : char {
  Value = '.',
  /// A pointer that is only read through.
  Source = 'L',
  /// A pointer that is written through, and may be read through.
  Destination = 'S',
  // The rest are immediates.
  Rounding = 'r',
  SuppressExceptions = 'e',
  Scale = 'x',
  TwoBits = '2',
  ThreeBits = '3',
  FourBits = '4',
  FiveBits = '5',
  /// A predicate of an SSE comparison: three bits, or five with AVX.
  SSEPredicate = 'p',
  Byte = '8',
  AnyImmediate = '*',
};

struct X86Intrinsic {
  /// Without "llvm.x86.". The few overloaded intrinsics have a row for each list of types, which is
  /// then part of the name.
  StringRef Name;
  /// Such as "avx512vnni,avx512vl|avxvnni", where "," binds more tightly.
  StringRef Needs;
  /// An OperandRole for each operand.
  StringRef Operands;
  /// The bits of its widest vector, masks included; zero for a scalar or matrix intrinsic.
  unsigned Width = 0;
  bool Only64Bit = false;
  /// What "Cannot select" shows when the feature is off, if anything: "v4i32 X86ISD::VPDPBUSD".
  StringRef Node;

  std::string fullName() const { return ("llvm.x86." + Name).str(); }
  llvm::Intrinsic::ID id() const;
  OperandRole role(unsigned Operand) const { return OperandRole(Operands[Operand]); }
  /// The first release that has it with these operands, or zero if that goes by the name alone.
  unsigned since() const;
  llvm::Function *declare(llvm::Module &M) const;
};

/// Sorted by name. An intrinsic that needs nothing, or that LLVM cannot select, has no row.
ArrayRef<X86Intrinsic> x86Intrinsics();
/// By its whole name, "llvm.x86...". Null if there is no row.
const X86Intrinsic *findX86Intrinsic(StringRef Name);
/// Null also for an overloaded intrinsic.
const X86Intrinsic *findX86Intrinsic(llvm::Intrinsic::ID ID);

/// The fewest features to add to Enabled, a result of enabledFeatures(), for release Major to
/// select the intrinsic. Empty if there is none to add. May hold "evex512" and "64bit-mode".
std::vector<std::string> missingFeatures(const X86Intrinsic &Row, const llvm::StringSet<> &Enabled,
                                         unsigned Major);

/// Whether F's attributes and tuning leave 512-bit vectors legal, given that the features do.
bool allowsFullWidth(const llvm::Function &F, const llvm::StringSet<> &Enabled);

/// Whether F, with these features, may call the intrinsic on release Major if that knows its name.
bool canCall(const X86Intrinsic &Row, const llvm::Function &F, const llvm::StringSet<> &Enabled,
             unsigned Major);

/// The legal values of an immediate, ascending. Empty for any other role, and for AnyImmediate.
ArrayRef<uint8_t> legalValues(OperandRole Role, const llvm::StringSet<> &Enabled);

} // namespace lanefuzz
