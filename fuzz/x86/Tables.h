// X86's part of the generator.
#pragma once

#include "fuzz/gen/Builder.h"
#include "fuzz/gen/TargetTables.h"

namespace lanefuzz {

const TargetTables &x86Tables();

// X86's own families.
std::vector<Operation> vnniOperations();
std::vector<Operation> x86InstructionOperations();
std::vector<Operation> x86BuiltinOperations();
std::vector<Operation> x86IntrinsicOperations();

// The rows that it adds to common families.
std::vector<Operation> x86FlowOperations();
std::vector<Operation> x86CallOperations();
std::vector<Operation> x86MaskOperations();
std::vector<Operation> x86Bf16Operations();
std::vector<Operation> x86MemoryOperations();

} // namespace lanefuzz
