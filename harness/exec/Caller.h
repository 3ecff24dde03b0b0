// IR that the compiler under test compiles beside a function, so that the function can be run as it
// stands. The text parses on every release.
#pragma once

#include "harness/exec/Trial.h"

namespace lanefuzz {

/// Whether the text goes into the function's own module, as in a written test, or into another.
enum class InModule { Same, Other };

/// The symbol at which a run of the function starts: its caller's, unless it is a kernel or main.
std::string entrySymbol(const interp::Interpreter &Function);

/// Defines `void @entrySymbol(ptr %frame)`, which loads the arguments from the frame, calls the
/// function with its own calling convention, and stores the result. Empty for a kernel and for
/// main.
std::string callerFor(const interp::Interpreter &Function, InModule Where);

/// Module-level assembly that defines the variables which M only declares.
std::string externalVariablesOf(const llvm::Module &M);

inline constexpr const char *StorePaddedSymbol = "lanefuzz.store";
/// Defines a function without arguments that stores each of the trial's padded inputs as its type.
std::string storePaddedInputs(const llvm::Function &F, const Trial &On);

/// "module asm" and the quoted line.
std::string moduleAssembly(const Twine &Line);
/// A symbol's name as the assembler wants it.
std::string assemblyName(StringRef Name);
/// Such as "@f" or "%x".
std::string operandName(const llvm::Value &V);

} // namespace lanefuzz
