// The ways in which a run enters a program, and where it keeps a function's arguments and result.
#pragma once

#include "harness/interp/Inputs.h"

#include "llvm/IR/Function.h"

namespace lanefuzz::interp {

enum class EntryKind {
  /// It follows the kernel ABI of harness/model/Case.h, and so is defined on every input.
  Kernel,
  /// A C main that returns any integer type. It takes no input.
  Main,
  /// Any other function.
  Function,
};

EntryKind entryKindOf(const llvm::Function &F);

/// The attributes of an argument or a result on which a caller and its callee must agree.
inline constexpr llvm::Attribute::AttrKind PassingAttributes[] = {
    llvm::Attribute::ZExt,      llvm::Attribute::SExt,          llvm::Attribute::InReg,
    llvm::Attribute::ByVal,     llvm::Attribute::StructRet,     llvm::Attribute::Nest,
    llvm::Attribute::SwiftSelf, llvm::Attribute::SwiftAsync,    llvm::Attribute::SwiftError,
    llvm::Attribute::InAlloca,  llvm::Attribute::StackAlignment};
/// The attributes of a function that decide in which registers its vectors are passed.
inline constexpr llvm::StringLiteral VectorPassingAttributes[] = {
    "target-cpu", "tune-cpu", "target-features", "min-legal-vector-width", "prefer-vector-width"};

/// The bits that a lane of an argument or a result takes in a CallFrame.
inline unsigned storedWidth(unsigned Width) { return llvm::PowerOf2Ceil(std::max(8U, Width)); }

/// A scalar or a vector that is an argument or a result, or a member of one.
struct FrameField {
  llvm::Type *Ty;
  /// Ty with each lane widened to a power of two bytes, so that memory holds it without padding.
  llvm::Type *Stored;
  int64_t Offset;
  /// The indices that extractvalue needs to reach it.
  llvm::SmallVector<unsigned, 2> Path;
};

struct FrameValue {
  int64_t Offset = 0;
  std::vector<FrameField> Fields;
};

/// The memory from which a function's caller loads the arguments, and to which it stores the
/// result. How they travel between the two is left to the compiler under test.
struct CallFrame {
  std::vector<FrameValue> Arguments;
  FrameValue Result;
  int64_t Size = 0;

  /// Offset lies in an argument.
  InputPlace placeOf(int64_t Offset) const;
};

/// Ends the run if a type is not modelled.
CallFrame layOutFrame(const llvm::Function &F);

} // namespace lanefuzz::interp
