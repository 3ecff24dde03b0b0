// What `repro` prints for several files.
#pragma once

#include "reports/SweepReport.h"

namespace lanefuzz {

/// A line for each case and release, which starts with the path. A bug also gets its command.
std::string fileText(StringRef Path, ArrayRef<JudgedCase> Cases);

/// How many files ended in each way.
struct FileTotals {
  size_t Failing = 0, Right = 0, OnlyCompiled = 0, NotJudged = 0;

  /// A file counts as right only if it was run wherever it compiled.
  void add(ArrayRef<JudgedCase> Cases, bool AnyBug, bool AnyOk);
  std::string text() const;
};

} // namespace lanefuzz
