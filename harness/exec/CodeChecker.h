// Runs compiled code in a sandbox and compares it with the reference interpreter.
#pragma once

#include "harness/model/Outcome.h"
#include "harness/support/Stop.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

class Executors;

/// One case at a time: make one a thread. Cheap to make; its child starts at the first run.
class CodeChecker {
public:
  explicit CodeChecker(const StopFlag *Stop = nullptr);
  explicit CodeChecker(std::unique_ptr<Executors> Machines);
  ~CodeChecker();

  /// M is C's IR, and Object is what the tested compiler made of it. The outcome is one of:
  ///  - Ok, with RanOn: the code did what the IR says.
  ///  - Ok, with WhyNotRun: it was only compiled.
  ///  - WrongCode, with Sig, Log, and Input if the entry point is a kernel.
  ///  - Inconclusive: the IR itself has undefined behaviour. Hint says where.
  /// ExpectExit is what main must return, in place of the interpreter's answer.
  Expected<Outcome> check(const llvm::Module &M, const Case &C, StringRef Object,
                          std::optional<int> ExpectExit = std::nullopt);

  Executors &executors() { return *Machines; }

private:
  std::unique_ptr<Executors> Machines;
};

/// Whether check(), given an executor, could call some object wrong for M: it has an entry point,
/// is modelled, and is well defined on C's input. Lets a reducer reject a candidate without
/// compiling it.
bool isCheckable(const llvm::Module &M, const Case &C,
                 std::optional<int> ExpectExit = std::nullopt);

/// The exit status of M's main by the interpreter, from 0 to 255. None if there is no main, or it
/// has no one right status that the interpreter knows.
std::optional<int> expectedExit(const llvm::Module &M);

} // namespace lanefuzz
