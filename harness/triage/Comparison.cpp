#include "harness/triage/Comparison.h"

#include "harness/signature/LogScanner.h"

namespace lanefuzz {

/// The compiler stopped on purpose, with words that are the same in every kind of build.
static bool hasOwnMessage(const Failure &F) {
  return F.Shape == Form::Legalizer || F.Shape == Form::Fatal || F.Shape == Form::MachineVerifier ||
         (F.Shape == Form::CannotSelect && !F.Sig.Broad);
}

static bool isAssertion(const Failure &F) {
  // The legalizer has the same words for a fatal error and for an llvm_unreachable.
  bool IsFatalError = StringRef(F.Context).contains_insensitive("error");
  return F.Shape == Form::Assertion || F.Shape == Form::Unreachable ||
         (F.Shape == Form::Legalizer && !IsFatalError);
}

static bool rulesOut(const Failure &Reported, const Failure &Seen) {
  if (isAssertion(Reported) || isAssertion(Seen))
    return isAssertion(Reported) && isAssertion(Seen);
  if (hasOwnMessage(Reported)) // A paste may have cut the message short.
    return !StringRef(Seen.Sig.id()).starts_with(Reported.Sig.id());
  return !Reported.Pass.empty() && !Seen.Pass.empty() &&
         stablePassName(Reported.Pass) != stablePassName(Seen.Pass);
}

Likeness compareWithReported(const Outcome &Seen, ArrayRef<Failure> Reported) {
  if (llvm::any_of(Reported, [&](const Failure &F) { return F.Sig == Seen.Sig; }))
    return Likeness::Same;
  std::vector<Failure> Logged = scanLog(Seen.Log);
  Failure Own = Logged.empty() ? Failure{.Shape = Form::Signal} : std::move(Logged.front());
  bool Differs = !Reported.empty() &&
                 llvm::all_of(Reported, [&](const Failure &F) { return rulesOut(F, Own); });
  return Differs ? Likeness::Different : Likeness::CannotTell;
}

} // namespace lanefuzz
