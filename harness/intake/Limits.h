// How much intake accepts. The limits on one module are in harness/ir/TrialParse.h.
#pragma once

#include "harness/ir/TrialParse.h"

#include <cstddef>

namespace lanefuzz {

/// A file that is loaded whole: IR, bitcode, MLIR, or a report for `repro` and `reduce`.
inline constexpr size_t LargestInput = 256 << 20;
/// All the IR that is pulled out of one report.
inline constexpr size_t LargestPastedIR = 16 << 20;
inline constexpr size_t LargestFencedMLIR = 1 << 20;
inline constexpr size_t MostModules = 20;
/// Each distinct RUN line gets a copy of the file.
inline constexpr size_t LargestCopies = 1 << 30;
/// A longer line of a report is read in pieces.
inline constexpr size_t LongestLine = 1 << 20;

} // namespace lanefuzz
