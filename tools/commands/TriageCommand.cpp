#include "harness/model/RunLine.h"
#include "harness/oracle/Adapt.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "harness/triage/Comparison.h"
#include "harness/triage/KnownBugs.h"
#include "harness/triage/Triage.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace {
namespace json = llvm::json;

/// "  Label  Text", with Text wrapped below itself.
void printField(StringRef Label, StringRef Text) {
  constexpr size_t Indent = 13, Width = 100;
  std::string Line = llvm::formatv("  {0,-11}", Label);
  for (StringRef Word : llvm::split(Text, ' ')) {
    if (Line.size() > Indent && Line.size() + Word.size() >= Width)
      print(std::exchange(Line, std::string(Indent, ' ')));
    Line += (Line.size() > Indent ? " " + Word : Twine(Word)).str();
  }
  print(Line);
}

json::Array printableList(ArrayRef<std::string> Lines) {
  return json::Array(llvm::map_range(Lines, printable));
}

class TriageCommand : public Command {
public:
  CommandHelp help() const override {
    return {"triage", "Explain the failures in a log, mail or issue thread, and pull out its IR",
            "lanefuzz triage build.log\n"
            "lanefuzz triage issue.txt --extract cases --llvm 22\n"
            "make 2>&1 | lanefuzz triage - --known campaign --json"};
  }

  void declare(Flags &F) override {
    F.texts("FILE", "FILE", Files, "A log, a report or source, or - for standard input").required();
    F.text("--extract", "DIR", Folder, "Write each module as a .ll file with a RUN line");
    F.texts("--known", "DIR", KnownFolders,
            "Look for the failures in this campaign folder or suite too. May be repeated");
    F.text("--llvm", "LLVM", Spec, "Compile each module with this compiler");
    F.limits(Bounds);
    F.json(JSON);
  }

  Expected<int> run(const StopFlag &Stop) override {
    if (std::string Shipped = installedSuite(); llvm::sys::fs::is_directory(Shipped))
      LF_CHECK(Known.add(Shipped));
    for (const std::string &Each : KnownFolders)
      LF_CHECK(Known.add(Each));
    FrontEndOptions Tools{.Bounds = Bounds, .Stop = &Stop};
    if (!Spec.empty())
      LF_CHECK(findToolchain(Spec).moveInto(Tools.Tested.emplace_back()));
    // A file that cannot be read does not cost the results for the others.
    std::vector<std::string> Unread;
    for (const std::string &File : Files)
      if (Error Failure = Found.read(File, Tools))
        Unread.push_back(llvm::toString(std::move(Failure)));
    if (Stop)
      return makeError("interrupted");
    llvm::for_each(Unread, printError);
    if (Unread.size() == Files.size())
      return 2;
    if (Found.Groups.empty() && Found.Modules.empty() && !Found.Skipped.empty())
      return makeError(Found.Skipped.front());
    llvm::append_range(Found.Skipped, Found.Uncompiled);
    if (!Folder.empty())
      LF_CHECK(extract());
    if (!Spec.empty())
      LF_CHECK(compile(Tools.Tested.front(), Stop));
    for (const std::string &Why : Found.Skipped)
      printNote("note: " + Why);
    JSON ? printAsJSON() : printAsText();
    return Unread.empty() ? 0 : 2;
  }

private:
  /// Replaces no file that holds something else.
  Error extract() {
    LF_CHECK(makeFolder(Folder));
    for (TriagedModule &Module : Found.Modules) {
      std::string Stem = llvm::sys::path::stem(Module.File).take_front(100).str();
      llvm::replace(Stem, ' ', '-');
      std::string Text = Module.Program.file();
      for (unsigned Number = 1; Module.Path.empty(); ++Number) {
        std::string Path = joinPath(Folder, Stem + "-" + Twine(Number) +
                                                (isMIR(Module.Program.Tgt) ? ".mir" : ".ll"));
        if (!llvm::sys::fs::exists(Path) || llvm::expectedToOptional(readFile(Path)) == Text)
          Module.Path = Path;
      }
      LF_CHECK(writeFile(Module.Path, Text));
    }
    return Error::success();
  }

  Error compile(const Toolchain &TC, const StopFlag &Stop) {
    Version = TC.Version;
    Oracle Judge(TC, Bounds, &Stop);
    JudgeOptions Options{.Execute = false};
    for (TriagedModule &Module : Found.Modules) {
      Case C = Module.Program;
      LF_CHECK(Judge.judge(C, Options).moveInto(Module.Compiled));
      LF_TRY(Changes, adaptToRelease(Judge, C, *Module.Compiled, Options));
      for (const std::string &Change : Changes)
        Module.Repairs.push_back("for LLVM " + Version + ": " + Change);
    }
    return Error::success();
  }

  Likeness likeness(const Outcome &Compiled) const {
    return compareWithReported(
        Compiled, llvm::map_to_vector<0>(Found.Groups, [](auto &Group) { return Group.Example; }));
  }

  json::Object toJSON(const FailureGroup &Group) const {
    const Failure &F = Group.Example;
    json::Array Matches;
    for (const KnownMatch &Match : Known.matches(F.Result, F.Sig))
      Matches.push_back(
          json::Object{{"path", printable(Match.Path)}, {"state", printable(Match.State)}});
    return json::Object{{"title", F.Sig.Title},
                        {"signature", F.Sig.Text},
                        {"count", Group.Count},
                        {"cause", causeName(Group.Why.Likely)},
                        {"hint", printable(Group.Why.Hint)},
                        {"log_only", Group.Why.LogOnly},
                        {"broad", F.Sig.Broad},
                        {"file", printable(Group.File)},
                        {"line", Group.Line},
                        {"function", printable(F.Function)},
                        {"chain", printableList(F.Chain)},
                        {"known", std::move(Matches)}};
  }

  json::Object toJSON(const TriagedModule &Module) const {
    json::Object Row{{"path", printable(Module.Path)},
                     {"llc_args", Module.Program.Tgt.args()},
                     {"repairs", printableList(Module.Repairs)},
                     {"file", printable(Module.File)},
                     {"line", Module.FirstLine}};
    if (const std::optional<Outcome> &Compiled = Module.Compiled)
      Row["result"] = json::Object{{"llvm", Version},
                                   {"verdict", verdictName(Compiled->Result)},
                                   {"title", Compiled->Sig.Title},
                                   {"signature", Compiled->Sig.Text},
                                   {"hint", printable(Compiled->Hint)},
                                   {"as_reported", likeness(*Compiled) == Likeness::Same}};
    return Row;
  }

  void printAsJSON() const {
    json::Array Failures, Modules;
    for (const FailureGroup &Group : Found.Groups)
      Failures.push_back(toJSON(Group));
    for (const TriagedModule &Module : Found.Modules)
      Modules.push_back(toJSON(Module));
    printJSON(json::Object{{"failures", std::move(Failures)},
                           {"modules", std::move(Modules)},
                           {"skipped", printableList(Found.Skipped)}});
  }

  void printGroup(const FailureGroup &Group) const {
    const Failure &F = Group.Example;
    print("\n" + F.Sig.Title);
    printField("seen", counted(Group.Count, "time") + (Group.Count > 1 ? ", first at " : ", at ") +
                           Group.File + ":" + std::to_string(Group.Line) +
                           (F.Function.empty() ? "" : ", in " + F.Function));
    printField("signature", F.Sig.Text);
    printField("cause", causeName(Group.Why.Likely));
    printField("hint", Group.Why.Hint);
    // A caller's mistake can have the very words of a known bug.
    bool Sure = !F.Sig.Broad && Group.Why.Likely == Cause::BackendBug;
    for (const KnownMatch &Match : Known.matches(F.Result, F.Sig))
      print(llvm::formatv("  {0,-11}{1} ({2})", Sure ? "matches" : "may be", Match.Path,
                          Match.State));
  }

  void printModule(const TriagedModule &Module) const {
    print(llvm::formatv("\nModule at {0}:{1}", Module.File, Module.FirstLine));
    print("  command    " + shellCommand(Module.Program.Tgt, Module.Path));
    for (const std::string &Repair : Module.Repairs)
      printField("repair", Repair);
    const std::optional<Outcome> &Compiled = Module.Compiled;
    if (!Compiled)
      return;
    std::string Result = (verdictName(Compiled->Result) + " on LLVM " + Version).str();
    if (Compiled->Result != Verdict::Ok)
      Result += ": " + Compiled->Sig.Title;
    if (Likeness Like = likeness(*Compiled);
        isBug(Compiled->Result) && Like != Likeness::CannotTell)
      Result += Like == Likeness::Same ? " (as in the text)" : " (not the failure in the text)";
    printField("result", Result);
    if (Compiled->Result != Verdict::Ok && !Compiled->Hint.empty())
      printField("hint", Compiled->Hint);
  }

  void printAsText() const {
    uint64_t Total = 0;
    for (const FailureGroup &Group : Found.Groups)
      Total += Group.Count;
    print((Total ? counted(Total, "failure") + " in " + counted(Found.Groups.size(), "group")
                 : "No failure") +
          ", " +
          (Found.Modules.empty() ? "no IR" : counted(Found.Modules.size(), "module") + " of IR") +
          ".");
    for (const FailureGroup &Group : Found.Groups)
      printGroup(Group);
    for (const TriagedModule &Module : Found.Modules)
      printModule(Module);
    if (!Found.Modules.empty() && Folder.empty() && Spec.empty())
      print("\nAdd --extract DIR to save the IR, or --llvm N to compile it.");
  }

  std::vector<std::string> Files, KnownFolders;
  std::string Folder, Spec;
  Limits Bounds;
  bool JSON = false;

  KnownBugs Known;
  Triage Found;
  std::string Version;
};

} // namespace

std::unique_ptr<Command> makeTriageCommand() { return std::make_unique<TriageCommand>(); }

} // namespace lanefuzz
