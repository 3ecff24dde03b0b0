#include "harness/frontend/Drivers.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace lanefuzz {
namespace {

using Words = std::vector<std::string>;

class Rustc : public FrontEnd {
public:
  Rustc(Source Program, const FrontEndOptions &Options) : FrontEnd(std::move(Program), Options) {}

private:
  /// rustc needs a folder for its temporary files. Out is what it emitted.
  Expected<ProcessResult> run(StringRef Emit, Words Extra = {}) const {
    LF_TRY(Scratch, ScratchFolder::create());
    Words Args = {Path, Program.Path.empty() ? "-" : Program.Path,
                  ("--emit=" + Emit + "=out").str()};
    llvm::append_range(Args, Flags);
    llvm::append_range(Args, Extra);
    // Reports often need #![feature], which a stable rustc takes only with RUSTC_BOOTSTRAP.
    LF_TRY(Run, runSandboxed({.Args = std::move(Args),
                              .Input = Program.Text,
                              .Scratch = Scratch.path(),
                              .Environment = {"RUSTC_BOOTSTRAP=1"},
                              .Bounds = Options.Bounds,
                              .Stop = Options.Stop}));
    if (Run.succeeded())
      LF_CHECK(readFile(Scratch.path("out")).moveInto(Run.Out));
    return std::move(Run);
  }

  /// rustc refuses a long option that is given twice, so the first to give one keeps it.
  void addFlags(ArrayRef<std::string> More) {
    Words Added;
    for (StringRef Flag : More)
      if (!Flag.starts_with("--") || llvm::none_of(Flags, [&](StringRef Earlier) {
            return Earlier.split('=').first == Flag.split('=').first;
          }))
        Added.push_back(Flag.str());
    Flags.insert(Flags.begin(), Added.begin(), Added.end());
  }

  Error prepare() override {
    static const Pattern Version(R"(^rustc 1\.(\d+)\S*)"), Main(R"(\bfn main\s*\()"),
        NoTarget(R"(the `([\w.-]+)` target may not be installed)"),
        Variable(R"((?m)^# env-dep:([^=\n]+))");
    constexpr StringRef Missing = "Rust needs rustc, and none is installed; install it with rustup";
    llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName("rustc");
    if (!Found)
      return makeError(Missing);
    Path = *Found;
    LF_TRY(Asked, runSandboxed({.Args = {Path, "--version"}, .Stop = Options.Stop}));
    std::optional<Groups> Said = Version.find(Asked.Out);
    if (!Said)
      return makeError(Missing + " (" + firstError(Asked.Err) + ")");
    Name = Said->front();

    Flags = Program.UserFlags;
    addFlags(Program.Flags);
    addFlags({Main.occursIn(Program.Text) ? "--crate-type=bin" : "--crate-type=lib",
              "--crate-name=example", "--edition=2021", "--cap-lints=allow"});
    Flags.emplace_back("-Ccodegen-units=1");
    // Since 1.75, a library leaves its small functions for their callers to compile.
    if (unsigned Minor = 0; llvm::to_integer((*Said)[1], Minor) && Minor >= 75)
      Flags.emplace_back("-Zcross-crate-inline-threshold=never");

    LF_TRY(Run, run("dep-info"));
    if (StringRef Triple = NoTarget.group(Run.Err); !Triple.empty())
      return makeError(Name + " lacks the target; install it with 'rustup target add " + Triple +
                       "'");
    if (!Run.succeeded())
      return refusal(Run);
    Reads = prerequisites(Run.Out);
    llvm::erase(Reads, Program.Path);
    for (const Groups &Each : Variable.findAll(Run.Out))
      Reads.push_back("$" + Each[1].str());
    return Error::success();
  }

  Expected<ProcessResult> emitIR(bool Optimize) override {
    return Optimize ? run("llvm-ir") : run("llvm-ir", {"-Cno-prepopulate-passes"});
  }

  /// The value of the last -C Option, or Default.
  std::string option(StringRef Option, StringRef Default) const {
    std::string Value = Default.str();
    for (auto [I, Word] : llvm::enumerate(Flags)) {
      StringRef Setting = Word == "-O" ? "-Copt-level=3" : StringRef(Word);
      if ((Setting.consume_front("-C") || (I > 0 && Flags[I - 1] == "-C")) &&
          Setting.consume_front(Option) && Setting.consume_front("="))
        Value = Setting;
    }
    return Value;
  }

  /// The functions' attributes hold the features.
  Expected<Target> targetOf(StringRef IR) const override {
    static const Pattern Triple(R"re((?m)^target triple = "([^"]*)")re"),
        CPU(R"re("target-cpu"="([^"]*)")re"), ABI(R"re(!"target-abi", !"(\w+)")re");
    std::string Level = option("opt-level", "0");
    Words Args = {"-mtriple=" + Triple.group(IR).str(), "-mcpu=" + CPU.group(IR).str(),
                  Level == "s" || Level == "z" ? "-O2" : "-O" + Level};
    if (IR.contains("!\"PIC Level\""))
      Args.emplace_back("-relocation-model=pic");
    if (StringRef Name = ABI.group(IR); !Name.empty())
      Args.push_back("-target-abi=" + Name.str());
    std::string ForLLVM = option("llvm-args", "");
    for (StringRef Word : llvm::split(ForLLVM, ' '))
      Args.push_back(Word.str());
    return Target::fromArgs(Args);
  }

  Expected<std::string> pipeline(unsigned) const override {
    return "default<O" + option("opt-level", "0") + ">";
  }

  std::string Path;
  Words Flags;
};

} // namespace

std::unique_ptr<FrontEnd> makeRustc(Source Program, const FrontEndOptions &Options) {
  return std::make_unique<Rustc>(std::move(Program), Options);
}

} // namespace lanefuzz
