// A file from a user, as cases to judge.
#pragma once

#include "harness/model/Case.h"
#include "harness/model/Signature.h"
#include "harness/support/Stop.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

struct Input {
  /// One for each distinct llc RUN line, or for each module of a report. Never empty. A clean .ll
  /// or .bc file is here byte for byte, valid or not: that is for the tested compiler to say.
  std::vector<Case> Cases;
  /// What was changed or dropped to get them, a line each.
  std::vector<std::string> Repairs;
  /// The failures that the text around the IR shows.
  std::vector<Signature> Reported;
  /// The file is MLIR, and Cases hold it unlowered: see harness/mlir.
  bool IsMLIR = false;
};

/// Reads Path ("-" is standard input): text IR, bitcode, MLIR, or a pasted report with IR in it.
/// The target comes from LlcFlags (the words after "--") if set, else from the file's RUN lines or
/// commands, of which only code-generation flags are kept, else from the module. A missing, empty
/// file, one with no IR, or one that passes a limit is a one-line error.
Expected<Input> loadInput(StringRef Path,
                          const std::optional<std::vector<std::string>> &LlcFlags = std::nullopt,
                          const StopFlag *Stop = nullptr);

/// The same for the contents of a file, without the trial parse. Of Path, only the extension and
/// the name are used.
Expected<Input> readInput(std::string Contents, StringRef Path,
                          const std::optional<std::vector<std::string>> &LlcFlags = std::nullopt);

} // namespace lanefuzz
