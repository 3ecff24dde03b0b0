#include "harness/intake/Commands.h"

#include "harness/intake/AllowList.h"
#include "harness/intake/ModuleTarget.h"
#include "harness/intake/ShellWords.h"
#include "harness/intake/SourceAllowList.h"
#include "harness/model/RunLine.h"
#include "harness/signature/Pattern.h"
#include "harness/signature/ShortText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

static constexpr size_t LongestCommand = 64 << 10;
/// For each source.
static constexpr size_t MostTargets = 100;

using Words = std::vector<std::string>;

static void note(FoundTarget &On, const Twine &What) {
  On.Repairs.push_back(("line " + Twine(On.Line) + ": " + What).str());
}

static std::string shortList(ArrayRef<std::string> Flags) {
  return llvm::join(Flags, " ").substr(0, 300);
}

Target FoundTarget::use(bool ForMIR, std::vector<std::string> &Notes) const {
  Target Result = Tgt;
  llvm::append_range(Notes, Repairs);
  if (ForMIR)
    llvm::append_range(Result.Flags, PassFlags);
  else if (!PassFlags.empty())
    Notes.push_back("line " + std::to_string(Line) +
                    ": dropped what is only used for MIR: " + shortList(PassFlags));
  return Result;
}

/// The llc flags that say what the flags of clang, clang -cc1 or rustc say. Adds to Left those of
/// the driver's machine flags for which there is no rule.
static Words translateFrontEnd(ArrayRef<std::string> Args, Words &Left) {
  struct Rule {
    Pattern Flag;
    StringRef Llc;
  };
  static const Rule Rules[] = {
      {Pattern(R"(^(?:--?target[= ]|-triple )(\S+))"), "-mtriple="},
      {Pattern(R"(^(?:-target-cpu |-mcpu=|-C ?target[-_]cpu=)([^\s+]+)(?: |$))"), "-mcpu="},
      {Pattern(R"(^-march=((?:x86-64-v\d|[^ar ]|a[^r]|arr|r[^v])[^ +]*) )"), "-mcpu="},
      {Pattern(R"(^(?:-target-feature |-C ?target[-_]feature=)([+-]\S+))"), "-mattr="},
      {Pattern(R"(^-m((?:avx|sse|ssse|amx-|evex|fma|f16c|gfni|bmi|vaes|vpclmul|xop)\S*))"),
       "-mattr=+"},
      {Pattern(R"(^-mno-((?:avx|sse|ssse|amx-|evex|fma|f16c|gfni|bmi)\S*))"), "-mattr=-"},
      {Pattern(R"(^-target-abi (\S+))"), "-target-abi="},
      {Pattern(R"(^-mllvm -(\S+))"), "-"},
      {Pattern(R"(^(?:-O|-C ?opt-level=)([0-3]) )"), "-O"},
  };
  Words Flags;
  for (size_t I = 0; I < Args.size(); ++I) {
    if (Args[I][0] != '-')
      continue;
    std::string Pair = Args[I] + " " + (I + 1 < Args.size() ? Args[I + 1] : "");
    size_t Before = Flags.size();
    for (const Rule &Row : Rules)
      if (StringRef Value = Row.Flag.group(Pair); !Value.empty())
        Flags.push_back((Row.Llc + Value).str());
    if (Flags.size() == Before && (I == 0 || Args[I - 1] != "-mllvm") &&
        (Args[I].starts_with("-m") || Args[I].starts_with("-f")))
      Left.push_back(Args[I]);
  }
  return Flags;
}

/// Takes opt's pipeline out of its arguments, and what only says how to print the result.
static std::string takePipeline(Words &Args) {
  static const Pattern Passes(R"(^--?p(?:asses)?[= ](\S+))"), Level(R"(^-(O[0-3sz]) )");
  std::string Pipeline;
  Words Rest;
  for (size_t I = 0; I < Args.size(); ++I) {
    std::string Pair = Args[I] + " " + (I + 1 < Args.size() ? Args[I + 1] : "");
    if (StringRef Named = Passes.group(Pair); !Named.empty() && isAllowedPipeline(Named)) {
      Pipeline = Named;
      I += !StringRef(Args[I]).contains('=');
    } else if (StringRef Name = Level.group(Pair); !Name.empty()) {
      Pipeline = ("default<" + Name + ">").str();
    } else if (Args[I] != "-S" && StringRef(Args[I]).ltrim('-') != "disable-output") {
      Rest.push_back(Args[I]);
    }
  }
  Args = std::move(Rest);
  return Pipeline == "verify" ? "" : Pipeline;
}

static bool isBadOptLevel(StringRef Word) {
  return Word.size() > 2 && Word.starts_with("-O") && llvm::isAlpha(Word[2]);
}

FoundTarget CommandFinder::targetOf(FoundTarget::Source From, ArrayRef<std::string> Args) const {
  static const Pattern ChoosesPasses(
      R"(^-(?:run-pass|passes|(?:start|stop)-(?:before|after))=(.+))");
  Words Flags, Dropped;
  for (const std::string &Word : Args)
    (isBadOptLevel(Word) ? Dropped : Flags).push_back(Word);
  if (!Flags.empty() && Flags.back() == "-o")
    Flags.pop_back();
  FoundTarget Result{From, StartLine};
  if (Expected<Target> Parsed = Target::fromArgs(Flags))
    Result.Tgt = std::move(*Parsed);
  else
    note(Result, "ignored the flags: " + llvm::toString(Parsed.takeError()));
  llvm::erase(Result.Tgt.Flags, MIRFlag);
  for (std::string &Flag : keepCodeGenFlags(Result.Tgt))
    (isAllowedPipeline(ChoosesPasses.group(Flag)) ? Result.PassFlags : Dropped)
        .push_back(std::move(Flag));
  if (From != FoundTarget::RunLine && Result.Tgt.CPU == "native") {
    Result.Tgt.CPU.clear();
    note(Result, "dropped -mcpu=native, which means the reporter's machine; name its CPU after --");
  }
  if (!Dropped.empty())
    note(Result, "dropped what is not a known code-generation flag: " + shortList(Dropped));
  return Result;
}

void CommandFinder::add(FoundTarget New) {
  bool SaysSomething = New.Tgt != Target() || !New.Repairs.empty() || !New.PassFlags.empty();
  auto SameSource = [&](const FoundTarget &T) { return T.From == New.From; };
  if ((New.From == FoundTarget::RunLine || SaysSomething) &&
      llvm::count_if(Found.Targets, SameSource) < ptrdiff_t(MostTargets))
    Found.Targets.push_back(std::move(New));
}

void CommandFinder::add(FrontEndCommand New) {
  if (Found.FrontEnds.size() < MostTargets && !New.Args.empty())
    Found.FrontEnds.push_back(std::move(New));
}

/// "llc", "opt", "clang", "clang++", "clang_cc1", "rustc" or "zig", if Word is such a program.
static StringRef programIn(StringRef Word) {
  static const Pattern Program(
      R"((?:^|[\w.~][/\\]|^[%$(])(llc|opt|clang(?:\+\+|_cc1)?|rustc|zig)(?:-[\d.]+|-trunk|tk)?(?:\.exe)?$)");
  return Word.starts_with("-") ? "" : Program.group(Word);
}

void CommandFinder::readCommand(StringRef Program, ArrayRef<std::string> Args, bool Piped) {
  bool FromOpt = std::exchange(AfterOpt, false) && Piped;
  if (Program == "llc") {
    FoundTarget New = targetOf(IsRunLine ? FoundTarget::RunLine : FoundTarget::Llc, Args);
    if (FromOpt) {
      FoundTarget Opt = std::move(Found.Targets.back());
      Found.Targets.pop_back();
      overrideFlags(Opt.Tgt, New.Tgt);
      New.Tgt = std::move(Opt.Tgt);
      llvm::append_range(New.Repairs, Opt.Repairs);
    } else if (Piped && IsRunLine) {
      note(New, "the commands before llc are not run");
    }
    return add(std::move(New));
  }
  if (Program == "zig") // Its names for CPUs and features are its own, and its IR has LLVM's.
    return;
  Words Rest = Args;
  if (Program == "opt") {
    std::string Pipeline = takePipeline(Rest);
    FoundTarget New = targetOf(IsRunLine ? FoundTarget::OptRunLine : FoundTarget::Opt, Rest);
    if (Pipeline.empty()) // Its target flags still tell what the IR is for.
      New.From = FoundTarget::Prose;
    else
      New.Tgt.OptFlags = {"-passes=" + Pipeline};
    size_t Before = Found.Targets.size();
    add(std::move(New));
    AfterOpt = !Pipeline.empty() && Found.Targets.size() > Before;
    return;
  }
  if (Program == "clang_cc1")
    Rest.insert(Rest.begin(), "-cc1");
  Words Left;
  FoundTarget New = targetOf(FoundTarget::FrontEnd, translateFrontEnd(Rest, Left));
  if (Program != "rustc" && !llvm::is_contained(Rest, "-cc1")) {
    if (!Left.empty())
      note(New, "dropped what has no llc flag: " + shortList(Left));
    if (!Left.empty() || !New.Tgt.CPU.empty())
      New.ForClang = filterClangFlags(Rest).Kept;
  }
  // Given IR, clang optimizes it again.
  auto IsIR = [](StringRef Word) { return Word.ends_with(".ll") || Word.ends_with(".bc"); };
  auto Input = llvm::find_if(Rest, IsIR);
  if (Input != Rest.end() && (Input == Rest.begin() || *std::prev(Input) != "-o") &&
      New.Tgt.OptLevel.value_or(0) > 0)
    New.Tgt.OptFlags = {"-passes=default<O" + std::to_string(*New.Tgt.OptLevel) + ">"};
  add(std::move(New));
  add(FrontEndCommand{Program == "rustc"     ? FrontEndCommand::Rustc
                      : Program == "clang++" ? FrontEndCommand::ClangXX
                                             : FrontEndCommand::Clang,
                      StartLine, std::move(Rest)});
}

void CommandFinder::readProse(ArrayRef<std::string> Args) {
  static const Pattern ForLlc(R"(^--?(?:m(?:cpu|attr|triple)|run-pass|start-(?:before|after))=)");
  AfterOpt = false;
  auto IsFlag = [](StringRef Word) { return Word.starts_with("-"); };
  auto IsForLlc = [](StringRef Word) { return ForLlc.occursIn(Word); };
  Words Flags;
  // Where flags stand by themselves, as between backticks, all of them belong together.
  if (llvm::all_of(Args, IsFlag) && llvm::any_of(Args, IsForLlc))
    Flags = Args;
  else
    llvm::copy_if(Args, std::back_inserter(Flags), IsForLlc);
  if (!Flags.empty())
    add(targetOf(FoundTarget::Prose, Flags));

  Words Loose;
  for (StringRef Word : Args)
    if (Word.consume_front("RUSTFLAGS="))
      llvm::append_range(Loose, splitWords(Word));
    else
      Loose.push_back(Word == "--release" ? "-Copt-level=3" : Word.str());
  if (llvm::any_of(Loose, IsFlag))
    add(FrontEndCommand{FrontEndCommand::Unnamed, StartLine, std::move(Loose)});
}

void CommandFinder::read(StringRef Line) {
  for (const SimpleCommand &Each : splitCommands(Line, /*IsProse=*/!IsRunLine)) {
    ArrayRef<std::string> Rest =
        ArrayRef(Each.Args).drop_until([](StringRef Word) { return !programIn(Word).empty(); });
    if (Rest.empty())
      readProse(Each.Args);
    // A sentence may go on to a second command. A path is an argument of the first.
    auto StartsNext = [](StringRef Word) {
      return !Word.contains('/') && !programIn(Word).empty();
    };
    while (!Rest.empty()) {
      ArrayRef<std::string> Args = Rest.drop_front().take_until(StartsNext);
      readCommand(programIn(Rest.front()), Args, Each.Piped);
      Rest = Rest.drop_front(1 + Args.size());
    }
  }
}

void CommandFinder::feed(StringRef Line, uint64_t Number) {
  static const Pattern Run(R"(^\s*(?:;|//|#)+\s*RUN:)");
  static const Pattern Command(R"(RUN:|\b(?:llc|opt|clang(?:tk)?|rustc|zig)\b.*\s["'`]?[-\\]|)"
                               R"(-(?:m(?:cpu|attr|triple)|run-pass|start-(?:before|after))=)");
  static const Pattern Flag(
      R"((?:^|[\s`"'(])-(?:O(?:[0-3sz]|fast)\b|march=|mavx|msse|C ?(?:target|opt)|-target\b|-release\b))");
  if (Pending.empty()) {
    // A long log repeats its commands, and the first ones tell enough.
    if (!Line.contains('-') && !Line.contains('\\') && !has(Line, "RUN:"))
      return;
    if (CommandLines < 10 * MostTargets && Command.occursIn(Line))
      ++CommandLines;
    else if (ProseLines < MostTargets / 4 && Flag.occursIn(Line))
      ++ProseLines;
    else
      return;
    IsRunLine = Run.occursIn(Line);
    StartLine = Number;
    // This line of a crash bundle leaves out the program.
    if (Line.consume_front("# Driver args:"))
      Pending = "clang";
  }
  Line = Line.substr(Run.locate(Line).value_or("").size(), LongestCommand).rtrim();
  bool Continues = Line.consume_back("\\");
  (Pending += Line) += ' ';
  if (!Continues || Pending.size() > LongestCommand)
    read(std::exchange(Pending, {}));
}

FoundCommands CommandFinder::finish() {
  read(std::exchange(Pending, {}));
  return std::move(Found);
}

} // namespace lanefuzz
