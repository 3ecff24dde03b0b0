// A bug as a test that can go into llvm/test/CodeGen as it is.
#pragma once

#include "harness/oracle/Oracle.h"
#include "reports/ExportReport.h"

namespace lanefuzz {

/// One of the programs that show the bug.
struct ExportSource {
  /// What messages call it, such as "finding 3f9c2a71b0".
  std::string Name;
  /// It may end in a driver.
  Case Subject;
  /// The failure that it is known for, if any. Another failure does not count.
  std::optional<Signature> Sig;
};

struct ExportOptions {
  /// Compilers that may have the bug. The first on which a source fails is used.
  std::vector<Toolchain> Candidates;
  std::optional<Toolchain> Fixed;
  /// Where the test will be written. It may lie in a source tree that has the update script.
  std::string Path;
};

struct ExportedTest {
  std::string Text;
  ExportSummary Summary;
};

/// With a fixed compiler, the test has been seen to fail on the bad one and to pass on the fixed
/// one, whose code agrees with the interpreter wherever it can be run. Without one, it has been
/// seen to pass on the bad compiler. A source that cannot join the others is left out with a note,
/// and it is an error if none is left. Compilers are judged with the settings of Like.
Expected<ExportedTest> exportTest(ArrayRef<ExportSource> Sources, const Oracle &Like,
                                  const ExportOptions &Options);

} // namespace lanefuzz
