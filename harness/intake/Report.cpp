#include "harness/intake/Report.h"

#include "harness/intake/Limits.h"
#include "harness/intake/Repair.h"
#include "harness/intake/Tokens.h"
#include "harness/intake/Triples.h"
#include "harness/signature/Pattern.h"
#include "harness/signature/ShortText.h"
#include "harness/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

bool looksLikeMLIR(StringRef Text) {
  static const Pattern Start(R"(^(?:\s|//[^\n]*\n)*(?:"?(?:func\.func|builtin\.module|llvm\.func|)"
                             R"(memref\.global)\b|module\s*(?:\{|@|attributes)|#\w+ = \w))");
  return Start.occursIn(Text);
}

void ReportReader::collectMLIR(StringRef Line) {
  if (!Result.MLIR.empty())
    return;
  if (!trimLeft(Line).starts_with("```")) {
    if (Fenced && Fenced->size() <= LargestFencedMLIR)
      (*Fenced += Line) += '\n';
  } else if (!Fenced) {
    Fenced.emplace();
  } else if (std::string Block = *std::exchange(Fenced, std::nullopt);
             Block.size() <= LargestFencedMLIR && looksLikeMLIR(Block)) {
    Result.MLIR = std::move(Block);
  }
}

void ReportReader::collectFacts(StringRef Line, uint64_t Number) {
  // A report says early on what it is about. A long log is not searched for it.
  constexpr uint64_t LastLineSearched = 2000;
  static const Pattern Title(R"(^(?:#+ |Subject: |\[))"), Version(R"(clang version (\d+)\.)"),
      Script(R"(diagnostic msg: (?:.*[/\\])?([^/\\]+\.sh)\s*$)");
  if (Number > LastLineSearched)
    return;
  if (Number == 1 && !IsWholeFile && Title.occursIn(Line)) {
    Result.Context.Title = Line.take_front(300);
    Result.Context.Mentioned = tripleOfTitle(Result.Context.Title);
  }
  if (Result.Context.Mentioned.empty())
    Result.Context.Mentioned = tripleMentionedIn(Line);
  if (!Result.ClangRelease)
    llvm::to_integer(Version.group(Line), Result.ClangRelease, 10);
  if (Result.BundleScript.empty())
    Result.BundleScript = Script.group(Line);
}

void ReportReader::feedClean(StringRef Line, uint64_t Number, unsigned Damaged) {
  Log.feed(Line, Number);
  Commands.feed(Line, Number);
  collectFacts(Line, Number);
  if (IsWholeFile)
    return;
  Modules.feed(Line, Number, Damaged);
  collectMLIR(Line);
}

void ReportReader::feed(StringRef Line, uint64_t Number) {
  constexpr uint64_t LastLineOfHeader = 100;
  unsigned Damaged = 0;
  StringRef Clean = cleanCharacters(Line, Buffer, Damaged);
  Line = Gutters.strip(Clean, Damaged);
  Listings.feed(Clean, Line, Number);
  if (IsWholeFile && Number > LastLineOfHeader)
    return;
  // A quoted mail that has lost its line breaks still has the marks that followed them.
  if (!(Damaged & MailQuoting) || Line.count(" > ") < 3)
    return feedClean(Line, Number, Damaged);
  for (StringRef Piece : llvm::split(Line, " > "))
    feedClean(Piece.ltrim("> "), Number, Damaged);
}

Report ReportReader::finish() {
  Log.finish();
  Result.Found = Modules.finish();
  Result.Commands = Commands.finish();
  Result.Listings = Listings.finish();
  return std::move(Result);
}

static const FoundTarget *bestTarget(ArrayRef<FoundTarget> Targets, const Excerpt &Module) {
  // RUN lines stand in the comments above their module, and the first is the one to take.
  StringRef Above = StringRef(Module.IR).take_front(1 << 16).split("\ndefine").first;
  uint64_t Reach = Above.contains("RUN:") ? Above.count('\n') + 1 : 0;
  auto Rank = [&](const FoundTarget &T) {
    uint64_t Distance = T.Line < Module.FirstLine  ? Module.FirstLine - T.Line
                        : T.Line > Module.LastLine ? T.Line - Module.LastLine
                                                   : 0;
    bool Own = (T.From == FoundTarget::RunLine || T.From == FoundTarget::OptRunLine) &&
               T.Line <= Module.LastLine && Distance <= Reach;
    bool SaysNothing = T.Tgt == Target() && T.PassFlags.empty() && T.ForClang.empty();
    return std::tuple(!Own, !Own && SaysNothing, std::max(T.From, FoundTarget::Llc),
                      Own ? T.Line : Distance);
  };
  const FoundTarget *Best =
      llvm::min_element(Targets, [&](const auto &A, const auto &B) { return Rank(A) < Rank(B); });
  return Best == Targets.end() ? nullptr : Best;
}

/// Without its RUN lines: they are not to be trusted, and the case has its own.
static std::string withoutRunLines(StringRef IR, char Comment) {
  std::string Result;
  for (StringRef Line : llvm::split(IR.rtrim('\n'), '\n'))
    (Result += Line.take_front(has(Line, "RUN:") ? Line.find(Comment) : StringRef::npos)) += '\n';
  return StringRef(Result).ltrim('\n').str();
}

static PastedModule assemble(const Excerpt &Module, const Report &Read) {
  PastedModule Result{.FirstLine = Module.FirstLine, .LastLine = Module.LastLine};
  std::vector<std::string> &Repairs = Result.Repairs;
  if (Read.Found.HasOtherText)
    Repairs.push_back("took the IR from lines " + std::to_string(Module.FirstLine) + " to " +
                      std::to_string(Module.LastLine));
  llvm::append_range(Repairs, describeDamage(Module.Damaged));
  llvm::append_range(Repairs, Module.Repairs);
  Result.Program.IR = completeModule(withoutRunLines(Module.IR, ';'), Repairs);
  Result.Program.Tgt = Read.Context.targetOf(Result.Program.IR, /*IsMIR=*/false,
                                             bestTarget(Read.Commands.Targets, Module), Repairs);
  return Result;
}

Case Report::mlirCase(std::vector<std::string> &Repairs) const {
  return {MLIR, Context.targetOf("", /*IsMIR=*/false, bestTarget(Commands.Targets, {}), Repairs)};
}

/// A report on IR often shows a dump of its MIR as well. The MIR is the input only if there is no
/// other IR than its own, or a command starts in the middle of the pipeline.
static const Listing *mirToCompile(const Report &Read) {
  auto MIR = llvm::find_if(Read.Listings, [](const Listing &L) { return L.Kind == Syntax::MIR; });
  if (MIR == Read.Listings.end())
    return nullptr;
  auto IsEmbedded = [&](const Excerpt &IR) {
    return IR.FirstLine >= MIR->FirstLine && IR.FirstLine <= MIR->LastLine;
  };
  auto StartsLate = [](const FoundTarget &T) {
    return llvm::any_of(T.PassFlags, [](StringRef Flag) { return !Flag.starts_with("-stop-"); });
  };
  bool IsInput = llvm::all_of(Read.Found.Modules, IsEmbedded) ||
                 llvm::any_of(Read.Commands.Targets, StartsLate);
  return IsInput ? &*MIR : nullptr;
}

/// A case for each distinct RUN line or, if there is none, for the best command.
static std::vector<PastedModule> casesOfMIR(const Listing &MIR, const Report &Read) {
  std::vector<FoundTarget> Commands = Read.Commands.Targets;
  auto ChoosesPasses = [](const FoundTarget &T) { return !T.PassFlags.empty(); };
  if (llvm::any_of(Commands, ChoosesPasses))
    llvm::erase_if(Commands, std::not_fn(ChoosesPasses));
  std::vector<const FoundTarget *> Chosen;
  for (const FoundTarget &Each : Commands)
    if (Each.From == FoundTarget::RunLine && Chosen.size() < MostModules)
      Chosen.push_back(&Each);
  if (Chosen.empty())
    Chosen.push_back(bestTarget(Commands, {.FirstLine = MIR.FirstLine, .LastLine = MIR.LastLine}));

  std::string Text = withoutRunLines(MIR.Text, '#');
  std::vector<PastedModule> Result;
  for (const FoundTarget *Command : Chosen) {
    PastedModule Next{{Text}, {}, MIR.FirstLine, MIR.LastLine};
    Next.Program.Tgt = Read.Context.targetOf(Text, /*IsMIR=*/true, Command, Next.Repairs);
    if (llvm::none_of(Result,
                      [&](auto &Earlier) { return Earlier.Program.Tgt == Next.Program.Tgt; }))
      Result.push_back(std::move(Next));
  }
  return Result;
}

bool Report::hasModule() const { return !Found.Modules.empty() || mirToCompile(*this); }

std::vector<PastedModule> Report::takeModules() {
  if (const Listing *MIR = mirToCompile(*this))
    return casesOfMIR(*MIR, *this);
  std::vector<PastedModule> Result;
  for (const Excerpt &Module : std::exchange(Found.Modules, {})) {
    if (Error TooDeep = checkNesting(Module.IR)) {
      Found.Skipped.push_back(llvm::toString(std::move(TooDeep)) + " of the IR at line " +
                              std::to_string(Module.FirstLine));
      continue;
    }
    PastedModule Next = assemble(Module, *this);
    // A reply quotes what it answers.
    if (llvm::none_of(Result, [&](const PastedModule &Earlier) {
          return Earlier.Program.Tgt == Next.Program.Tgt && Earlier.Program.IR == Next.Program.IR;
        }))
      Result.push_back(std::move(Next));
  }
  return Result;
}

} // namespace lanefuzz
