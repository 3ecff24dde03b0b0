#include "harness/intake/Input.h"

#include "harness/intake/Limits.h"
#include "harness/intake/Lines.h"
#include "harness/intake/Repair.h"
#include "harness/intake/Report.h"
#include "harness/intake/Tokens.h"
#include "harness/ir/TrialParse.h"
#include "harness/support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"

namespace lanefuzz {

static constexpr size_t MostReported = 100;

/// Odd characters in a comment do no harm, and in a string constant they are data.
static bool isAsMeant(StringRef Line, StringRef Comment) {
  for (StringRef Token; !(Token = takeToken(Line, Comment)).empty();)
    if (!Token.contains('"') && (Token[0] & 0x80 || Token[0] == '&' || Token[0] == '\x1b' ||
                                 (Token == "^" && Line.starts_with("[["))))
      return false;
  return true;
}

/// Text with plain characters and line ends. A file that needs nothing comes back as it is.
static std::string cleanFile(StringRef Text, StringRef Comment, std::vector<std::string> &Repairs) {
  std::string Result, Buffer;
  Result.reserve(Text.size());
  unsigned Damaged = 0;
  while (!Text.empty()) {
    StringRef Line = Text.take_until([](char C) { return C == '\n' || C == '\r'; });
    Text = Text.drop_front(Line.size());
    Result += isAsMeant(Line, Comment) ? Line : cleanCharacters(Line, Buffer, Damaged);
    if (Text.ltrim('\r').starts_with("\n"))
      Text = Text.ltrim('\r');
    if (!Text.empty())
      Result += '\n';
    Text = Text.substr(1);
  }
  llvm::append_range(Repairs, describeDamage(Damaged));
  return Result;
}

/// Whether the text is a file of IR, to be compiled as it is, and not a report with IR in it. A
/// .ll file with a mistake in it is still such a file.
static bool isWholeFile(const Extraction &Found, StringRef Path, bool ShowsFailure) {
  if (Found.IsFramed || (Found.HasOtherText && ShowsFailure))
    return false;
  if (Path.ends_with_insensitive(".ll"))
    return Found.StartsWithIR || Found.HasStrayIR;
  return Found.StartsWithIR && !Found.HasOtherText;
}

/// A case for each distinct RUN line of llc.
static Expected<Input> casesOfFile(std::string Text, ArrayRef<FoundTarget> Targets, Input Result,
                                   StringRef Name) {
  std::vector<Target> Distinct;
  for (const FoundTarget &Each : Targets)
    if (Each.From == FoundTarget::RunLine && !llvm::is_contained(Distinct, Each.Tgt)) {
      Distinct.push_back(Each.Tgt);
      llvm::append_range(Result.Repairs, Each.Repairs);
    }
  if (Distinct.empty()) {
    Distinct.emplace_back();
    adoptModuleTarget(Text, Distinct.back());
  }
  if (Distinct.size() * Text.size() > LargestCopies)
    return makeError(Name + ": a copy for each of its " + Twine(Distinct.size()) +
                     " RUN lines passes the limit of " + Twine(LargestCopies >> 20) +
                     " MB; give the flags of one after --");
  for (Target &Each : llvm::drop_end(Distinct))
    Result.Cases.push_back({Text, std::move(Each)});
  Result.Cases.push_back({std::move(Text), std::move(Distinct.back())});
  return Result;
}

static Expected<Input> casesOfReport(Report &Read, std::vector<Signature> Reported,
                                     StringRef Name) {
  Input Result{.Reported = std::move(Reported)};
  for (PastedModule &Module : Read.takeModules()) {
    Result.Cases.push_back(std::move(Module.Program));
    llvm::append_range(Result.Repairs, Module.Repairs);
  }
  llvm::append_range(Result.Repairs, Read.Found.Skipped);
  if (!Result.Cases.empty())
    return Result;
  if (!Read.Found.Skipped.empty())
    return makeError(Name + ": " + Read.Found.Skipped.front());
  if (!Result.Reported.empty())
    return makeError(Name +
                     " shows a failure but holds no LLVM IR; 'lanefuzz triage' explains a log");
  return makeError(Name + " holds no LLVM IR: it defines no function");
}

static Error checkNestingOf(StringRef Name, StringRef Text, StringRef Comment) {
  if (Error TooDeep = checkNesting(Text, Comment))
    return makeError(Name + ": " + llvm::toString(std::move(TooDeep)));
  return Error::success();
}

static Expected<Input> readText(StringRef Text, StringRef Path, bool WantsFlags) {
  StringRef Name = inputName(Path);
  std::vector<Signature> Reported;
  ReportReader Reader([&](Failure &&F) {
    if (Reported.size() < MostReported && !llvm::is_contained(Reported, F.Sig))
      Reported.push_back(std::move(F.Sig));
  });
  LF_CHECK(forEachLine(Text, Name, [&](StringRef Line, uint64_t N) { Reader.feed(Line, N); }));
  Report Read = Reader.finish();
  if (!WantsFlags)
    Read.Targets.clear();

  Input Result{.IsMLIR =
                   Path.ends_with_insensitive(".mlir") || looksLikeMLIR(Text.ltrim("\ufeff"))};
  if (Read.Found.Modules.empty() && !Read.MLIR.empty()) {
    LF_CHECK(checkNestingOf(Name, Read.MLIR, "//"));
    return Input{{Read.mlirCase()}, {"took the MLIR from its fences"}, std::move(Reported), true};
  }
  if (!Result.IsMLIR && !isWholeFile(Read.Found, Path, !Reported.empty()))
    return casesOfReport(Read, std::move(Reported), Name);
  StringRef Comment = Result.IsMLIR ? "//" : ";";
  std::string Clean = cleanFile(Text, Comment, Result.Repairs);
  LF_CHECK(checkNestingOf(Name, Clean, Comment));
  // What comes through a pipe or as a .txt may well be a part of a module.
  if (!Result.IsMLIR && !Path.ends_with_insensitive(".ll"))
    Clean = completeModule(Clean, Result.Repairs);
  return casesOfFile(std::move(Clean), Read.Targets, std::move(Result), Name);
}

Expected<Input> readInput(std::string Contents, StringRef Path,
                          const std::optional<std::vector<std::string>> &LlcFlags) {
  bool IsBitcode = llvm::identify_magic(Contents) == llvm::file_magic::bitcode;
  LF_TRY(Result,
         IsBitcode ? Input{.Cases = {{std::move(Contents)}}} : readText(Contents, Path, !LlcFlags));
  if (!LlcFlags)
    return std::move(Result);
  LF_TRY(Tgt, Target::fromArgs(*LlcFlags));
  for (Case &Each : Result.Cases)
    Each.Tgt = Tgt;
  auto SameIR = [](const Case &A, const Case &B) { return A.IR == B.IR; };
  Result.Cases.erase(llvm::unique(Result.Cases, SameIR), Result.Cases.end());
  return std::move(Result);
}

Expected<Input> loadInput(StringRef Path, const std::optional<std::vector<std::string>> &LlcFlags,
                          const StopFlag *Stop) {
  LF_TRY(Contents, readFile(Path, LargestInput, Stop));
  LF_TRY(Result, readInput(std::move(Contents), Path, LlcFlags));
  StringRef Tried;
  for (const Case &Each : Result.Cases)
    if (!Result.IsMLIR && std::exchange(Tried, Each.IR) != Each.IR)
      LF_CHECK(trialParse(Each.IR, inputName(Path), Stop));
  return std::move(Result);
}

} // namespace lanefuzz
