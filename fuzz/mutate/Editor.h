// What every change to a program needs: which places may change, and a builder in the middle of it.
#pragma once

#include "fuzz/gen/Builder.h"
#include "fuzz/gen/Generator.h"

namespace lanefuzz {

/// M has the generator's kernel and buffers, and is not marked as compile-only.
bool isRunnable(const llvm::Module &M);

using InstructionSet = llvm::SmallPtrSet<const llvm::Instruction *, 32>;

/// The instructions of F that an address, a branch, a divisor or the like is computed by.
InstructionSet findGuards(const llvm::Function &F);

/// Makes one change to one function of a program.
class Editor {
public:
  Editor(const Generator &Gen, Program &P, llvm::Function &F, Random &R);

  Random &R;
  llvm::Function &F;

  /// The program need not stay well defined.
  bool wild() const { return Wild; }
  const llvm::StringSet<> &features() const { return Features; }

  /// One of the instructions that fit and may compute something else, or null.
  llvm::Instruction *pick(llvm::function_ref<bool(llvm::Instruction &)> Fits);

  /// Gives some operand the value that Make builds right before it, converted as need be. Make
  /// gets a builder that offers all earlier values, the old operand last, and the wanted type.
  bool replaceOperand(llvm::function_ref<Value *(Builder &, Type *)> Make);

private:
  llvm::SmallVector<Value *, BufferCount> buffers();
  void buildBefore(llvm::Instruction &Point, ArrayRef<Value *> Offered,
                   llvm::function_ref<void(Builder &)> Build);

  const Generator &Gen;
  Program &P;
  bool Wild;
  llvm::StringSet<> Features;
  InstructionSet Guards;
};

/// Flags such as nsw on I and on all that depends on it may no longer hold.
void forgetPromises(llvm::Instruction &I);

// Changes in place. Each returns false if the function has no place for it.

bool changePredicate(Editor &E);
bool changeOpcode(Editor &E);
bool swapOperands(Editor &E);
bool changeShuffle(Editor &E);
bool changeImmediate(Editor &E);
bool removeEffect(Editor &E);
bool removeBranch(Editor &E);
bool addAttribute(Editor &E);
bool hintAtChoice(Editor &E);
bool hintAtAccess(Editor &E);

} // namespace lanefuzz
