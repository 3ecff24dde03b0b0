// The reduction passes. A pass walks a draft, asks its Chooser at each edit that it could make, and
// makes those that are chosen. It never runs a compiler, and need not keep the IR valid or make it
// smaller: the search checks both. To add one, write the function and give it a row in Passes.cpp.
#pragma once

#include "reducers/Draft.h"

namespace lanefuzz {

/// Numbers a pass's questions in the order asked, and says yes to those in [Begin, End).
class Chooser {
public:
  Chooser(size_t Begin, size_t End) : Begin(Begin), End(End) {}
  static Chooser all() { return {0, SIZE_MAX}; }

  bool take() {
    size_t Index = Asked++;
    return Index >= Begin && Index < End;
  }
  size_t asked() const { return Asked; }
  /// A pass may then go on to what its own edits have made possible.
  bool takesAll() const { return End == SIZE_MAX; }

private:
  size_t Begin, End, Asked = 0;
};

/// Must leave the draft as it is when nothing is chosen.
using PassFunction = void(Draft &, Chooser &);

enum class Stride {
  /// All the edits at once, then halves, quarters and so on down to single ones.
  Halving,
  /// As Halving, but no finer than eighths: for the lanes of a constant.
  Coarse,
  /// The edits are alternatives. One at a time, in order.
  Single,
};

struct Pass {
  StringRef Name;
  PassFunction *Run;
  Stride Step;
  /// The shapes for which it is sound.
  unsigned Shapes;
};

/// In the order in which they are tried.
ArrayRef<Pass> allPasses();
/// The passes that remove what an edit leaves unused.
ArrayRef<Pass> sweepPasses();

size_t countChoices(PassFunction *Run, Draft &D);
void applyAll(PassFunction *Run, Draft &D);

// Symbols.cpp
PassFunction dropBodies, dropInitializers, dropUnusedSymbols, dropUnusedArguments, inlineCalls;
/// Makes every other function a declaration. False if Name has no body.
bool keepOnlyFunction(Draft &D, StringRef Name);

// Slices.cpp
PassFunction isolateExpressions, endEarly;

// Regions.cpp
PassFunction keepRegions;

// ControlFlow.cpp
PassFunction flattenFunctions, takeFirstSuccessors, takeLastSuccessors, mergeBlocks;
/// Turns every invoke into a call, and removes the blocks that can no longer be reached.
void dropUnwinding(llvm::Function &F);

// Instructions.cpp
PassFunction dropDeadCode, dropEffects, valuesToInputs, masksToCompares, forwardOperands,
    valuesToConstants, plainOperations;
/// Zero for the plainest operation of its group, which plainOperations replaces the others with.
unsigned operationRank(const llvm::Instruction &I);

// Types.cpp
PassFunction narrowLanes, keepUpperLanes, scalableToFixed, oneLaneToScalar, plainElementTypes;
/// Lower for the types that plainElementTypes prefers.
unsigned elementRank(llvm::Type *Ty);

// Constants.cpp
PassFunction constantsToArguments, plainConstants, zeroLanes, plainShuffles, identityLanes;
uint64_t constantCost(const llvm::Use &Operand);
uint64_t maskCost(ArrayRef<int> Mask);

// Noise.cpp
PassFunction dropMetadata, dropNoise;

// Machine.cpp
PassFunction hoistTargetAttributes, plainFlags, commonFeatureSets, dropFeatures, lowerFeatures,
    plainCPU;
std::array<uint64_t, 4> targetCost(const Draft &D);

} // namespace lanefuzz
