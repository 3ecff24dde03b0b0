// Puts the programs of several findings into one module.
#pragma once

#include "harness/model/Case.h"

namespace lanefuzz {

struct CombinedIR {
  /// Without a triple: the RUN lines give it.
  std::string Text;
  /// For each program, the name of the last function that it defines and nothing calls.
  std::vector<std::string> Entries;
};

/// Each different program appears once, as release Major reads it. A function with a name that
/// says nothing, such as @kernel or @test, is named after its last operation: @select_v24i8.
Expected<CombinedIR> combinePrograms(ArrayRef<Case> Programs, unsigned Major);

} // namespace lanefuzz
