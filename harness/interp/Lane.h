// The interpreter's values: lanes whose bits may be unspecified.
#pragma once

#include "harness/support/Error.h"

#include "llvm/ADT/APInt.h"
#include "llvm/IR/Type.h"

#include <vector>

namespace lanefuzz::interp {

using llvm::APInt;

/// Maybe: poison or not, depending on bits that are unspecified.
enum class Poison : uint8_t { No, Maybe, Yes };

/// Whether some of a lane's unspecified bits are undef. The others are fixed, though we do not know
/// their value: a frozen poison, say, or the payload of a NaN.
enum class Undef : uint8_t { No, Maybe, Yes };

/// The parts of a lane that are known to be NaNs. Known bits alone cannot tell a NaN that may be
/// signalling from an infinity.
struct NaNParts {
  /// The size of each part in bytes.
  uint8_t Size = 0;
  /// One bit for each part, the lowest first.
  uint8_t Mask = 0;
};

struct Lane {
  /// Means nothing where Unknown is set, except in an address.
  APInt Bits;
  /// The bits that correct code may give either value. All of them in poison and in an address.
  APInt Unknown;
  /// If not zero, the lane is the address of this block of memory plus Bits.
  uint32_t Block = 0;
  /// If not zero, the float that this half or bfloat was rounded from.
  uint32_t Unrounded = 0;
  Poison Taint = Poison::No;
  Undef Undefined = Undef::No;
  NaNParts NaNs;
  /// If not zero, one more than the index in Run::Inputs of an input that the lane is made from.
  uint32_t Source = 0;

  static Lane of(APInt Value) {
    unsigned Width = Value.getBitWidth();
    return {std::move(Value), APInt::getZero(Width)};
  }
  static Lane of(unsigned Width, uint64_t Value) { return of(APInt(Width, Value, false, true)); }
  static Lane unknown(unsigned Width, Poison Taint = Poison::No) {
    return {APInt::getZero(Width), APInt::getAllOnes(Width), 0, 0, Taint};
  }
  static Lane poison(unsigned Width) { return unknown(Width, Poison::Yes); }
  static Lane undef(unsigned Width) {
    return {APInt::getZero(Width), APInt::getAllOnes(Width), 0, 0, Poison::No, Undef::Yes};
  }
  static Lane address(uint32_t Block, uint64_t Offset) {
    return {APInt(64, Offset), APInt::getAllOnes(64), Block};
  }

  unsigned width() const { return Bits.getBitWidth(); }
  bool known() const { return Unknown.isZero(); }
  bool tainted() const { return Taint != Poison::No; }
  APInt knownOnes() const { return Bits & ~Unknown; }
  APInt knownZeros() const { return ~(Bits | Unknown); }
};

/// A value: one lane for a scalar; the leaves in order for a vector, an array or a struct.
using Lanes = std::vector<Lane>;
using LanesRef = ArrayRef<Lane>;

/// What is known of a lane that is A or B.
Lane either(const Lane &A, const Lane &B);

Lane select(const Lane &Condition, const Lane &IfTrue, const Lane &IfFalse);

/// The same bits, lowest first, as Count lanes of Width bits. Any beyond the end are unspecified.
Lanes regroup(LanesRef From, unsigned Width, size_t Count);

/// The width of a scalar type or of a vector's elements.
unsigned laneWidth(const llvm::Type *Ty);
/// Ends the run if the type is too large to interpret.
size_t laneCount(const llvm::Type *Ty);
/// A value of type Ty in which each lane is Make(its width).
Lanes filled(const llvm::Type *Ty, llvm::function_ref<Lane(unsigned)> Make);

std::string typeName(const llvm::Type *Ty);

} // namespace lanefuzz::interp
