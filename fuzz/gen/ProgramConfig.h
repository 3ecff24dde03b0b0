// Draws the types and probabilities that one program is built with.
#pragma once

#include "fuzz/gen/Builder.h"

namespace lanefuzz {

class Exclusions;

struct ConfigRequest {
  /// The kinds of element (ElementKind) that most of the program is to have.
  unsigned FavoredKinds = Numbers;
  bool Ordinary = false, CompileOnly = false, Scalar = false;
};

ProgramConfig drawConfig(Random &R, llvm::LLVMContext &Context, const TargetTables &Tables,
                         const Exclusions &Excluded, const ConfigRequest &Request);

/// The types of one expression in a program of ProgramKind::Expressions.
ProgramConfig drawExpressionConfig(Random &R, llvm::LLVMContext &Context,
                                   const TargetTables &Tables, const Exclusions &Excluded,
                                   const ConfigRequest &Request);

/// A width that is most often not a power of two.
unsigned drawOddWidth(Random &R, unsigned Widest);

/// An ordinary element of one of the kinds.
Type *drawElement(Random &R, llvm::LLVMContext &Context, unsigned Kinds);

/// Halves the larger lane counts, to suit registers of 256 bits or fewer.
void halveWidth(ProgramConfig &Config);

/// How many operations a program gets. Wide vectors are slow to compile, so they get fewer.
unsigned drawLength(Random &R, const ProgramConfig &Config);

} // namespace lanefuzz
