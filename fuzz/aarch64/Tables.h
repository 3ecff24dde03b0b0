// What the generator knows about AArch64.
#pragma once

#include "fuzz/gen/TargetTables.h"

namespace lanefuzz {

const TargetTables &aarch64Tables();

std::vector<Operation> neonOperations();
std::vector<Operation> sveOperations();
std::vector<Operation> aarch64DotOperations();
std::vector<Operation> aarch64Bf16Operations();

} // namespace lanefuzz
