// The pieces of programs that more than one family uses.
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz {

// Helpers.

inline unsigned bytesOf(Type *T) { return (totalBits(T) + 7) / 8; }
inline Constant *zeroLike(Value *V) { return Constant::getNullValue(V->getType()); }
/// Number in each lane of an integer type, cut to fit.
Constant *number(Type *T, int64_t Number);
/// <0, Step, 2 * Step, ...>
Constant *steps(Type *T, int64_t Step = 1);
llvm::CmpInst::Predicate drawPredicate(Random &R, Type *T);
Value *splat(Builder &B, Value *Scalar, unsigned Lanes);
/// Count lanes of V, from First, Stride apart.
Value *takeLanes(Builder &B, Value *V, unsigned First, unsigned Count, unsigned Stride = 1);
/// V's lanes as integers of the same width.
Value *asIntegers(Builder &B, Value *V);
/// All of V as one integer.
Value *asBits(Builder &B, Value *V);
/// A deterministic() integer or vector of them, below Bound.
Value *below(Builder &B, Type *T, uint64_t Bound);
/// The integers V, limited to the signed or unsigned range of a narrower type.
Value *clampTo(Builder &B, Value *V, unsigned Bits);
/// A select of the vector V against zero, one of its own operands or something else.
Value *masked(Builder &B, Value *V);
/// Plain arithmetic or logic on two values of one type.
Value *mix(Builder &B, Value *Left, Value *Right);
/// The sum of the lanes of V, now and then in an accumulator wider than a register.
Value *addLanes(Builder &B, Value *V);
/// An i1 that sums up a mask: any, all, parity, one lane or some lanes.
Value *testMask(Builder &B, Value *Mask);
/// The first lanes, up to an deterministic() count.
Value *tailMask(Builder &B, unsigned Lanes);
/// An alloca in the entry block.
llvm::AllocaInst *addStackSlot(Builder &B, Type *T, llvm::Align Alignment);
/// Whether to go on with an operation that is often compiled lane by lane: the more lanes, the
/// less often.
bool affordable(Builder &B, unsigned Lanes);
/// A call of one of these target intrinsics, or null if the target has none of them. They take only
/// vectors, pointers to read 32 bytes from, and immediates that may be any byte.
Value *callOneOf(Builder &B, ArrayRef<llvm::Intrinsic::ID> Choices);

// Whole operations. The row's variant is the kinds of element (ElementKind) that they work on.

Value *compareLanes(Builder &B);
Value *selectLanes(Builder &B);
/// A scalar condition chooses between two vectors.
Value *selectWhole(Builder &B);
Value *reinterpret(Builder &B);
/// One conversion or operation from memory to memory, on more lanes than any machine type has.
Value *veryWide(Builder &B);

/// The rows of shuffleOperations() name one pattern each; this draws it.
Value *shuffleLanes(Builder &B);
Value *concatenate(Builder &B);
Value *extractPart(Builder &B);
Value *insertPart(Builder &B);
Value *extractLane(Builder &B);
Value *insertLane(Builder &B);
Value *buildFromScalars(Builder &B);
Value *splatScalar(Builder &B);
Value *compressLanes(Builder &B);

Value *maskedLoad(Builder &B);
Value *maskedStore(Builder &B);
Value *gather(Builder &B);
Value *scatter(Builder &B);
Value *expandLoad(Builder &B);
Value *compressStore(Builder &B);
Value *truncatingStore(Builder &B);
/// A store and a load of the same bytes.
Value *reload(Builder &B);

/// A call of a new function. The variant is the calling convention.
Value *callFunction(Builder &B);
/// Likewise, of functions that only pass on and store their many arguments.
Value *passArguments(Builder &B);
/// Writes, copies and reads local arrays that have lifetime markers.
Value *stackFrame(Builder &B);

Value *floatArithmetic(Builder &B);
Value *floatSign(Builder &B);
Value *floatMinMax(Builder &B);
Value *floatRound(Builder &B);
Value *floatMultiplyAdd(Builder &B);
Value *floatReduce(Builder &B);
Value *floatClass(Builder &B);
Value *floatLibrary(Builder &B);
Value *floatFromInteger(Builder &B);
Value *floatToInteger(Builder &B);
Value *floatToIntegerSaturated(Builder &B);

// Masked memory with given operands. Every element is a whole power of two of bytes.

bool isAddressable(Type *T);
Value *loadMasked(Builder &B, Value *Mask, Value *PassThrough);
Value *storeMasked(Builder &B, Value *V, Value *Mask);
/// A vector of pointers to elements of T, all within newly reserved bytes of the buffer.
Value *lanePointers(Builder &B, BufferRole Which, Type *T);

} // namespace lanefuzz
