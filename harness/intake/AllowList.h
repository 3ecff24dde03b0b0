// The flags of llc and opt that a file may ask for.
#pragma once

#include "harness/model/Target.h"

namespace lanefuzz {

/// Removes from Tgt all but the flags that steer code generation, and any value that could be a
/// path or mean something to a shell. Returns what it removed.
std::vector<std::string> keepCodeGenFlags(Target &Tgt);

/// The same test for one option of LLVM's, such as the value of clang's -mllvm.
bool isAllowedLLVMOption(StringRef Flag);

/// Whether a value of -passes or -run-pass only names passes that transform or analyze.
bool isAllowedPipeline(StringRef Passes);

} // namespace lanefuzz
