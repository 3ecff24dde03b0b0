// What the compiler's call stack says about a failure.
#pragma once

#include "fuzz/explain/CureTester.h"
#include "fuzz/explain/LibraryIndex.h"

namespace lanefuzz {

/// Each stack here starts with the first frame that is of interest: there is no error reporting on
/// top of a crash, and no getNode() on top of the function that made a node.
struct StackEvidence {
  /// Where it crashed.
  Stack Crash;
  /// For "Cannot select": where the node was made.
  Stack NodeCreation;
  /// For a compile that does not finish: one place in each function that goes on making nodes, in
  /// the order in which they take turns.
  std::vector<uint32_t> LoopCreators;
};

Expected<StackEvidence> examineStacks(CureTester &Subject, const LibraryIndex &Library);

} // namespace lanefuzz
