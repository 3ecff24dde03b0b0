// One X86 instruction has many machine opcodes: its last source is a register, memory or a
// broadcast, and its result is plain, merged under a mask or zeroed under one.
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz {

/// Draws one of those forms, and builds the IR that instruction selection folds into it. Ask for
/// the operands once, build the operation on them, and pass its result to finish().
class InstructionForm {
public:
  explicit InstructionForm(Builder &B);

  enum class Masking { None, Merge, Zero };
  const Masking Mask;

  /// Values of these types, one of them (most often the last) perhaps from memory. Result is null
  /// if finish() is not to mask. With LowLane, only the first lane of memory is read.
  llvm::SmallVector<Value *, 4> operands(ArrayRef<Type *> Types, Type *Result,
                                         bool LowLane = false);

  /// Result under the mask, if there is one.
  Value *finish(Value *Result);

  /// A whole scalar instruction: Compute works on the first lanes of Count vectors of type T, and
  /// the other lanes are passed on.
  Value *onLowLane(Type *T, unsigned Count,
                   llvm::function_ref<Value *(llvm::MutableArrayRef<Value *>)> Compute);

  /// A value that has to be in a register, because it is computed or has another use.
  Value *inRegister(Type *T);

private:
  enum class Source { Register, Memory, Broadcast };

  Value *fromMemory(Type *T, bool LowLane);
  void drawMask(Type *Result, ArrayRef<Value *> Registers);

  Builder &B;
  Source From;
  Value *Lanes = nullptr;
  /// What the lanes that are masked off become.
  Value *Other = nullptr;
};

/// Negates some of the three operands of a multiply-add, which selects its variants.
void negateSome(Builder &B, llvm::MutableArrayRef<Value *> Operands);

/// A call of one of the X86 intrinsics that the interpreter models, or null.
Value *callModelledIntrinsic(Builder &B);
/// Likewise, of those for AVX512-VNNI and AVX512-BF16 and their VEX twins.
Value *callVnniOrBf16Intrinsic(Builder &B);

} // namespace lanefuzz
