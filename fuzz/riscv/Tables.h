// What the generator knows about RISC-V.
#pragma once

#include "fuzz/gen/TargetTables.h"

namespace lanefuzz {

const TargetTables &riscvTables();

std::vector<Operation> rvvOperations();
std::vector<Operation> riscvDotOperations();
std::vector<Operation> riscvBf16Operations();

} // namespace lanefuzz
