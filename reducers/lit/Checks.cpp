#include "reducers/lit/Checks.h"

#include "harness/sandbox/Sandbox.h"
#include "harness/support/Files.h"

#include "llvm/ADT/StringExtras.h"

#include <re2/re2.h>

namespace lanefuzz {

/// Longer functions get only a label: nobody reads their checks, and comparing them is quadratic.
static constexpr size_t MostLines = 1500;

namespace {

/// Replaces the parts of a line that change for no reason with FileCheck patterns.
class Scrubber {
public:
  explicit Scrubber(const Architecture &Arch) {
    add({{R"([ \t]+)", " "}});
    add(Arch.scrubRules());
  }

  /// Any indentation becomes two spaces.
  std::string scrub(StringRef Raw) const {
    std::string Line = Raw.trim().str();
    for (const auto &[Pattern, Rewrite] : Rules)
      RE2::GlobalReplace(&Line, *Pattern, Rewrite);
    return !Line.empty() && llvm::isSpace(Raw.front()) ? "  " + Line : Line;
  }

private:
  void add(ArrayRef<ScrubRule> More) {
    for (const ScrubRule &Rule : More)
      Rules.emplace_back(std::make_unique<RE2>(Rule.Pattern.str()), Rule.Rewrite.str());
  }

  std::vector<std::pair<std::unique_ptr<RE2>, std::string>> Rules;
};

} // namespace

std::vector<std::string> scrubbedAssembly(const Architecture &Arch, StringRef Assembly,
                                          StringRef Function) {
  static const RE2 End(R"(^\s*(\.?Lfunc_end\d+:|\.cfi_endproc|\.seh_endproc|.*-- End function))");
  static const RE2 Preamble(
      R"(^\s*(\.cfi_(startproc|personality|lsda)|\.seh_(proc|handler)|\.?Lfunc_begin|\.L\S*\$local:|\.type))");
  Scrubber Rules(Arch);
  std::vector<std::string> Lines;
  bool Inside = false;
  for (StringRef Line : llvm::split(Assembly, '\n')) {
    if (!Inside) {
      StringRef Label = Line.split(':').first;
      Inside = Label.size() < Line.size() &&
               (Label == Function || (Label.consume_front("_") && Label == Function));
    } else if (RE2::PartialMatch({Line.data(), Line.size()}, End)) {
      break;
    } else if (!Lines.empty() || !RE2::PartialMatch({Line.data(), Line.size()}, Preamble)) {
      Lines.push_back(Rules.scrub(Line));
    }
  }
  while (!Lines.empty() && Lines.back().empty())
    Lines.pop_back();
  return Lines;
}

std::vector<std::string> functionAssembly(const Architecture &Arch, StringRef Assembly,
                                          StringRef Function) {
  static const RE2 LoopComment(
      R"( *(?:#|//) *(?:=>|in Loop:|Parent Loop|Child Loop|This (?:Inner )?Loop).*$)");
  std::vector<std::string> Lines = scrubbedAssembly(Arch, Assembly, Function);
  for (std::string &Line : Lines) {
    Line = StringRef(Line).ltrim();
    RE2::Replace(&Line, LoopComment, "");
  }
  return Lines;
}

namespace {
struct Check {
  std::string Text;
  /// In every assembly it directly follows the previous check, so it can be a CHECK-NEXT.
  bool Next = true;
};
} // namespace

static StringRef mnemonic(StringRef Line) { return Line.split(' ').first; }

/// How alike two lines are: 2 for the same line, and 1 for the same instruction on other operands.
static unsigned likeness(StringRef Checked, StringRef Line) {
  if (Checked == Line)
    return 2;
  return llvm::isAlpha(Checked.front()) && mnemonic(Checked) == mnemonic(Line);
}

/// Loosens or drops the checks that Lines do not meet in order, keeping as much as possible.
static std::vector<Check> intersect(ArrayRef<Check> Checks, ArrayRef<std::string> Lines) {
  size_t Columns = Lines.size() + 1;
  std::vector<unsigned> Best((Checks.size() + 1) * Columns);
  auto At = [&](size_t I, size_t J) -> unsigned & { return Best[(I * Columns) + J]; };
  for (size_t I = Checks.size(); I-- > 0;)
    for (size_t J = Lines.size(); J-- > 0;)
      At(I, J) = std::max(
          {At(I + 1, J + 1) + likeness(Checks[I].Text, Lines[J]), At(I + 1, J), At(I, J + 1)});
  std::vector<Check> Common;
  bool Adjacent = true;
  for (size_t I = 0, J = 0; I < Checks.size() && J < Lines.size();) {
    unsigned Like = likeness(Checks[I].Text, Lines[J]);
    if (Like == 0 || At(I, J) != At(I + 1, J + 1) + Like) {
      Adjacent = false;
      ++(At(I + 1, J) >= At(I, J + 1) ? I : J);
      continue;
    }
    Common.push_back(
        {Like == 2 ? Lines[J] : mnemonic(Lines[J]).str() + " {{.*}}", Checks[I].Next && Adjacent});
    Adjacent = true;
    ++I, ++J;
  }
  return Common;
}

static std::vector<Check> commonChecks(const Architecture &Arch, StringRef Function,
                                       ArrayRef<std::string> Assemblies) {
  std::vector<Check> Checks;
  for (const std::string &Assembly : Assemblies) {
    std::vector<std::string> Lines = functionAssembly(Arch, Assembly, Function);
    if (Lines.size() > MostLines)
      return {};
    if (&Assembly != Assemblies.begin()) {
      Checks = intersect(Checks, Lines);
      continue;
    }
    bool Next = false;
    for (std::string &Line : Lines) {
      bool Blank = Line.empty();
      if (!Blank)
        Checks.push_back({std::move(Line), Next});
      Next = !Blank;
    }
  }
  // What is left of a comment says nothing once its instruction is gone.
  for (size_t I = 1; I < Checks.size(); ++I)
    if (!Checks[I].Next && Checks[I].Text.starts_with("# ") &&
        !Checks[I].Text.starts_with("# %bb")) {
      Checks.erase(Checks.begin() + I);
      if (I < Checks.size())
        Checks[I--].Next = false;
    }
  return Checks;
}

std::string checksFor(const Architecture &Arch, StringRef Function,
                      ArrayRef<std::string> Assemblies) {
  std::string Text = ("; CHECK-LABEL: " + Function + ":\n").str();
  for (const Check &C : commonChecks(Arch, Function, Assemblies)) {
    bool IsLabel = StringRef(C.Text).split(' ').first.ends_with(":") || C.Text.starts_with("# %bb");
    Text += (C.Next ? "; CHECK-NEXT:  " : "; CHECK:       ") + std::string(IsLabel ? 0 : 2, ' ') +
            C.Text + '\n';
  }
  return Text;
}

double sharedAssembly(const Architecture &Arch, StringRef Function,
                      ArrayRef<std::string> Assemblies) {
  size_t Own = commonChecks(Arch, Function, Assemblies.take_front()).size();
  return Own == 0 ? 1 : double(commonChecks(Arch, Function, Assemblies).size()) / double(Own);
}

std::string withoutDirectives(StringRef IR) {
  static const RE2 Comment(
      R"((?m)^[ \t]*;.*\b(RUN|REQUIRES|UNSUPPORTED|XFAIL|DEFINE|REDEFINE|CHECK[-\w]*):.*\n?)");
  static const RE2 Origin(R"((?m)^(; ModuleID|source_filename) = .*\n)");
  // lit finds its keywords anywhere in a line. In a string or a name the escape means the same.
  static const RE2 Keyword(R"((RUN|REQUIRES|UNSUPPORTED|XFAIL|DEFINE|ALLOW_RETRIES|CHECK[-\w]*):)");
  std::string Text = IR.str();
  RE2::GlobalReplace(&Text, Comment, "");
  RE2::GlobalReplace(&Text, Origin, "");
  RE2::GlobalReplace(&Text, Keyword, R"(\1\\3A)");
  return StringRef(Text).trim().str() + '\n';
}

std::string findFileCheck(ArrayRef<Toolchain> Toolchains) {
  for (const Toolchain &TC : llvm::reverse(Toolchains))
    if (std::string Path = TC.tool("FileCheck"); !Path.empty())
      return Path;
  return {};
}

Expected<bool> passesFileCheck(StringRef FileCheck, StringRef Test, StringRef Assembly,
                               ArrayRef<std::string> Flags) {
  LF_TRY(Scratch, ScratchFolder::create());
  LF_CHECK(writeFile(Scratch.path("test.ll"), Test));
  std::vector<std::string> Args = {FileCheck.str(), Scratch.path("test.ll")};
  llvm::append_range(Args, Flags);
  LF_TRY(Run, runSandboxed({.Args = Args, .Input = Assembly}));
  return Run.succeeded();
}

} // namespace lanefuzz
