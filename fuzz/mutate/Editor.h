// What every change to a program needs: which places may change, and a builder in the middle of it.
#pragma once

#include "fuzz/gen/Builder.h"
#include "fuzz/gen/Generator.h"

namespace lanefuzz {

/// Whether F has the pointer arguments that new operations load from and store to.
bool hasBuffers(const llvm::Function &F);
/// Whether M is marked as not to be run.
bool isCompileOnly(const llvm::Module &M);

using InstructionSet = llvm::SmallPtrSet<const llvm::Instruction *, 32>;

/// The instructions of F that an address, a branch, a divisor or the like is computed by.
InstructionSet findGuards(const llvm::Function &F);

/// Makes one change to one function of a program. The function has buffers.
class Editor {
public:
  Editor(const Generator &Gen, Program &P, llvm::Function &F, Random &R);

  Random &R;
  llvm::Function &F;

  /// The program need not stay well defined.
  bool compileOnly() const { return CompileOnly; }
  const TargetTables &tables() const { return Gen.tables(); }
  const llvm::StringSet<> &features() const { return Features; }

  /// A random instruction that Fits and is not one of findGuards(), or null.
  llvm::Instruction *pick(llvm::function_ref<bool(llvm::Instruction &)> Fits);

  /// Gives some operand the value that Make builds right before it, converted as need be. Make
  /// gets a builder that offers all earlier values, the old operand last, and the wanted type.
  bool replaceOperand(llvm::function_ref<Value *(Builder &, Type *)> Make);

private:
  llvm::SmallVector<Value *, BufferCount> buffers() const;
  void buildBefore(llvm::Instruction &Point, ArrayRef<Value *> Offered,
                   llvm::function_ref<void(Builder &)> Build);

  const Generator &Gen;
  Program &P;
  bool CompileOnly;
  llvm::StringSet<> Features;
  InstructionSet Guards;
};

/// Drops flags such as nsw from I and from all that depends on it, after I has changed.
void dropPoisonFlags(llvm::Instruction &I);

/// The opcodes that can replace I's without causing undefined behaviour. Empty if there is none.
ArrayRef<unsigned> relatedOpcodes(const llvm::Instruction &I);
/// Erases Old, and returns the instruction in its place. Opcode is one of relatedOpcodes(Old).
llvm::Instruction &replaceOpcode(llvm::Instruction &Old, unsigned Opcode);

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
