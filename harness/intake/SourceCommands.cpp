#include "harness/intake/SourceCommands.h"

#include "harness/intake/SourceAllowList.h"
#include "harness/intake/Triples.h"
#include "harness/support/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace lanefuzz {

/// Each costs a run of the front end.
static constexpr size_t MostCommands = 4;

using Words = std::vector<std::string>;

static bool isOptLevel(StringRef Flag) {
  return Flag.starts_with("-O") || Flag.contains("opt-level=");
}

static bool isCC1(const SourceCommand &Command) {
  return llvm::is_contained(Command.Flags, "-cc1");
}

static std::optional<Language> languageOf(const FrontEndCommand &Command) {
  for (auto [I, Word] : llvm::enumerate(Command.Args))
    if (Word == "-xc++" || (Word == "c++" && I > 0 && Command.Args[I - 1] == "-x") ||
        syntaxOfFile(Word) == Syntax::Cxx)
      return Language::Cxx;
  if (Command.Tool == FrontEndCommand::ClangXX)
    return Language::Cxx;
  auto IsC = [](StringRef Word) { return syntaxOfFile(Word) == Syntax::C; };
  return llvm::any_of(Command.Args, IsC) ? std::optional(Language::C) : std::nullopt;
}

static SourceCommand filter(const FrontEndCommand &Command, bool ForRust) {
  FilteredFlags Flags = ForRust ? filterRustcFlags(Command.Args) : filterClangFlags(Command.Args);
  SourceCommand Result{std::move(Flags.Kept)};
  std::string Line = "line " + std::to_string(Command.Line);
  Result.Notes.push_back("took " + (isCC1(Result) ? "the cc1 command" : quoteWords(Result.Flags)) +
                         " from " + Line);
  if (!Flags.Dropped.empty())
    Result.Notes.push_back(Line + ": dropped what is not on the allow-list or means the " +
                           "reporter's machine: " + oneLine(quoteWords(Flags.Dropped), 300));
  if (!ForRust)
    Result.Lang = languageOf(Command);
  return Result;
}

/// Prose such as "with -march=znver4, it is right at -O1 and wrong at -O2" gives the flags that
/// stand with the first machine flag, at each level that is named anywhere.
static std::vector<SourceCommand> commandsOfProse(ArrayRef<SourceCommand> Phrases) {
  if (Phrases.empty())
    return {};
  const SourceCommand *Base = llvm::find_if(Phrases, [](const SourceCommand &Each) {
    return llvm::any_of(Each.Flags,
                        [](StringRef F) { return F.starts_with("-m") || F.contains("target"); });
  });
  SourceCommand Common = Base == Phrases.end() ? Phrases.front() : *Base;
  llvm::erase_if(Common.Flags, isOptLevel);
  std::vector<SourceCommand> Result;
  for (const SourceCommand &Each : Phrases)
    for (const std::string &Level : llvm::make_filter_range(Each.Flags, isOptLevel))
      Result.emplace_back(Common).Flags.push_back(Level);
  return Result.empty() ? std::vector{Common} : Result;
}

/// The triple that a cc1 command names.
static std::string tripleOf(const SourceCommand &CC1) {
  auto Flag = llvm::find(CC1.Flags, "-triple");
  return Flag == CC1.Flags.end() ? "" : *std::next(Flag);
}

/// The reporter's clang compiled for the reporter's machine, which may be of another kind.
static void addTriple(SourceCommand &Command, StringRef Mentioned,
                      ArrayRef<std::string> UserFlags) {
  Words All = Command.Flags;
  llvm::append_range(All, UserFlags);
  if (isCC1(Command) || llvm::any_of(All, [](StringRef Flag) {
        return Flag.ltrim('-').split('=').first == "target";
      }))
    return;
  std::string Triple = tripleOfClangFlags(All);
  if (Triple.empty())
    Triple = Mentioned;
  if (Triple.empty())
    return;
  Command.Flags.push_back("--target=" + Triple);
  Command.Notes.push_back("no triple is given, so took " + Triple + " from the flags and the text");
}

std::vector<SourceCommand> sourceCommands(const Report &Read, bool ForRust,
                                          ArrayRef<std::string> UserFlags) {
  std::vector<SourceCommand> Named, Phrases;
  for (const FrontEndCommand &Each : Read.Commands.FrontEnds) {
    bool IsProse = Each.Tool == FrontEndCommand::Unnamed;
    if (!IsProse && ForRust != (Each.Tool == FrontEndCommand::Rustc))
      continue;
    if (SourceCommand Command = filter(Each, ForRust);
        !Command.Flags.empty() || (!IsProse && Command.Notes.size() > 1))
      (IsProse ? Phrases : Named).push_back(std::move(Command));
  }

  // A cc1 command is the exact one, but the user's flags are the driver's.
  std::string Mentioned = Read.Context.Mentioned;
  if (auto CC1 = llvm::find_if(llvm::reverse(Named), isCC1); CC1 != Named.rend()) {
    if (UserFlags.empty() || llvm::all_of(Named, isCC1))
      return {*CC1};
    Mentioned = tripleOf(*CC1);
    llvm::erase_if(Named, isCC1);
  }
  // rustc has its own names for targets, and the default one needs no flag for clang.
  if (ForRust)
    Mentioned = tripleSpelledIn(Read.Context.Title);
  else if (hasDefaultArchitecture(Mentioned))
    Mentioned.clear();
  bool FromProse = Named.empty();
  if (FromProse)
    Named = commandsOfProse(Phrases);
  if (Named.empty())
    Named.emplace_back();

  std::vector<SourceCommand> Result;
  bool UserHasLevel = llvm::any_of(UserFlags, isOptLevel);
  for (SourceCommand &Each : Named) {
    if (UserHasLevel) {
      llvm::erase_if(Each.Flags, isOptLevel);
    } else if (FromProse && llvm::none_of(Each.Flags, isOptLevel)) {
      Each.Flags.emplace_back(ForRust ? "-Copt-level=3" : "-O2");
      Each.Notes.push_back("no optimization level is given, so took " + Each.Flags.back());
    }
    addTriple(Each, Mentioned, UserFlags);
    if (llvm::none_of(Result, [&](const SourceCommand &Old) { return Old.Flags == Each.Flags; }))
      Result.push_back(std::move(Each));
  }
  Result.resize(std::min(Result.size(), MostCommands));
  auto Optimizing = llvm::find_if(Result, [](const SourceCommand &Each) {
    return llvm::any_of(Each.Flags, [](StringRef F) { return isOptLevel(F) && !F.ends_with("0"); });
  });
  std::rotate(Result.begin(), Optimizing, Result.end());
  return Result;
}

} // namespace lanefuzz
