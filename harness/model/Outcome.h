// What a compiler did with a case, and how much of that was checked.
#pragma once

#include "harness/model/Case.h"
#include "harness/model/Signature.h"

namespace lanefuzz {

/// Why compiled code was not run and compared.
enum class NotRun {
  /// It was run, or did not compile, or the caller asked only for a compile.
  NoReason,
  /// The module has no function that can be called.
  NoEntryPoint,
  /// The interpreter cannot read the IR, or does not model something in it.
  NotModelled,
  /// The program has several right results, as with fast-math flags or a poison result.
  NoSingleResult,
  /// The program has undefined behaviour on every input that was tried.
  Undefined,
  /// No executor on this machine can run the code.
  NoExecutor,
  /// The code was started, but not all that it does could be compared.
  Incomplete,
};

/// What a compiler lacks, when its verdict is Unsupported.
enum class Lack { Nothing, Processor, Option, Intrinsic, Syntax, Tool };

/// The oracle's answer for one case on one compiler.
struct Outcome {
  /// Ok means that no check failed. ran() says whether the code was among the things checked.
  Verdict Result = Verdict::Ok;
  Signature Sig;
  /// The compiler's raw output. For wrong code: input, expected and actual values by lane.
  std::string Log;
  /// The particulars, for a person: the -mattr to add, the feature that this CPU lacks, upstream's
  /// position on a known divergence. Only reports/ reads it.
  std::string Hint;
  /// The executor that ran the code whose results were compared: "native", or an emulator's name.
  /// Empty if there was none.
  std::string RanOn;
  NotRun WhyNotRun = NotRun::NoReason;
  Lack Lacks = Lack::Nothing;
  /// For wrong code: the input that shows it.
  std::shared_ptr<const Witness> Input;
  /// The object or the assembly, if the case compiled.
  std::string Code;
  /// It failed, but not again in a fresh process. Result is Inconclusive; Sig and Log are kept.
  bool Flaky = false;
  /// GlobalISel gave up on a function, which the usual selector then compiled, or failed on.
  bool FellBack = false;
  /// Processor time of the compile.
  double Seconds = 0;
  /// Real time that it took to run the code and compare.
  double RunSeconds = 0;

  bool ran() const { return !RanOn.empty(); }

  bool sameFailure(const Outcome &Other) const {
    return Result == Other.Result && Sig == Other.Sig;
  }

  /// Result, as evidence on a bug of the given verdict. Code that was only compiled says nothing
  /// about wrong code, so there it is Unsupported and not Ok.
  Verdict resultFor(Verdict Bug) const {
    return Bug == Verdict::WrongCode && Result == Verdict::Ok && !ran() ? Verdict::Unsupported
                                                                        : Result;
  }
};

inline constexpr const char *NativeExecutor = "native";

/// The case compiled, and its code was not compared with the IR.
inline Outcome onlyCompiled(NotRun Why, const Twine &Particulars) {
  return {.Hint = Particulars.str(), .WhyNotRun = Why};
}

/// A case, and the bug that it showed.
struct FailingCase {
  Case Subject;
  Outcome Failure;
};

} // namespace lanefuzz
