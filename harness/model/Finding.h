#pragma once

#include "harness/model/Explanation.h"
#include "harness/model/KeyEntry.h"
#include "harness/model/Signature.h"
#include "harness/model/Target.h"

#include <vector>

namespace lanefuzz {

/// What one release did with a finding's test.
struct ReleaseResult {
  /// Such as "19.1.7".
  std::string Version;
  /// As Outcome::resultFor gives it: Ok only if the check that shows the bug was made, and passed.
  Verdict Result = Verdict::Ok;
  /// It failed, and with the finding's own signature.
  bool Same = false;
  std::string Title;
  /// What tells this build from another with the same version, where both were tried.
  std::string Name;
  /// As in Outcome.
  std::string RanOn;

  const std::string &name() const { return Name.empty() ? Version : Name; }
};

/// A few lines of C on which clang was seen to fail in the same way.
struct CSource {
  std::string Text, Command, Compiler;
};

/// One failure with a test of its own. Several findings may be one bug: see harness/bugs.
struct Finding {
  /// Names its folder. Never changes once it is stored.
  std::string ID;
  Verdict Result = Verdict::Crash;
  Signature Sig;
  /// The operations, element types and features that the reduced case kept, sorted. Empty if the
  /// case was not reduced.
  std::vector<KeyEntry> Key;
  /// The full version of the LLVM that it was found on.
  std::string LLVM;
  /// What test.ll is compiled for.
  Target Tgt;
  std::string Hint;
  bool Reduced = false;
  /// Oldest first. May be empty.
  std::vector<ReleaseResult> Releases;
  /// For wrong code: the executor on which it was seen, as in Outcome.
  std::string RanOn;
  /// Where the campaign got the program, such as "generated" or "mutant of seed a.ll".
  std::string Origin;
  /// Whether front ends emit IR like the test's. Unset if nobody has looked.
  std::optional<bool> OrdinaryIR;
  std::optional<Explanation> Explained;
  /// Empty if there is none.
  CSource InC;
  /// Where the LLVM that it was found on came from, such as "Debian".
  std::string Vendor;
  /// For a hang: the limit on the compile, in seconds.
  double TimeLimit = 0;
};

/// The files that go with a finding.
struct FindingFiles {
  /// The case as it was first met, with its RUN line.
  std::string Original;
  std::string Test;
  std::string Log;
  /// The issue draft.
  std::string Report;
};

} // namespace lanefuzz
