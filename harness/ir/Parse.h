// IR text or bitcode into a module of the LLVM that we link.
#pragma once

#include "harness/model/Case.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

bool isBitcode(StringRef IR);

/// Parses and verifies. An error is one line, "LINE:COLUMN: message" where there is a position.
/// Triple, if given, replaces the module's as llc's -mtriple does. A module without a data layout
/// gets its triple's, so default alignments are those that llc would use. Text in the syntax of a
/// newer release is read too; see NewerSyntax.h.
Expected<std::unique_ptr<llvm::Module>> parseIR(StringRef IR, llvm::LLVMContext &Context,
                                                StringRef Triple = {});

inline Expected<std::unique_ptr<llvm::Module>> parseIR(const Case &C, llvm::LLVMContext &Context) {
  return parseIR(C.IR, Context, C.Tgt.Triple);
}

/// For IR that parseIR() reads: false if it needs a newer release than the one that we link.
bool linkedParserAccepts(StringRef IR);

/// The verifier's first complaint, if it has one.
Error verifyIR(const llvm::Module &M);

} // namespace lanefuzz
