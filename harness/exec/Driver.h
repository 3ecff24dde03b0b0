// The self-checking driver of a wrong-code test.
#pragma once

#include "harness/model/Case.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// The comment that starts a driver, and the ones that give its input.
inline constexpr StringRef DriverMarker = "; ---- lanefuzz driver:";
inline constexpr StringRef DriverSettings = "; Input set:";
inline constexpr StringRef DriverFunction = "; Function:";
inline constexpr StringRef DriverPointer = "; Pointer:";
/// The constants that hold the input are named this, then an object's number, a dot and an offset.
inline constexpr StringRef DriverInput = "@driver.input.";

/// IR text to put after M's own, which parses on every release. The program then calls the
/// witness's function on its input, and exits with 0 exactly when that was compiled right for Tgt.
///
/// The call is made as the executor made it, with the same registers, stack and addresses, so a
/// test that fails does so every time.
Expected<std::string> driverFor(const llvm::Module &M, const Target &Tgt, const Witness &Input);

/// Whether M was parsed from text that ends in a driver.
bool hasDriver(const llvm::Module &M);

/// If C's IR ends in a driver: the program alone, with Input set. Otherwise C as it is.
Case withoutDriver(Case C);

} // namespace lanefuzz
