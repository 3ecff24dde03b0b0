// Floating-point operations on single lanes, in the default environment.
//
// A NaN that an operation makes has an unspecified sign and payload. It is known to be quiet unless
// an operand may have been a signalling NaN.
#pragma once

#include "harness/interp/Divergence.h"
#include "harness/interp/Lane.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"

namespace lanefuzz::interp {

using llvm::APFloat;
using llvm::fltSemantics;

/// The lane's value, or a NaN that stands for it. None if too little is known.
std::optional<APFloat> decodeFloat(const Lane &Value, const fltSemantics &Format);

/// A NaN of any sign and payload.
Lane someNaN(const fltSemantics &Format, bool Quiet = true);

/// An operation whose operands and result have one type.
struct FloatOperation {
  /// An instruction's opcode, or else an intrinsic.
  unsigned Opcode;
  llvm::Intrinsic::ID ID;
  APFloat (*Compute)(ArrayRef<APFloat>);
  /// minnum and maxnum, on which releases disagree: they may return either of two zeros, and either
  /// a NaN or the other operand for a signalling NaN.
  bool Loose = false;
};

/// Null if there is none.
const FloatOperation *findFloatInstruction(unsigned Opcode);
const FloatOperation *findFloatIntrinsic(llvm::Intrinsic::ID ID);

class FloatUnit {
public:
  explicit FloatUnit(DivergenceSet Tolerated) : Tolerated(Tolerated) {}

  Lane apply(const FloatOperation &Op, const fltSemantics &Format,
             ArrayRef<const Lane *> Operands) const;
  Lane compare(llvm::CmpInst::Predicate How, const fltSemantics &Format, const Lane &A,
               const Lane &B) const;
  Lane convert(const Lane &A, const fltSemantics &From, const fltSemantics &To) const;
  Lane fromInteger(const Lane &A, bool Signed, const fltSemantics &To) const;

  enum OutOfRange { GivesPoison, Saturates, GivesAnything };
  Lane toInteger(const Lane &A, const fltSemantics &From, unsigned Width, bool Signed,
                 OutOfRange Beyond, llvm::RoundingMode Mode = llvm::RoundingMode::TowardZero) const;

  /// Forgets the bits of a value of type Ty that a tolerated divergence may change in any move.
  void allowForMoves(Lanes &Value, const llvm::Type *Ty) const;

  bool tolerates(Divergence Which) const { return Tolerated & Which; }

private:
  using Body = llvm::function_ref<Lane(ArrayRef<APFloat>)>;
  Lane evaluate(ArrayRef<const Lane *> Operands, const fltSemantics &Format, unsigned Width,
                Body Compute) const;
  Lane encode(const APFloat &Value, const fltSemantics &To, ArrayRef<APFloat> Operands) const;
  Lane orRoundedTwice(Lane Once, const fltSemantics &To,
                      llvm::function_ref<APFloat(const fltSemantics &)> ComputeIn) const;

  DivergenceSet Tolerated;
};

} // namespace lanefuzz::interp
