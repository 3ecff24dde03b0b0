// The assembler and the disassembler of an architecture that runs under QEMU.
#pragma once

#include "harness/arch/Architecture.h"
#include "harness/executor/Linker.h"

namespace lanefuzz::qemu {

/// An ELF object.
Expected<std::string> assemble(const Architecture &Arch, StringRef Text);

/// LLVM's names for the opcodes in the image, such as "SDOT_ZZZ_S".
llvm::StringSet<> opcodesIn(const Architecture &Arch, const LinkedImage &Image);

} // namespace lanefuzz::qemu
