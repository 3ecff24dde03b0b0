// Runs compiled code in a sandbox and compares it with the reference interpreter.
#pragma once

#include "harness/exec/Effort.h"
#include "harness/model/Outcome.h"
#include "harness/support/Stop.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

class Executors;

struct CheckOptions {
  /// Compiles IR with the compiler under test, such as a function's caller. The object is empty if
  /// the compiler fails.
  llvm::function_ref<Expected<std::string>(const Case &)> Compile;
  /// What main must return, in place of the interpreter's answer.
  std::optional<int> ExpectExit;
  Effort Inputs = Effort::Normal;
};

/// One case at a time, and one compiler: make one a thread. Cheap to make; its child starts at the
/// first run.
class CodeChecker {
public:
  explicit CodeChecker(const StopFlag *Stop = nullptr);
  explicit CodeChecker(std::unique_ptr<Executors> Machines);
  ~CodeChecker();

  /// M is C's IR, and Object is what the tested compiler made of it. The outcome is one of:
  ///  - Ok, with RanOn: on every input, the code did all that the IR says.
  ///  - Ok, with WhyNotRun: it was only compiled, or not all that it does was compared.
  ///  - WrongCode, with Sig and Log. It has Input unless only ExpectExit says that it is wrong.
  ///  - Inconclusive: a kernel or main has undefined behaviour. Hint says where.
  Expected<Outcome> check(const llvm::Module &M, const Case &C, StringRef Object,
                          const CheckOptions &Options);

  Executors &executors() { return *Machines; }

private:
  class ModuleCheck;

  const StopFlag *Stop = nullptr;
  std::unique_ptr<Executors> Machines;
  /// By their IR and flags. A reducer's candidates mostly share one caller.
  llvm::StringMap<std::string> CompiledCallers;
};

/// Whether check(), given an executor, could call some object wrong for M: it has an entry point
/// that is modelled, and well defined on some input. Lets a reducer reject a candidate without
/// compiling it.
bool isCheckable(const llvm::Module &M, const Case &C);

/// Whether this CPU runs the very object that went wrong under an emulator, and gets it right. The
/// target then has a feature that this CPU lacks, but the code does not use it. The fault is the
/// emulator's, or the code reads a flag that the manuals leave undefined.
bool runsRightOnThisCPU(const FailingCase &Emulated);

/// The exit status of M's main by the interpreter, from 0 to 255. None if there is no main, or it
/// has no one right status that the interpreter knows.
std::optional<int> expectedExit(const llvm::Module &M);

} // namespace lanefuzz
