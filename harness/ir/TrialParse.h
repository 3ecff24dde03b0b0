// LLVM's reader, verifier and printer trust their input: a small file can make them overflow the
// stack, take gigabytes or run for minutes. So IR from a user is first read by a sandboxed child,
// and only what that child survives is ever parsed inside lanefuzz.
#pragma once

#include "harness/support/Error.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// Brackets within brackets, and types within types. LLVM recurses on both.
inline constexpr int DeepestNesting = 256;
inline constexpr unsigned MostLanes = 1 << 20;
/// The child's stack: half of what lanefuzz's own threads have.
inline constexpr unsigned ParserStack = 4 << 20;

/// Succeeds if parseIR(IR) is safe to call, which it also is for IR that it merely rejects. The
/// error starts with Name and says which limit was passed.
Error trialParse(StringRef IR, const Twine &Name, const StopFlag *Stop = nullptr);

} // namespace lanefuzz
