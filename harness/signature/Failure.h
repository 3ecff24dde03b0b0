// One failure, as a log shows it.
#pragma once

#include "harness/model/Signature.h"

#include <cstdint>
#include <string>
#include <vector>

namespace lanefuzz {

enum class Form {
  CannotSelect,
  Legalizer,
  /// Any other LLVM ERROR.
  Fatal,
  Assertion,
  Unreachable,
  MachineVerifier,
  OutOfMemory,
  /// A signal or a corrupt heap. One bug shows as either, from run to run.
  Signal,
  StackOverflow,
  /// LeakSanitizer's report.
  Leak,
  /// The verifier stopped a compile that had begun.
  BrokenIR,
  ParseError,
  VerifierError,
  /// A CPU, feature, triple or flag that this LLVM does not know.
  Unrecognized,
  /// A clean diagnostic.
  Refusal,
  NeedsFeature,
  BadImmediate,
  /// The compiler's surroundings failed it: a full disk, say.
  Environment,
  MLIRConversion,
};

struct Frame {
  /// Without parameters. Empty if the log gives none that can be trusted.
  std::string Name;
  /// The library, program or source file.
  std::string Place;
  uint64_t Address = 0;
};

struct Failure {
  Form Shape = Form::Fatal;
  Verdict Result = Verdict::Crash;
  Signature Sig;
  /// The line of the log on which it starts, from 1.
  uint64_t Line = 0;
  std::string Message;
  /// The line that holds the message.
  std::string Context;
  /// What follows the message, up to a stack dump: the tree of "Cannot select", for one.
  std::string Body;
  std::string Pass;
  std::string Function;
  /// The "Program arguments" of a stack dump.
  std::string Command;
  /// Such as "SIGSEGV", where the log or the exit status says.
  std::string SignalName;
  /// Innermost first.
  std::vector<Frame> Frames;
  /// For an MLIR conversion: the operations being legalized, outermost first.
  std::vector<std::string> Chain;
};

/// Sets Result and Sig from the other fields.
void sign(Failure &F);

/// Message without addresses, lane counts, other numbers and names of values.
std::string stableMessage(StringRef Message, bool KeepTypes = true);

/// One name for a pass, whatever a release calls it: "isel", "register-coalescer".
std::string stablePassName(StringRef Name);

} // namespace lanefuzz
