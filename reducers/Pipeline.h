// The one path from a failing case to a finding: confirm it, reduce it, try it on other releases,
// and write its test and its issue draft. Campaigns and `reduce` both take it.
#pragma once

#include "reducers/LitWriter.h"

#include <future>

namespace lanefuzz {

struct PipelineOptions {
  /// Run the code and compare, where that can be done.
  bool Execute = true;
  bool Reduce = true;
  /// Its Stop also makes the write-up leave out the other releases.
  ReduceOptions Reducing;
  /// Further releases to try the test on.
  std::vector<Toolchain> Releases;
  unsigned Jobs = 1;
  /// A case from elsewhere may first have to be adapted to the release.
  bool FoundByFuzzer = true;
  /// Called when a case is confirmed, before it is reduced.
  std::function<void(const Outcome &)> Confirmed;
};

struct Examination {
  /// The case as it came, and what a fresh compiler did with it. If that is no bug, the rest is
  /// empty.
  FailingCase Start;
  /// What was changed for the compiler to read it, a line each.
  std::vector<std::string> Changes;
  /// Best is Start, if it was not reduced.
  Reduction Reduced;
  /// Its releases are filled in by writeUp().
  std::optional<Finding> Found;
  /// Which of the cases it is, after examineFirstFailing().
  size_t CaseIndex = 0;
};

/// One case at a time.
class Pipeline {
public:
  /// Tests Like's compiler with Like's settings.
  Pipeline(const Oracle &Like, PipelineOptions Options);

  /// Confirms and reduces a case that may fail. An error is a fault of ours or of the compiler's
  /// installation, or a stop that came before the case was confirmed.
  Expected<Examination> examine(const Case &Suspect);
  /// The same for the first of Cases that fails. If none does, the result is that of a flaky one,
  /// or else of the first.
  Expected<Examination> examineFirstFailing(ArrayRef<Case> Cases);

  /// Completes Examined.Found, which must be set. It finishes after a stop too, so that an
  /// interrupted run leaves a checked test.
  Expected<FindingFiles> writeUp(Examination &Examined);

  PipelineOptions Options;

private:
  Expected<Examination> confirmAndReduce(const Case &Suspect, bool Shortcuts);
  Expected<LitTest> writeTest(FailingCase Failing, Oracle &Bad) const;

  /// One for each job. They heed the stop flag, and Writer does not.
  std::vector<std::unique_ptr<Oracle>> Testers;
  std::unique_ptr<Oracle> Writer;
  /// With a core to spare, a reduction's result is written as a test while it is being confirmed.
  std::string PreparedFor;
  std::future<std::optional<LitTest>> Prepared;
};

/// The record of a failure of this compiler, with no key and no other releases.
Finding findingFor(const FailingCase &Failing, const Toolchain &TC);

} // namespace lanefuzz
