// What can be said of a value from its definition alone. The generator and the mutator use this to
// keep programs free of undefined behaviour. The interpreter has the last word on each input.
#pragma once

namespace llvm {
class Instruction;
class Use;
class Value;
} // namespace llvm

namespace lanefuzz {

/// I is a load, masked load, gather or expanding load of numbers from an input buffer.
bool isInputRead(const llvm::Instruction &I);

/// V is not poison, and every correct compilation gives it the same bits. False when in doubt.
bool isDeterministic(const llvm::Value *V);
/// As isDeterministic(), but a NaN may have any sign and payload.
bool isDeterministicNumber(const llvm::Value *V);

/// V itself may introduce a poison lane, as a shift by an unbounded amount does. Poison that only
/// flows through V is not considered.
bool mayHavePoison(const llvm::Value *V);

/// Another value in this place could cause undefined behaviour or a poison result: it is an
/// address, a branch condition, a divisor, a shift amount or the like.
bool canCauseUB(const llvm::Use &Operand);

} // namespace lanefuzz
