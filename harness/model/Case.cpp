#include "harness/model/Case.h"

#include "harness/model/RunLine.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace lanefuzz {

static constexpr StringRef RunPrefix = "; RUN: ";

static std::string command(StringRef Program, std::vector<std::string> Words) {
  Words.insert(Words.begin(), Program.str());
  return quoteWords(Words);
}

/// lit substitutes even inside quotes.
static std::string escapeForLit(StringRef Command) {
  return llvm::join(llvm::split(Command, '%'), "%%");
}

std::vector<std::string> optArgs(const Target &Tgt) {
  std::vector<std::string> Args = Tgt.OptFlags;
  if (usesOpt(Tgt))
    llvm::append_range(Args, Target{Tgt.Triple, Tgt.CPU, Tgt.Features, {}, Tgt.Flags}.args());
  return Args;
}

std::string llcRunCommand(const Target &Tgt) { return escapeForLit(command("llc", Tgt.args())); }
std::string optRunCommand(const Target &Tgt) { return escapeForLit(command("opt", optArgs(Tgt))); }

std::string shellCommand(const Target &Tgt, const std::string &File) {
  std::string Llc = command("llc", Tgt.args()), Input = File.empty() ? "" : " " + quoteWords(File);
  return usesOpt(Tgt) ? command("opt", optArgs(Tgt)) + Input + " | " + Llc : Llc + Input;
}

std::vector<std::string> splitWords(StringRef Line) {
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver(Allocator);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::string Case::file() const {
  StringRef Body = IR;
  while (Body.starts_with(RunPrefix))
    Body = Body.split('\n').second;
  if (isMIR(Tgt))
    return "# RUN: " + llcRunCommand(Tgt) + " < %s\n" + IR;
  if (usesOpt(Tgt))
    return (RunPrefix + optRunCommand(Tgt) + " < %s | " + llcRunCommand(Tgt) + "\n" + Body).str();
  return (RunPrefix + llcRunCommand(Tgt) + " < %s\n" + Body).str();
}

Expected<Case> Case::fromFile(StringRef Text) {
  auto [Line, Body] = Text.split('\n');
  if (!Line.consume_front(RunPrefix) || !Line.consume_front("llc ") || !Line.consume_back("< %s"))
    return makeError("the first line is not '; RUN: llc ... < %s'");
  std::vector<std::string> Args;
  for (StringRef Word : splitWords(Line))
    Args.push_back(llvm::join(llvm::split(Word, "%%"), "%"));
  LF_TRY(Tgt, Target::fromArgs(Args));
  return Case{Body.str(), std::move(Tgt)};
}

} // namespace lanefuzz
