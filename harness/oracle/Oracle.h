// The one judge of cases, shared by fuzzing, reduction, release sweeps and `regress`.
#pragma once

#include "harness/exec/Effort.h"
#include "harness/model/Outcome.h"
#include "harness/runner/Compiler.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {

class CodeChecker;

struct JudgeOptions {
  /// Run the code and compare, where that can be done.
  bool Execute = true;
  /// What the case's main must return, where the interpreter cannot tell.
  std::optional<int> ExpectExit;
  /// Replaces the limit on a compile's processor time, if not zero.
  double Timeout = 0;
  /// The case's IR as a module, if the caller has it. Saves a parse.
  const llvm::Module *Parsed = nullptr;
  /// Assembly is not run.
  Emit Output = Emit::Object;
  /// Have judge() compile a failing case a second time, to see that it fails every time.
  bool Repeat = true;
  /// Have judge() name a crash's frames with llvm-symbolizer, which takes longer than all the rest.
  bool Symbolize = true;
  /// How many inputs the code is run on.
  Effort Inputs = Effort::Normal;
};

/// One case at a time: make one Oracle a thread. An error is a fault of ours, or a stop.
class Oracle {
public:
  Oracle(Toolchain TC, Limits Bounds, const StopFlag *Stop = nullptr);
  virtual ~Oracle();

  /// An oracle with the same settings, for another compiler or another thread.
  virtual std::unique_ptr<Oracle> with(Toolchain TC, const StopFlag *Stop) const;

  /// A quick answer from the warm worker, where there is one, for search loops. A bug is only a
  /// suspicion until judge() agrees. Misuse that the intrinsic table shows is already told apart.
  Expected<Outcome> screen(const Case &C, const JudgeOptions &Options = {});

  /// The answer that counts: from a fresh llc, with a failure repeated, named frames in the log,
  /// and the full check for misuse.
  Expected<Outcome> judge(const Case &C, const JudgeOptions &Options = {});

  /// Runs an object that was compiled elsewhere, and compares it with M, which is C's IR.
  Expected<Outcome> checkObject(const llvm::Module &M, const Case &C, StringRef Object,
                                const JudgeOptions &Options);

  /// For wrong code: names the first optional pass with which it goes wrong, where
  /// -opt-bisect-limit can tell, in Failure.Sig.Pass and in the log. Costs about ten runs of llc.
  Error blame(const Case &C, Outcome &Failure, const JudgeOptions &Options = {});

  /// As Executors::emulatorProblem().
  const std::string &emulatorProblem() const;

  const StopFlag *stopFlag() const { return Stop; }
  Compiler &compiler() { return Tested; }
  const Toolchain &toolchain() const { return Tested.toolchain(); }

protected:
  /// One compile and one run. Tests replace it with a script.
  virtual Expected<Outcome> judgeOnce(const Case &C, const JudgeOptions &Options,
                                      CompileOptions How);

private:
  Expected<Outcome> runCode(const Case &C, const llvm::Module &M, StringRef Object,
                            const JudgeOptions &Options, CompileOptions How);

  const StopFlag *Stop;
  Compiler Tested;
  std::unique_ptr<CodeChecker> Checker;
};

} // namespace lanefuzz
