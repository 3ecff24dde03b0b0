// FileCheck lines for assembly, in the style of LLVM's update_llc_test_checks.py.
#pragma once

#include "harness/arch/Architecture.h"
#include "harness/toolchain/Toolchain.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// The lines of one function in llc's assembly as that script checks them: with patterns for spill
/// slots and constant pool labels, and indented by two spaces or none. Empty if the function is not
/// there.
std::vector<std::string> scrubbedAssembly(const Architecture &Arch, StringRef Assembly,
                                          StringRef Function);

/// The same without indentation and the comments on loops, which differ between releases.
std::vector<std::string> functionAssembly(const Architecture &Arch, StringRef Assembly,
                                          StringRef Function);

/// CHECK lines for Function, from the first of Assemblies, which is not empty. Only what all of
/// them have is checked.
std::string checksFor(const Architecture &Arch, StringRef Function,
                      ArrayRef<std::string> Assemblies);

/// The share of its instructions that checksFor keeps as they are, from 0 to 1.
double sharedAssembly(const Architecture &Arch, StringRef Function,
                      ArrayRef<std::string> Assemblies);

/// IR without the lines that lit or FileCheck would obey.
std::string withoutDirectives(StringRef IR);

/// The FileCheck of the last of Toolchains that has one, or empty.
std::string findFileCheck(ArrayRef<Toolchain> Toolchains);

/// Whether FileCheck accepts Assembly with the checks in Test.
Expected<bool> passesFileCheck(StringRef FileCheck, StringRef Test, StringRef Assembly,
                               ArrayRef<std::string> Flags = {});

} // namespace lanefuzz
