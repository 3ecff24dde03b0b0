#include "harness/intake/Report.h"

#include "harness/intake/Limits.h"
#include "harness/intake/Repair.h"
#include "harness/intake/Tokens.h"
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
  if (!MLIR.empty())
    return;
  if (!trimLeft(Line).starts_with("```")) {
    if (Fenced && Fenced->size() <= LargestFencedMLIR)
      (*Fenced += Line) += '\n';
  } else if (!Fenced) {
    Fenced.emplace();
  } else if (std::string Block = *std::exchange(Fenced, std::nullopt);
             Block.size() <= LargestFencedMLIR && looksLikeMLIR(Block)) {
    MLIR = std::move(Block);
  }
}

void ReportReader::feedClean(StringRef Line, uint64_t Number, unsigned Damaged) {
  Log.feed(Line, Number);
  Modules.feed(Line, Number, Damaged);
  Commands.feed(Line, Number);
  collectMLIR(Line);
}

void ReportReader::feed(StringRef Line, uint64_t Number) {
  unsigned Damaged = 0;
  Line = Gutters.strip(cleanCharacters(Line, Buffer, Damaged), Damaged);
  // A quoted mail that has lost its line breaks still has the marks that followed them.
  if (!(Damaged & MailQuoting) || Line.count(" > ") < 3)
    return feedClean(Line, Number, Damaged);
  for (StringRef Piece : llvm::split(Line, " > "))
    feedClean(Piece.ltrim("> "), Number, Damaged);
}

Report ReportReader::finish() {
  Log.finish();
  return {Modules.finish(), Commands.finish(), std::move(MLIR)};
}

static const FoundTarget *bestTarget(ArrayRef<FoundTarget> Targets, const Excerpt &Module) {
  // RUN lines stand in the comments above their module, and the first is the one to take.
  StringRef Above = StringRef(Module.IR).take_front(1 << 16).split("\ndefine").first;
  uint64_t Reach = Above.contains("RUN:") ? Above.count('\n') + 1 : 0;
  auto Rank = [&](const FoundTarget &T) {
    uint64_t Distance = T.Line < Module.FirstLine  ? Module.FirstLine - T.Line
                        : T.Line > Module.LastLine ? T.Line - Module.LastLine
                                                   : 0;
    bool Own = T.From == FoundTarget::RunLine && T.Line <= Module.LastLine && Distance <= Reach;
    return std::tuple(!Own, !Own && T.Tgt == Target(), std::max(T.From, FoundTarget::Llc),
                      Own ? T.Line : Distance);
  };
  const FoundTarget *Best =
      llvm::min_element(Targets, [&](const auto &A, const auto &B) { return Rank(A) < Rank(B); });
  return Best == Targets.end() ? nullptr : Best;
}

/// Without its RUN lines: they are not to be trusted, and the case has its own.
static std::string withoutRunLines(StringRef IR) {
  std::string Result;
  for (StringRef Line : llvm::split(IR.rtrim('\n'), '\n'))
    (Result += Line.take_front(has(Line, "RUN:") ? Line.find(';') : StringRef::npos)) += '\n';
  return StringRef(Result).ltrim('\n').str();
}

static PastedModule assemble(const Excerpt &Module, ArrayRef<FoundTarget> Targets, bool IsPart) {
  PastedModule Result{.FirstLine = Module.FirstLine, .LastLine = Module.LastLine};
  std::vector<std::string> &Repairs = Result.Repairs;
  if (IsPart)
    Repairs.push_back("took the IR from lines " + std::to_string(Module.FirstLine) + " to " +
                      std::to_string(Module.LastLine));
  llvm::append_range(Repairs, describeDamage(Module.Damaged));
  llvm::append_range(Repairs, Module.Repairs);
  Result.Program.IR = completeModule(withoutRunLines(Module.IR), Repairs);
  if (const FoundTarget *Best = bestTarget(Targets, Module)) {
    Result.Program.Tgt = Best->Tgt;
    if (Best->Tgt != Target())
      Repairs.push_back("took " + quoteWords(Best->Tgt.args()) + " from line " +
                        std::to_string(Best->Line));
    llvm::append_range(Repairs, Best->Repairs);
  }
  adoptModuleTarget(Result.Program.IR, Result.Program.Tgt);
  return Result;
}

Case Report::mlirCase() const {
  const FoundTarget *Best = bestTarget(Targets, {});
  return {MLIR, Best ? Best->Tgt : Target()};
}

std::vector<PastedModule> Report::takeModules() {
  std::vector<PastedModule> Result;
  for (const Excerpt &Module : std::exchange(Found.Modules, {})) {
    if (Error TooDeep = checkNesting(Module.IR)) {
      Found.Skipped.push_back(llvm::toString(std::move(TooDeep)) + " of the IR at line " +
                              std::to_string(Module.FirstLine));
      continue;
    }
    PastedModule Next = assemble(Module, Targets, Found.HasOtherText);
    // A reply quotes what it answers.
    if (llvm::none_of(Result, [&](const PastedModule &Earlier) {
          return Earlier.Program.Tgt == Next.Program.Tgt && Earlier.Program.IR == Next.Program.IR;
        }))
      Result.push_back(std::move(Next));
  }
  return Result;
}

} // namespace lanefuzz
