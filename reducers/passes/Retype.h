#pragma once

#include "reducers/Draft.h"

namespace lanefuzz {

/// Gives every value the type that Map makes of its own. The result may not verify.
void retypeAll(Draft &D, llvm::function_ref<llvm::Type *(llvm::Type *)> Map);

} // namespace lanefuzz
