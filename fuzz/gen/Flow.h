// Control flow for operations to build with.
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz {

/// `if (Condition) Then(); else Else();`. Each returns a value of one type, and so does this.
Value *branch(Builder &B, Value *Condition, llvm::function_ref<Value *()> Then,
              llvm::function_ref<Value *()> Else);

inline constexpr unsigned MaxTrips = 4;

/// A loop of one to MaxTrips trips. Body takes the i32 number of the trip and the carried value,
/// which starts as Initial, and returns the next. Returns the last.
Value *loop(Builder &B, Value *Initial, llvm::function_ref<Value *(Value *, Value *)> Body);

/// As loop(), for the trips 0 to Last, which have Last's type.
Value *loopUpTo(Builder &B, Value *Last, Value *Initial,
                llvm::function_ref<Value *(Value *, Value *)> Body);

/// Declares an internal function that is compiled like B's, and is never inlined.
llvm::Function &addHelper(Builder &B, llvm::FunctionType *Signature,
                          llvm::CallingConv::ID Convention, StringRef Name);

/// Names the first Count parameters of F as the buffers, and returns them.
llvm::SmallVector<Value *, BufferCount> nameBuffers(llvm::Function &F, unsigned Count);

} // namespace lanefuzz
