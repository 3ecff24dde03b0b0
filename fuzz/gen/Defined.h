// What can be said of a value from its definition alone. All answers err on the safe side.
#pragma once

namespace llvm {
class Instruction;
class Use;
class Value;
} // namespace llvm

namespace lanefuzz {

/// I is a load, masked load, gather or expanding load of numbers from an input buffer.
bool isInputRead(const llvm::Instruction &I);

/// Every correct compilation gives V the same bits.
bool isExact(const llvm::Value *V);
/// As isExact(), but a NaN may have any sign and payload.
bool isExactNumber(const llvm::Value *V);

/// V may have a poison lane. In a well-defined program, each of its users hides that lane or is
/// partial itself.
bool isPartial(const llvm::Value *V);

/// Another value in this place could make a well-defined program undefined: it is an address, a
/// branch condition, a divisor, a shift amount or the like.
bool isFragile(const llvm::Use &Operand);

} // namespace lanefuzz
