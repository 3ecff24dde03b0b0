// Decides whether a failing case passes when the library under test is patched.
#pragma once

#include "fuzz/explain/Probe.h"

namespace lanefuzz {

/// What a compile shows about a bug.
enum class Trial {
  Fails,
  /// The bug is wrong code, and this code could not be run.
  Unknown,
  /// The compiler no longer fails, and its code could not be run.
  Compiles,
  RunsRight,
};

inline bool passes(Trial T) { return T >= Trial::Compiles; }

/// What Seen shows about Bug, which another compile of the same program gave.
Trial trialOf(const Outcome &Seen, const Outcome &Bug);

/// Whether a verdict means that the compiler does not finish.
inline bool isEndless(Verdict V) { return V == Verdict::Hang || V == Verdict::OutOfMemory; }

class CureTester {
public:
  /// Server and Judge test one compiler, and outlive the tester. Bug is how C fails.
  CureTester(Probe &Server, Oracle &Judge, Case C, Outcome Bug, JudgeOptions Judging);

  /// A tester for a variant of the case.
  CureTester with(Case Variant) const;

  Probe &probe() const { return Server; }
  const Toolchain &toolchain() const { return Judge.toolchain(); }
  const Case &subject() const { return Subject; }
  const Outcome &bug() const { return Bug; }
  const JudgeOptions &judging() const { return Judging; }
  /// Null if the LLVM that we link cannot read the case.
  const llvm::Module *module() const { return Parsed.get(); }

  /// One compile, which is given Seconds unless Options has a limit.
  Expected<ProbeRun> compile(ProbeOptions Options);
  /// Runs the code, unless the same code has been run before.
  Expected<Trial> judge(const ProcessResult &Compile);
  Expected<Trial> tryCures(ArrayRef<Cure> Cures);
  /// The indices of those Cures that make the case pass, each on its own. It stops after Limit. One
  /// compile finds the cures that the case reaches, and no others are tried. Unset if the case does
  /// not fail here even without a cure.
  Expected<std::optional<std::vector<size_t>>> whichCure(ArrayRef<Cure> Cures,
                                                         size_t Limit = SIZE_MAX);

  /// Sets Seconds for a case whose compile usually takes this long.
  void allowFor(double Usual) { Seconds = 0.02 + 4 * Usual; }
  /// A compile that takes longer fails. For a hang, it starts as a guess from the case's size.
  double Seconds = 0;

private:
  Probe &Server;
  Oracle &Judge;
  Case Subject;
  Outcome Bug;
  JudgeOptions Judging;
  std::unique_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> Parsed;
  /// By object file. Most patches change nothing, or the same thing as another.
  llvm::StringMap<Trial> Judged;
};

} // namespace lanefuzz
