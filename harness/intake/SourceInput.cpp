#include "harness/intake/SourceInput.h"

#include "harness/intake/Limits.h"
#include "harness/intake/Lines.h"
#include "harness/intake/SourceCommands.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace {
namespace path = llvm::sys::path;

using Modules = std::vector<PastedModule>;

/// A report may also quote LLVM's own code, so several listings are tried.
constexpr size_t MostListingsTried = 4;

StringRef howToGetIR(Syntax Kind) {
  switch (Kind) {
  case Syntax::Zig:
    return "Zig; add -femit-llvm-ir=out.ll -fno-emit-bin to the zig command, or, if that crashes "
           "too, --verbose-llvm-ir=out.ll";
  case Syntax::Julia:
    return "Julia; call code_llvm(io, f, types; raw=true, dump_module=true), with optimize=false "
           "if that crashes too";
  case Syntax::ISPC:
    return "ISPC; add --emit-llvm-text -o out.ll to the ispc command";
  default:
    return "Halide; call compile_to_llvm_assembly(), or run the generator with -e llvm_assembly";
  }
}

std::string beside(StringRef File, StringRef Name) {
  return joinPath(path::parent_path(File), path::filename(Name));
}

bool isSourceFile(StringRef Path) {
  return llvm::is_contained({Syntax::C, Syntax::Cxx, Syntax::Rust}, syntaxOfFile(Path));
}

/// The script of the crash bundle that Path is part of, or that its log names, read as a report.
std::optional<Report> findBundleScript(const Report &Read, StringRef Path, std::string &Script) {
  llvm::SmallString<256> Twin(Path);
  path::replace_extension(Twin, "sh");
  bool IsPart = isSourceFile(Path) || Path.ends_with(".sh");
  Script = IsPart ? Twin.str().str() : beside(Path, Read.BundleScript);
  if (!llvm::sys::fs::is_regular_file(Script))
    return std::nullopt;
  std::string Text = llvm::expectedToOptional(readFile(Script, LongestLine)).value_or("");
  if (!StringRef(Text).take_front(100).contains("# Crash reproducer for"))
    return std::nullopt;
  ReportReader Reader([](Failure &&) {});
  if (llvm::errorToBool(
          forEachLine(Text, Script, [&](StringRef Line, uint64_t N) { Reader.feed(Line, N); })))
    return std::nullopt;
  return Reader.finish();
}

/// The script ends with the name of its source. Trackers make people rename files, so one with the
/// script's own name will do as well.
Expected<std::string> findBundleSource(const Report &Script, StringRef ScriptPath) {
  const std::vector<FrontEndCommand> &Commands = Script.Commands.FrontEnds;
  std::string Named = beside(ScriptPath, Commands.empty() ? "" : Commands.back().Args.back());
  for (const std::string &Candidate :
       {Named, beside(ScriptPath, (path::stem(ScriptPath) + path::extension(Named)).str())})
    if (isSourceFile(Candidate) && llvm::sys::fs::is_regular_file(Candidate))
      return Candidate;
  return makeError("the crash bundle's C or C++ source, " + Named + ", is not beside its script");
}

/// What a source reads ends up in its IR, and from there in a test and a draft that get published.
Error checkReads(const FrontEnd &Made, bool IsFile, std::vector<std::string> &Notes) {
  if (Made.Reads.empty())
    return Error::success();
  std::string List = oneLine(llvm::join(Made.Reads, ", "), 300);
  if (!IsFile)
    return makeError("the pasted source reads " + List +
                     ", and a paste may read only system headers; if you trust it, save the source "
                     "as a file");
  Notes.push_back("warning: the source reads " + List +
                  "; check that a test or draft made from it shows nothing private");
  return Error::success();
}

Expected<Modules> compile(const Source &Program, ArrayRef<SourceCommand> Commands,
                          const FrontEndOptions &Tools) {
  Modules Result;
  std::string FirstError;
  for (const SourceCommand &Command : Commands) {
    PastedModule Next{.Repairs = Command.Notes};
    auto Compile = [&]() -> Error {
      Source Each = Program;
      Each.Flags = Command.Flags;
      LF_CHECK(FrontEnd::create(std::move(Each), Tools).moveInto(Next.MadeBy));
      LF_CHECK(checkReads(*Next.MadeBy, !Program.Path.empty(), Next.Repairs));
      LF_CHECK(Next.MadeBy->backendCase().moveInto(Next.Program));
      if (!StringRef(Next.Program.IR).contains("\ndefine "))
        return makeError(Next.MadeBy->Name + " makes no function of it");
      return Error::success();
    };
    if (Error Failure = Compile()) {
      std::string Why = llvm::toString(std::move(Failure));
      FirstError = FirstError.empty() ? Why : FirstError;
      continue;
    }
    Next.Repairs.push_back("compiled the source with " + Next.MadeBy->Name);
    llvm::append_range(Next.Repairs, Next.MadeBy->Notes);
    Result.push_back(std::move(Next));
  }
  if (Result.empty())
    return makeError(FirstError);
  if (!FirstError.empty())
    Result.front().Repairs.push_back("left out another of the commands: " + FirstError);
  return Result;
}

/// File is where the listing is saved, if it is.
Expected<Modules> compileListing(const Listing &Code, const std::string &File, const Report &Read,
                                 ArrayRef<std::string> UserFlags, const FrontEndOptions &Tools) {
  if (Code.Kind >= Syntax::Zig)
    return makeError("lanefuzz has no front end for " + howToGetIR(Code.Kind) +
                     ", and give it the IR");
  bool IsRust = Code.Kind == Syntax::Rust;
  std::vector<SourceCommand> Commands = sourceCommands(Read, IsRust, UserFlags);
  Language Shown = IsRust ? Language::Rust : Code.Kind == Syntax::C ? Language::C : Language::Cxx;
  Source Program{.Lang = Commands.front().Lang.value_or(Shown),
                 .Text = Code.Text,
                 .Path = File,
                 .UserFlags = UserFlags,
                 .Release = Read.ClangRelease};
  Expected<Modules> Result = compile(Program, Commands, Tools);
  // People tag C as C++ and the reverse.
  if (!Result && !IsRust && File.empty()) {
    Program.Lang = Program.Lang == Language::C ? Language::Cxx : Language::C;
    std::optional<Modules> Other = llvm::expectedToOptional(compile(Program, Commands, Tools));
    if (!Other)
      return Result;
    llvm::consumeError(Result.takeError());
    Result = std::move(*Other);
  }
  if (Result)
    for (PastedModule &Each : *Result) {
      Each.FirstLine = Code.FirstLine;
      Each.LastLine = Code.LastLine;
    }
  return Result;
}

} // namespace

Expected<Modules> compileSource(const Report &Read, StringRef Path, ArrayRef<std::string> UserFlags,
                                const FrontEndOptions &Tools) {
  std::string ScriptPath, File = isSourceFile(Path) ? Path.str() : "";
  if (std::optional<Report> Script = findBundleScript(Read, Path, ScriptPath)) {
    if (File.empty())
      LF_CHECK(findBundleSource(*Script, ScriptPath).moveInto(File));
    LF_TRY(Result, compileListing({syntaxOfFile(File), "", 1}, File, *Script, UserFlags, Tools));
    std::vector<std::string> &Notes = Result.front().Repairs;
    Notes.insert(Notes.begin(), "read clang's crash bundle " + ScriptPath + " and " + File);
    return std::move(Result);
  }

  // A whole program is likelier to be the reproducer than a fragment.
  static const Pattern Main(R"(\bmain\s*\()");
  std::vector<Listing> Listings = Read.Listings;
  llvm::erase_if(Listings, [](const Listing &L) { return L.Kind == Syntax::MIR; });
  std::rotate(Listings.begin(),
              llvm::find_if(Listings, [](const Listing &L) { return Main.occursIn(L.Text); }),
              Listings.end());
  std::string FirstError;
  for (const Listing &Code : ArrayRef(Listings).take_front(MostListingsTried)) {
    Expected<Modules> Result = compileListing(Code, File, Read, UserFlags, Tools);
    if (Result && File.empty()) {
      std::vector<std::string> &Notes = Result->front().Repairs;
      Notes.insert(Notes.begin(), "took the source from lines " + std::to_string(Code.FirstLine) +
                                      " to " + std::to_string(Code.LastLine));
    }
    if (Result)
      return Result;
    std::string Why = llvm::toString(Result.takeError());
    FirstError = FirstError.empty() ? Why : FirstError;
  }
  if (stopRequested(Tools.Stop))
    return makeError("interrupted");
  if (!FirstError.empty())
    return makeError(FirstError);
  return Modules();
}

} // namespace lanefuzz
