#include "reports/TestComments.h"

#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

std::string inertComment(const Twine &Text) {
  std::string Line = printable(Text.str());
  llvm::replace(Line, '\n', ' ');
  for (size_t At = 1; At < Line.size(); ++At)
    if (Line[At] == ':' && llvm::isUpper(Line[At - 1]) &&
        !StringRef(Line).substr(At).starts_with("::"))
      Line.insert(At++, " ");
  return "; " + Line + '\n';
}

std::string failureComment(const Outcome &Failure, StringRef Version) {
  static constexpr std::pair<Verdict, StringRef> Verbs[] = {
      {Verdict::Crash, "crashes"},
      {Verdict::Hang, "hangs"},
      {Verdict::OutOfMemory, "runs out of memory"},
      {Verdict::BadMachineCode, "fails the machine verifier"},
      {Verdict::WrongCode, "miscompiles this"}};
  const auto *Verb = llvm::find_if(Verbs, [&](auto &Row) { return Row.first == Failure.Result; });
  return inertComment("LLVM " + Version + " " + (Verb == std::end(Verbs) ? "fails" : Verb->second) +
                      ": " + Failure.Sig.Title);
}

} // namespace lanefuzz
