// Explains the failures of one compiler: where in LLVM the bug is, and what it depends on.
#pragma once

#include "fuzz/explain/CureTester.h"
#include "fuzz/explain/Deadline.h"
#include "harness/model/FullExplanation.h"

namespace lanefuzz {

class Locator;

struct ExplainOptions {
  /// What has been found by then is the answer. A small case takes a few seconds.
  double Seconds = 60;
  /// Leave out what a finding does not keep: the changes of flags, and a crash's assembly.
  bool OnlyEvidence = false;
  /// For judging each compile.
  JudgeOptions Judging;
  /// Where to look for a good compiler, if nothing cures the case.
  std::vector<Toolchain> Releases;
};

/// One case at a time.
class Explainer {
public:
  /// Tests Like's compiler with Like's settings. Make all explainers on one thread at a time.
  explicit Explainer(const Oracle &Like);
  ~Explainer();

  /// Failing.Failure is what a fresh compile of this compiler gives. What cannot be had on this
  /// compiler is named in the result's Gaps. An error is a fault of ours, or a stop.
  Expected<FullExplanation> explain(FailingCase Failing, const ExplainOptions &Options);

  Oracle &oracle() { return *Judge; }
  Probe &probe() { return Server; }

private:
  Error makeRunnable(FailingCase &Failing, const JudgeOptions &Judging);
  Expected<std::optional<ExplanationGap>> whyNotPatchable(CureTester &Subject);
  Error compareAssembly(CureTester &Subject, const ExplainOptions &Options, FullExplanation &Into);

  std::unique_ptr<Oracle> Judge;
  Probe Server;
  /// If it is null, NoLocator says why.
  std::unique_ptr<Locator> Functions;
  std::string NoLocator;
};

} // namespace lanefuzz
