#pragma once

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

/// One bug: a signature, and a key from the reduced case.
struct Finding {
  /// Names its folder. Never changes once it is stored.
  std::string ID;
  Verdict Result = Verdict::Crash;
  Signature Sig;
  /// The operations, element types and features that the reduced case kept, sorted. Empty if the
  /// case was not reduced.
  std::vector<std::string> Key;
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
