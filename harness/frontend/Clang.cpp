// Every compile goes through "clang -cc1", whose flags say exactly what the backend is told. A
// driver command is expanded to them with -###. Nothing is written: the IR comes on standard
// output.
#include "harness/frontend/Drivers.h"
#include "harness/model/RunLine.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace lanefuzz {
namespace {

using Words = std::vector<std::string>;

/// The tested compiler's own clang, else the one that the report names, else the newest.
Expected<std::string> findClang(const FrontEndOptions &Options, unsigned Release) {
  if (Options.Tested.size() == 1)
    if (std::string Own = Options.Tested.front().tool("clang"); !Own.empty())
      return Own;
  std::string Found;
  for (const Toolchain &TC : installedToolchains())
    if (std::string Path = TC.tool("clang"); !Path.empty()) {
      Found = Path;
      if (TC.Major == Release)
        break;
    }
  if (!Found.empty())
    return Found;
  if (llvm::ErrorOr<std::string> OnPath = llvm::sys::findProgramByName("clang"))
    return *OnPath;
  return makeError("C and C++ need clang, and none is installed; install clang-" +
                   Twine(LLVM_VERSION_MAJOR));
}

/// The value of each Flag in CC1 that is written as two words.
Words valuesOf(ArrayRef<std::string> CC1, StringRef Flag) {
  Words Values;
  for (size_t I = 0; I + 1 < CC1.size(); ++I)
    if (CC1[I] == Flag)
      Values.push_back(CC1[++I]);
  return Values;
}

/// The letter or digit of the last -O flag.
char optLevelOf(ArrayRef<std::string> CC1) {
  for (StringRef Word : llvm::reverse(CC1))
    if (Word.consume_front("-O"))
      return Word.empty() || Word == "g" ? '1' : StringRef("012sz").contains(Word) ? Word[0] : '3';
  return '0';
}

/// What a function's attributes say, such as its frame pointer, needs no flag.
Expected<Target> llcTarget(ArrayRef<std::string> CC1) {
  static constexpr std::pair<StringRef, StringRef> Separate[] = {
      {"-triple", "-mtriple="},
      {"-target-cpu", "-mcpu="},
      {"-target-feature", "-mattr="},
      {"-target-abi", "-target-abi="},
      {"-mfloat-abi", "-float-abi="},
      {"-mllvm", ""},
      {"-mrelocation-model", "-relocation-model="}};
  static constexpr std::pair<StringRef, StringRef> Joined[] = {
      {"-mcmodel=", "-code-model="},
      {"-ffp-contract=fast", "-fp-contract=fast"},
      {"-ffunction-sections", "-function-sections"},
      {"-fdata-sections", "-data-sections"},
      {"-femulated-tls", "-emulated-tls"},
      {"-exception-model=", "-exception-model="}};
  char Level = optLevelOf(CC1);
  Words Flags = {std::string("-O") + (llvm::isDigit(Level) ? Level : '2')};
  for (auto [Clang, Llc] : Separate)
    for (const std::string &Value : valuesOf(CC1, Clang))
      Flags.push_back((Llc + Value).str());
  for (StringRef Word : CC1)
    for (auto [Clang, Llc] : Joined)
      if (Word == Clang || (Clang.ends_with("=") && Word.starts_with(Clang)))
        Flags.push_back((Llc + Word.substr(Clang.size())).str());
  return Target::fromArgs(Flags);
}

/// The words of the cc1 command that "clang -###" printed, without the program and the action.
Words expansionIn(const ProcessResult &Run) {
  static const Pattern Command(R"re((?m)^ "[^"]*" ("-cc1" .*))re");
  if (StringRef(Run.Err).contains("error: "))
    return {};
  Words CC1 = splitWords(Command.group(Run.Err));
  llvm::erase(CC1, "-emit-llvm");
  return CC1;
}

Words expansionCommand(const std::string &Clang, ArrayRef<std::string> Flags,
                       ArrayRef<std::string> Input) {
  Words Args = {Clang, "-###", "-S", "-emit-llvm"};
  llvm::append_range(Args, Flags);
  llvm::append_values(Args, "-o", "-");
  llvm::append_range(Args, Input);
  return Args;
}

constexpr StringRef SystemIncludeFlags[] = {"-resource-dir", "-internal-isystem",
                                            "-internal-externc-isystem"};

class Clang : public FrontEnd {
public:
  Clang(Source Program, const FrontEndOptions &Options) : FrontEnd(std::move(Program), Options) {}

private:
  Expected<ProcessResult> run(Words Args) const {
    return runSandboxed({.Args = std::move(Args),
                         .Input = Program.Text,
                         .Environment = {"LLVM_DISABLE_SYMBOLIZATION=1"},
                         .Bounds = Options.Bounds,
                         .Stop = Options.Stop});
  }

  /// Reduced reports are full of what a newer clang makes an error by default.
  Expected<ProcessResult> runCC1(std::initializer_list<std::string> Action) const {
    Words Args = {Path};
    llvm::append_range(Args, CC1);
    llvm::append_values(Args, "-Wno-everything");
    llvm::append_range(Args, Action);
    return run(std::move(Args));
  }

  /// Sets CC1. The run is the driver's, which has failed if CC1 is empty.
  Expected<ProcessResult> expand() {
    bool IsCC1 = llvm::is_contained(Program.Flags, "-cc1");
    Words Flags = Program.Flags;
    llvm::append_range(Flags, Program.UserFlags);
    Words Input = {"-x", Program.Lang == Language::C ? "c" : "c++",
                   Program.Path.empty() ? "-" : Program.Path};
    // For a cc1 command, the driver only says where this machine has its headers.
    Words ForDriver = IsCC1 ? Words() : Flags;
    for (const std::string &Triple : IsCC1 ? valuesOf(Flags, "-triple") : Words())
      ForDriver.push_back("--target=" + Triple);
    LF_TRY(Run, run(expansionCommand(Path, ForDriver, Input)));
    CC1 = expansionIn(Run);
    if (!IsCC1 || CC1.empty())
      return std::move(Run);
    for (StringRef Flag : SystemIncludeFlags)
      for (const std::string &Folder : valuesOf(CC1, Flag))
        llvm::append_values(Flags, Flag.str(), Folder);
    llvm::append_values(Flags, "-o", "-");
    llvm::append_range(Flags, Input);
    CC1 = std::move(Flags);
    return std::move(Run);
  }

  /// Changes the report's flags so that the errors in Log may go away. False if nothing helps.
  bool workAround(StringRef Log) {
    static const Pattern Unknown(R"(error: unknown argument:? '([^']*)')");
    Words Dropped;
    for (const Groups &Each : Unknown.findAll(Log))
      llvm::erase_if(Program.Flags, [&](const std::string &Flag) {
        bool Named = Flag == Each[1] || (Each[1].ends_with("=") && Flag.starts_with(Each[1]));
        if (Named)
          Dropped.push_back(Flag);
        return Named;
      });
    if (!Dropped.empty()) {
      Notes.push_back("dropped what " + Name + " does not know: " + quoteWords(Dropped));
      return true;
    }
    // clang's own stdint.h, which the headers of intrinsics need, then does without a C library.
    constexpr StringRef NotHosted = "-D__STDC_HOSTED__=0";
    if (!Log.contains("'bits/") || llvm::is_contained(Program.Flags, NotHosted))
      return false;
    llvm::append_values(Program.Flags, "-U__STDC_HOSTED__", NotHosted.str());
    Notes.emplace_back("the target's C library is not installed, so only clang's own headers work");
    return true;
  }

  void findReads(StringRef Dependencies) {
    auto RealPath = [](const Twine &Path) {
      llvm::SmallString<256> Real;
      return llvm::sys::fs::real_path(Path, Real) ? Path.str() : Real.str().str();
    };
    Words Folders;
    for (StringRef Flag : SystemIncludeFlags)
      for (const std::string &Folder : valuesOf(CC1, Flag))
        Folders.push_back(RealPath(Folder) + "/");
    for (const std::string &Listed : prerequisites(Dependencies)) {
      std::string File = RealPath(Listed);
      if (File != RealPath(Program.Path) &&
          llvm::none_of(Folders, [&](StringRef Folder) { return File.starts_with(Folder); }))
        Reads.push_back(File);
    }
  }

  Error prepare() override {
    static const Pattern Version(R"(clang version (\d[\w.]*))");
    LF_CHECK(findClang(Options, Program.Release).moveInto(Path));
    for (;;) {
      LF_TRY(Run, expand());
      Name = "clang " + Version.group(Run.Err).str();
      StringRef(Version.group(Run.Err)).consumeInteger(10, Major);
      if (!CC1.empty())
        LF_CHECK(runCC1({"-Eonly", "-dependency-file", "-", "-MT", "all", "-sys-header-deps"})
                     .moveInto(Run));
      if (!CC1.empty() && Run.succeeded()) {
        findReads(Run.Out);
        return Error::success();
      }
      if (!workAround(Run.Err))
        return refusal(Run);
    }
  }

  Expected<ProcessResult> emitIR(bool Optimize) override {
    return Optimize ? runCC1({"-emit-llvm"}) : runCC1({"-emit-llvm", "-disable-llvm-passes"});
  }

  /// llc adds -mattr to each function's own features, so only those that all have may be in it.
  Expected<Target> targetOf(StringRef IR) const override {
    static const Pattern Attribute(R"re("target-features"="([^"]*)")re");
    LF_TRY(Tgt, llcTarget(CC1));
    for (const Groups &Each : Attribute.findAll(IR))
      llvm::erase_if(Tgt.Features, [&](StringRef Feature) {
        return Feature.starts_with("-") || !llvm::is_contained(llvm::split(Each[1], ','), Feature);
      });
    return std::move(Tgt);
  }

  /// Flags such as -fno-vectorize show only in clang's exact pipeline, which is in the syntax of
  /// its own release.
  Expected<std::string> pipeline(unsigned OptMajor) const override {
    if (OptMajor == Major) {
      LF_TRY(Run, runCC1({"-emit-llvm", "-mllvm", "-print-pipeline-passes"}));
      StringRef Passes = StringRef(Run.Out).trim();
      Passes.consume_back(",print");
      if (Run.succeeded() && !Passes.empty() && !Passes.contains('\n'))
        return Passes.str();
    }
    return std::string("default<O") + optLevelOf(CC1) + ">";
  }

  std::string Path;
  unsigned Major = 0;
  Words CC1;
};

} // namespace

std::unique_ptr<FrontEnd> makeClang(Source Program, const FrontEndOptions &Options) {
  return std::make_unique<Clang>(std::move(Program), Options);
}

Expected<Target> askClangForTarget(ArrayRef<std::string> Flags, const FrontEndOptions &Options) {
  LF_TRY(Path, findClang(Options, /*Release=*/0));
  LF_TRY(Run, runSandboxed(
                  {.Args = expansionCommand(Path, Flags, {"-x", "c", "-"}), .Stop = Options.Stop}));
  Words CC1 = expansionIn(Run);
  if (CC1.empty())
    return makeError(firstError(Run.Err));
  return llcTarget(CC1);
}

} // namespace lanefuzz
