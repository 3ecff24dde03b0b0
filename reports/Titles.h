// Titles that say what a reduced case consists of.
#pragma once

#include "harness/model/Outcome.h"

namespace lanefuzz {

/// The main operations of a case with their types: "bitcast i9 to <9 x i1>, fshl of <8 x i32>".
/// Leaves out those that Said names already. Empty if there are many.
std::string describeOperations(const Case &C, StringRef Said = {});

/// The title of a reduced failure. One such as "The compiler does not finish" does not say on what,
/// so it gets the case's operations.
std::string titleOfReduced(const FailingCase &Failing);

} // namespace lanefuzz
