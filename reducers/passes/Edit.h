// Edits that several passes make.
#pragma once

#include "reducers/passes/FailingInput.h"

#include "llvm/IR/Instructions.h"

namespace lanefuzz {

/// A pass that tries a candidate for each instruction waits until there are no more than this.
inline constexpr size_t FewInstructions = 400;

/// A snapshot, so that the caller can edit as it goes.
std::vector<llvm::Instruction *> allInstructions(llvm::Module &M);
std::vector<llvm::Function *> definedFunctions(llvm::Module &M);

/// Whether an argument, a result or a zero can have this type.
bool isOrdinary(llvm::Type *Ty);

/// Moves F's name, attributes, body and uses to a new function, and erases F. The arguments for
/// which Keep holds come first, then Extra. Calls pass zero for Extra. The body's returns and the
/// users of calls are the caller's to fit to Result.
llvm::Function *changeSignature(llvm::Function &F, llvm::Type *Result,
                                llvm::function_ref<bool(llvm::Argument &)> Keep,
                                ArrayRef<llvm::Type *> Extra = {});

/// Erases Values, which are in one function. Each that is still used becomes an input: a new
/// argument, or in a kernel a load from a buffer, which then holds the value that it Had.
void replaceWithInputs(Draft &D, ArrayRef<llvm::Instruction *> Values,
                       const SeenValues &Had = SeenValues());

/// Ends Block, which has no terminator, by returning Result, or in a kernel by storing it. Result
/// may be null.
void finishWith(Draft &D, llvm::BasicBlock &Block, llvm::Value *Result);

/// An instruction that stands for a value of type Ty until replaceWithInputs takes it.
llvm::Instruction *makePlaceholder(llvm::Type *Ty, llvm::InsertPosition Where);

} // namespace lanefuzz
