// Calls of functions that have no body: intrinsics and the C library.
#pragma once

#include "harness/interp/Machine.h"

namespace lanefuzz::interp {

struct Call {
  Machine &M;
  const llvm::CallBase &Site;
  /// Without metadata arguments.
  ArrayRef<LanesRef> Args;

  llvm::Type *type() const { return Site.getType(); }
  llvm::Type *type(unsigned Arg) const { return Site.getArgOperand(Arg)->getType(); }
  const Lane &scalar(unsigned Arg) const { return Args[Arg].front(); }
  /// An argument on which the course of the run depends.
  uint64_t number(unsigned Arg) const {
    return decisive(scalar(Arg), "a size or a position").getLimitedValue();
  }
};

using Model = Lanes (*)(const Call &);

struct IntrinsicRow {
  llvm::Intrinsic::ID ID;
  Model Run;
};

/// Any intrinsic. Those that are not target-independent and lanewise are in the tables below.
Lanes callIntrinsic(const Call &C, llvm::Intrinsic::ID ID);
ArrayRef<IntrinsicRow> vectorIntrinsics();
ArrayRef<IntrinsicRow> memoryIntrinsics();
Lanes callLibrary(const Call &C, StringRef Name);

// The parts of masked accesses. Lane I lies at Pointers[I], and is touched if Mask[I] is set.
Lanes loadLanes(const Call &C, llvm::Type *Element, LanesRef Pointers, LanesRef Mask,
                LanesRef Otherwise);
void storeLanes(const Call &C, llvm::Type *Element, LanesRef Pointers, LanesRef Mask,
                LanesRef Value);
/// The addresses of Count elements in a row.
Lanes consecutive(const Call &C, const Lane &First, llvm::Type *Element, size_t Count);

/// The lanes of Value whose mask bit is set, moved to the front; the rest come from Otherwise.
Lanes compressLanes(LanesRef Value, LanesRef Mask, LanesRef Otherwise);

Lanes copyMemory(const Call &C, bool MayOverlap);
Lanes fillMemory(const Call &C);

/// The characters before the first NUL, or the first Limit of them.
std::string readString(const Call &C, const Lane &Pointer, uint64_t Limit = UINT64_MAX);
Lanes printFormatted(const Call &C);
Lanes printLine(const Call &C);
Lanes printCharacter(const Call &C);

} // namespace lanefuzz::interp
