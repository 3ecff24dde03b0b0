#include "harness/intake/Input.h"

#include "harness/exec/Driver.h"
#include "harness/intake/Limits.h"
#include "harness/intake/Lines.h"
#include "harness/intake/Repair.h"
#include "harness/intake/Report.h"
#include "harness/intake/SourceInput.h"
#include "harness/intake/Tokens.h"
#include "harness/intake/Triples.h"
#include "harness/ir/TrialParse.h"
#include "harness/model/RunLine.h"
#include "harness/signature/Pattern.h"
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

/// The distinct RUN lines of llc or, if there are none, of opt.
static std::vector<Target> targetsOfRunLines(ArrayRef<FoundTarget> Found,
                                             std::vector<std::string> &Repairs) {
  std::vector<Target> Distinct;
  for (FoundTarget::Source From : {FoundTarget::RunLine, FoundTarget::OptRunLine}) {
    for (const FoundTarget &Each : Found)
      if (Each.From == From && !llvm::is_contained(Distinct, Each.Tgt))
        Distinct.push_back(Each.use(/*ForMIR=*/false, Repairs));
    if (!Distinct.empty())
      break;
  }
  return Distinct;
}

/// The user's flags take the place of all RUN lines. Only another architecture is kept from them,
/// since the IR means nothing without it.
static Target replaceRunLines(Target Given, ArrayRef<Target> RunLines,
                              std::vector<std::string> &Repairs) {
  if (RunLines.empty())
    return Given;
  const std::string &Triple = RunLines.front().Triple;
  if (Given.Triple.empty() && !Triple.empty() && !hasDefaultArchitecture(Triple))
    Given.Triple = Triple;
  Target Merged = RunLines.front();
  overrideFlags(Merged, Given);
  if (Merged != Given)
    Repairs.push_back("the flags after -- replace the RUN line's " +
                      shellCommand(RunLines.front()));
  return Given;
}

static Expected<Input> casesOfFile(std::string Text, const Report &Read, Input Result,
                                   StringRef Name) {
  std::vector<std::string> Dropped;
  std::vector<Target> Targets = targetsOfRunLines(Read.Commands.Targets, Dropped);
  if (Read.Context.Override)
    Targets = {replaceRunLines(*Read.Context.Override, Targets, Result.Repairs)};
  else if (Targets.empty())
    adoptModuleTarget(Text, Targets.emplace_back());
  else
    llvm::append_range(Result.Repairs, Dropped);
  if (Targets.size() * Text.size() > LargestCopies)
    return makeError(Name + ": a copy for each of its " + Twine(Targets.size()) +
                     " RUN lines passes the limit of " + Twine(LargestCopies >> 20) +
                     " MB; give the flags of one after --");
  for (Target &Each : Targets)
    inferTriple(Text, /*Mentioned=*/"", Each, Result.Repairs);
  for (Target &Each : llvm::drop_end(Targets))
    Result.Cases.push_back({Text, std::move(Each)});
  Result.Cases.push_back({std::move(Text), std::move(Targets.back())});
  return Result;
}

static Expected<Input> casesOfModules(std::vector<PastedModule> Modules, const Report &Read,
                                      Input Result, StringRef Name) {
  for (PastedModule &Module : Modules) {
    Result.Cases.push_back(std::move(Module.Program));
    if (Module.MadeBy)
      Result.FrontEnds.push_back(std::move(Module.MadeBy));
    for (std::string &Repair : Module.Repairs)
      if (!llvm::is_contained(Result.Repairs, Repair))
        Result.Repairs.push_back(std::move(Repair));
  }
  llvm::append_range(Result.Repairs, Read.Found.Skipped);
  if (!Result.Cases.empty())
    return Result;
  if (!Read.Found.Skipped.empty())
    return makeError(Name + ": " + Read.Found.Skipped.front());
  if (!Read.BundleScript.empty())
    return makeError(Name +
                     " holds no LLVM IR and no source; put the crash bundle that it names, " +
                     Read.BundleScript + " and its source, beside it");
  if (!Result.Reported.empty())
    return makeError(Name +
                     " shows a failure but holds no LLVM IR; 'lanefuzz triage' explains a log");
  return makeError(Name + " holds no LLVM IR: it defines no function");
}

static Error withName(StringRef Name, Error Failure) {
  return Failure ? makeError(Name + ": " + llvm::toString(std::move(Failure))) : Error::success();
}

static Expected<Input> readText(StringRef Text, StringRef Path, const UserFlags &Flags,
                                const FrontEndOptions *Tools) {
  StringRef Name = inputName(Path);
  Input Result{.IsMLIR =
                   Path.ends_with_insensitive(".mlir") || looksLikeMLIR(Text.ltrim("\ufeff"))};
  auto Collect = [&](Failure &&F) {
    if (Result.Reported.size() < MostReported &&
        llvm::none_of(Result.Reported, [&](const Failure &Old) { return Old.Sig == F.Sig; }))
      Result.Reported.push_back(std::move(F));
  };
  ReportReader Reader(Collect, syntaxOfFile(Path));
  LF_CHECK(forEachLine(Text, Name, [&](StringRef Line, uint64_t N) { Reader.feed(Line, N); }));
  Report Read = Reader.finish();
  bool IsWhole = Result.IsMLIR || isWholeFile(Read.Found, Path, !Result.Reported.empty());

  // IR is nearer to the backend than the source that it came from, so it is preferred.
  if (!IsWhole && !Read.hasModule() && Read.MLIR.empty() && Tools) {
    std::vector<PastedModule> Modules;
    LF_CHECK(
        withName(Name, compileSource(Read, Path, Flags.value_or(std::vector<std::string>()), *Tools)
                           .moveInto(Modules)));
    if (Modules.empty() && Result.Reported.empty() && Text.rtrim('\0').contains('\0'))
      return makeError(Name + " holds no LLVM IR: it is a binary file, and not bitcode");
    return casesOfModules(std::move(Modules), Read, std::move(Result), Name);
  }
  Read.Context.Tools = Tools;
  if (Flags)
    LF_CHECK(Target::fromArgs(*Flags).moveInto(Read.Context.Override));

  if (Read.Found.Modules.empty() && !Read.MLIR.empty()) {
    LF_CHECK(withName(Name, checkNesting(Read.MLIR, "//")));
    Result.IsMLIR = true;
    Result.Repairs = {"took the MLIR from its fences"};
    Result.Cases = {Read.mlirCase(Result.Repairs)};
    return Result;
  }
  if (!IsWhole)
    return casesOfModules(Read.takeModules(), Read, std::move(Result), Name);
  Result.Reported.clear(); // In a whole file, what looks like a failure is a comment.
  StringRef Comment = Result.IsMLIR ? "//" : ";";
  std::string Clean = cleanFile(Text, Comment, Result.Repairs);
  LF_CHECK(withName(Name, checkNesting(Clean, Comment)));
  // What comes through a pipe or as a .txt may well be a part of a module.
  if (!Result.IsMLIR && !Path.ends_with_insensitive(".ll"))
    Clean = completeModule(Clean, Result.Repairs);
  return casesOfFile(std::move(Clean), Read, std::move(Result), Name);
}

Expected<Input> readInput(std::string Contents, StringRef Path, const UserFlags &Flags,
                          const FrontEndOptions *Tools) {
  if (llvm::identify_magic(Contents) != llvm::file_magic::bitcode)
    return readText(Contents, Path, Flags, Tools);
  LF_TRY(Tgt, Target::fromArgs(Flags.value_or(std::vector<std::string>())));
  return Input{.Cases = {{std::move(Contents), std::move(Tgt)}}};
}

/// LLVM's assembler reads the file that .include or .incbin names, and may print it. A macro can
/// spell those words, and so can an escape in the IR.
static bool assemblyMayReadFiles(StringRef IR) {
  static const Pattern Directive(
      R"re(\basm [a-z ]*"[^"]*(?i:\.(?:inc|macro|irp)|\\(?:2E|[4-7][^C]|[467]C)))re");
  return Directive.occursIn(IR);
}

Expected<Input> loadInput(StringRef Path, const UserFlags &Flags, const FrontEndOptions &Tools) {
  LF_TRY(Contents, readFile(Path, LargestInput, Tools.Stop));
  LF_TRY(Result, readInput(std::move(Contents), Path, Flags, &Tools));
  StringRef Tried;
  for (const Case &Each : Result.Cases)
    if (!Result.IsMLIR && std::exchange(Tried, Each.IR) != Each.IR)
      LF_CHECK(trialParse(Each.IR, inputName(Path), Tools.Stop));
  // A test's driver has macros, but is never compiled: commands take only the input from it.
  if (llvm::any_of(Result.Cases,
                   [](const Case &Each) { return assemblyMayReadFiles(withoutDriver(Each).IR); }))
    Result.Repairs.emplace_back("warning: its inline assembly may read a file; check that a test "
                                "or draft made from it shows nothing private");
  return std::move(Result);
}

} // namespace lanefuzz
