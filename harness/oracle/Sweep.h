// The one way to ask several compilers about a case.
#pragma once

#include "harness/model/Finding.h"
#include "harness/oracle/Oracle.h"

namespace lanefuzz {

struct SweepRow {
  Toolchain Release;
  Outcome Seen;
  /// What had to be changed for this release to read the case, a line each.
  std::vector<std::string> Changes;

  /// What this row says of the failure with that verdict and signature. It has no title.
  ReleaseResult resultOn(Verdict Bug, const Signature &Sig) const;
};

class Sweep {
public:
  /// Each release gets oracles with the settings of Like. Both arguments outlive the sweep.
  Sweep(const Oracle &Like, ArrayRef<Toolchain> Releases, unsigned Jobs = 1)
      : Like(Like), Releases(Releases), Jobs(Jobs) {}

  size_t size() const { return Releases.size(); }

  /// Calls Work for each of Count items on each release, on up to Jobs threads, starting with the
  /// first release. Stops at the first error.
  Error forEach(size_t Count,
                llvm::function_ref<Error(size_t Item, size_t Release, Oracle &)> Work) const;

  /// One row for each release, in their order.
  Expected<std::vector<SweepRow>> ask(llvm::function_ref<Expected<Outcome>(Oracle &)> Work) const;

  /// Oracle::judge on each release. If the case is MLIR, each release first lowers it with its own
  /// tools. A release that cannot read the case gets it through adaptToRelease(). Wrong code on the
  /// last release gets its blame.
  Expected<std::vector<SweepRow>> judge(const Case &C, const JudgeOptions &Options,
                                        bool IsMLIR = false) const;

private:
  Expected<SweepRow> judgeOn(Oracle &Judge, Case C, const JudgeOptions &Options, bool IsMLIR) const;

  const Oracle &Like;
  ArrayRef<Toolchain> Releases;
  unsigned Jobs;
};

/// The index of the first row with each different bug.
std::vector<size_t> distinctFailures(ArrayRef<SweepRow> Rows);

} // namespace lanefuzz
