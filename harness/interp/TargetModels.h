// How an architecture gives the interpreter the meaning of its intrinsics.
#pragma once

#include "harness/interp/Call.h"

namespace lanefuzz::interp {

class TargetModels {
public:
  virtual ~TargetModels() = default;

  virtual bool has(llvm::Intrinsic::ID ID) const = 0;
  /// Runs a call of an intrinsic for which has() is true.
  virtual Lanes call(const Call &C) const = 0;
};

} // namespace lanefuzz::interp
