#include "reducers/passes/Passes.h"

namespace lanefuzz {

/// The shapes whose entry point can be given new inputs and results.
static constexpr unsigned Open = Compiled | Kernel | Called;
static constexpr unsigned Checked = Open | WithMain;
static constexpr unsigned Any = Checked | Opaque;

size_t countChoices(PassFunction *Run, Draft &D) {
  Chooser None(0, 0);
  Run(D, None);
  return None.asked();
}

void applyAll(PassFunction *Run, Draft &D) {
  Chooser All = Chooser::all();
  Run(D, All);
}

/// Removes metadata, attributes and the other things that seldom matter, all in one candidate.
static void tidy(Draft &D, Chooser &C) {
  if (!C.take())
    return;
  for (PassFunction *Run : {dropMetadata, hoistTargetAttributes, dropDeadCode, dropUnusedSymbols})
    applyAll(Run, D);
  if (!D.isRun())
    applyAll(dropUnusedArguments, D);
  applyAll(dropNoise, D);
}

ArrayRef<Pass> allPasses() {
  using enum Stride;
  // Big steps come first. A candidate that still fails costs several times one that does not.
  static constexpr Pass Passes[] = {
      {"functions", dropBodies, Halving, Compiled},
      {"expressions", isolateExpressions, Single, Open},
      {"tidy", tidy, Single, Checked},
      {"metadata", dropMetadata, Halving, Any},
      {"initializers", dropInitializers, Halving, Compiled},
      {"dead code", dropDeadCode, Halving, Any},
      {"unused symbols", dropUnusedSymbols, Halving, Any},
      {"regions", keepRegions, Single, Compiled},
      {"side effects", dropEffects, Halving, Checked},
      {"calls", inlineCalls, Halving, Checked},
      {"control flow", flattenFunctions, Halving, Checked},
      {"endings", endEarly, Single, Open},
      {"values", valuesToInputs, Halving, Open},
      {"branches", takeFirstSuccessors, Halving, Checked},
      {"branches", takeLastSuccessors, Halving, Checked},
      {"blocks", mergeBlocks, Halving, Any},
      {"operands", forwardOperands, Single, Checked},
      {"masks", masksToCompares, Single, Open},
      {"values", valuesToConstants, Single, Checked},
      {"arguments", dropUnusedArguments, Halving, Checked},
      {"lanes", scalableToFixed, Single, Checked},
      {"lanes", narrowLanes, Single, Checked},
      {"lanes", keepUpperLanes, Single, Kernel | Called},
      {"lanes", oneLaneToScalar, Single, Checked},
      {"element types", plainElementTypes, Single, Checked},
      {"operations", plainOperations, Single, Checked},
      {"constants", constantsToArguments, Halving, Compiled},
      {"constants", plainConstants, Single, Checked},
      {"shuffles", plainShuffles, Single, Checked},
      {"target attributes", hoistTargetAttributes, Single, Any},
      {"attributes", dropNoise, Halving, Checked},
      {"flags", plainFlags, Halving, Any},
      {"features", commonFeatureSets, Single, Any},
      {"CPU", plainCPU, Single, Any},
      {"features", dropFeatures, Halving, Any},
      {"features", lowerFeatures, Single, Any},
      {"constants", zeroLanes, Coarse, Checked},
      {"shuffles", identityLanes, Coarse, Checked},
  };
  return Passes;
}

ArrayRef<Pass> sweepPasses() {
  // A kernel's arguments stay, as buffers for the values that later edits load and store.
  static constexpr Pass Passes[] = {
      {"dead code", dropDeadCode, Stride::Halving, Any},
      {"unused symbols", dropUnusedSymbols, Stride::Halving, Any},
      {"arguments", dropUnusedArguments, Stride::Halving, Compiled | Called},
  };
  return Passes;
}

} // namespace lanefuzz
