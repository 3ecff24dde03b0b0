// FileCheck lines for assembly, in the style of LLVM's update_llc_test_checks.py.
#pragma once

#include "harness/arch/Architecture.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// The lines of one function in llc's assembly, without comments that change for no reason, and
/// with patterns for spill slots and constant pool labels. Empty if the function is not there.
std::vector<std::string> functionAssembly(const Architecture &Arch, StringRef Assembly,
                                          StringRef Function);

/// CHECK lines for Function, from the first of Assemblies, which is not empty. Only what all of
/// them have is checked.
std::string checksFor(const Architecture &Arch, StringRef Function,
                      ArrayRef<std::string> Assemblies);

/// The share of its instructions that checksFor keeps as they are, from 0 to 1.
double sharedAssembly(const Architecture &Arch, StringRef Function,
                      ArrayRef<std::string> Assemblies);

/// Whether FileCheck accepts Assembly with the checks in Test.
Expected<bool> passesFileCheck(StringRef FileCheck, StringRef Test, StringRef Assembly);

} // namespace lanefuzz
