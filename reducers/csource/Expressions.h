// The C expression for one instruction.
#pragma once

#include "reducers/csource/Spelling.h"

#include "llvm/IR/Instructions.h"

#include <set>

namespace lanefuzz {

class CExpressions {
public:
  explicit CExpressions(CSpelling &Spell) : Spell(Spell) {}

  /// What I computes or does. Not for phis, terminators and insertelement, which take statements.
  std::string of(const llvm::Instruction &I);
  /// A name or a constant: safe as the operand of any prefix or binary operator.
  std::string operand(const llvm::Value *V);
  /// Converts each lane, as a cast does for a scalar.
  std::string convert(const std::string &Expression, llvm::Type *To, bool Signed = false);

  /// How each argument and instruction is referred to.
  llvm::DenseMap<const llvm::Value *, std::string> Names;
  /// Pointers that are declared with the type that they point to. Any other is a char *.
  llvm::DenseMap<const llvm::Value *, llvm::Type *> Pointees;
  /// What clang must be told for the expressions so far to mean what their instructions do.
  std::set<std::string> Flags;

private:
  /// The operand, as a signed integer if Signed.
  std::string operand(const llvm::Value *V, bool Signed);
  /// Makes an expression of a signed type unsigned again.
  std::string asUnsigned(const std::string &Expression, llvm::Type *Ty);
  std::string pointerTo(llvm::Type *Ty, const llvm::Value *Pointer, bool Volatile = false);

  std::string arithmetic(unsigned Opcode, const llvm::Instruction &I);
  std::string conversion(unsigned Opcode, const llvm::Instruction &I);
  std::string comparison(llvm::CmpInst::Predicate Predicate, const llvm::Instruction &I);
  std::string address(const llvm::GetElementPtrInst &I);
  std::string shuffle(const llvm::ShuffleVectorInst &I);
  std::string access(const llvm::Instruction &I);
  std::string call(const llvm::CallInst &I);
  std::string intrinsic(llvm::Intrinsic::ID ID, const llvm::CallInst &I);
  std::string maskedAccess(const llvm::CallInst &I);

  CSpelling &Spell;
};

} // namespace lanefuzz
