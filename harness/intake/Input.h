// A file from a user, as cases to judge.
#pragma once

#include "harness/frontend/FrontEnd.h"
#include "harness/signature/Failure.h"

namespace lanefuzz {

struct Input {
  /// One for each distinct RUN line, for each module of a report, or for each command that compiles
  /// its source. Never empty. A clean .ll or .bc file is here byte for byte, valid or not: that is
  /// for the tested compiler to say.
  std::vector<Case> Cases;
  /// If the input is source, the front end that made each case. Otherwise empty.
  std::vector<std::shared_ptr<FrontEnd>> FrontEnds;
  /// What was changed or dropped to get them, a line each.
  std::vector<std::string> Repairs;
  /// The failures that the text around the program shows, one for each signature.
  std::vector<Failure> Reported;
  /// The file is MLIR, and Cases hold it unlowered: see harness/mlir.
  bool IsMLIR = false;
};

/// The words after "--". They are llc's flags or, for source, the front end's.
using UserFlags = std::optional<std::vector<std::string>>;

/// Reads Path ("-" is standard input): IR, bitcode, MIR, MLIR, C, C++, Rust, a part of one of
/// clang's crash bundles, or a report with any of these in it. Of the flags in the file, only those
/// on an allow-list are kept. The user's flags replace the RUN lines of a file of IR, and otherwise
/// the flags of the same name. A missing or empty file, one with no program, or one that passes a
/// limit is a one-line error.
Expected<Input> loadInput(StringRef Path, const UserFlags &Flags, const FrontEndOptions &Tools);

inline Expected<Input> loadInput(StringRef Path, const UserFlags &Flags = std::nullopt,
                                 const StopFlag *Stop = nullptr) {
  return loadInput(Path, Flags, FrontEndOptions{.Stop = Stop});
}

/// The same for the contents of a file, without the trial parse. If Tools is null, no program is
/// run and no file is read, so source is an error.
Expected<Input> readInput(std::string Contents, StringRef Path,
                          const UserFlags &Flags = std::nullopt,
                          const FrontEndOptions *Tools = nullptr);

} // namespace lanefuzz
