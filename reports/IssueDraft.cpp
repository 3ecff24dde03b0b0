#include "reports/IssueDraft.h"

#include "harness/arch/Architecture.h"
#include "harness/interp/Divergence.h"
#include "harness/model/RunLine.h"
#include "harness/support/Text.h"
#include "reports/EmulatorReport.h"
#include "reports/ExplanationReport.h"
#include "reports/Markdown.h"
#include "reports/ReleaseText.h"
#include "reports/Reproducer.h"
#include "reports/SweepReport.h"
#include "reports/Trace.h"
#include "reports/WrongAssembly.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {

// GitHub takes 65,536 characters in an issue.
static constexpr size_t MaxIR = 16000, MaxDriver = 14000, MaxLogBytes = 8000, MaxOtherIR = 1200;
static constexpr size_t MaxOthers = 6, MaxComparison = 4000;
/// A longer table or listing is only in the folded log.
static constexpr size_t MaxShownLines = 24;

std::string issueTitle(const Finding &F) {
  StringRef What = F.Sig.Title;
  std::string Title;
  if (F.Result == Verdict::WrongCode)
    Title = What.consume_front("wrong value: ") ? "Miscompile: wrong " : "Miscompile: ";
  else if (What.consume_front("The compiler does not finish"))
    Title = "Compiler hang";
  // A title lists the operations of a reduced case after ", on ".
  Title = oneLine(Title + llvm::join(llvm::split(What, ", on "), " on "), 160);

  Target Tgt = Reproducer(F, "").Tgt;
  if (!Tgt.CPU.empty())
    Title += " with -mcpu=" + Tgt.CPU;
  else if (!Tgt.Features.empty() && Tgt.Features.size() <= 2)
    Title += " with " + llvm::join(Tgt.Features, ",");
  if (Tgt.OptLevel == 0)
    Title += " at -O0";
  std::string Tag = architectureOf(Tgt).name().str();
  if (Tag.empty())
    Tag = llvm::Triple::getArchTypePrefix(llvm::Triple(Tgt.Triple).getArch()).upper();
  if (!Tag.empty() && (Tgt.ISel == Selector::Global || Tgt.ISel == Selector::Fast))
    Tag += Tgt.ISel == Selector::Global ? "][GlobalISel" : "][FastISel";
  return oneLine((Tag.empty() || usesOpt(Tgt) ? "" : "[" + Tag + "] ") + Title, 240);
}

std::string caveats(const Finding &F, bool OnlyEmulated) {
  std::string Text = F.Hint;
  for (const interp::DivergenceInfo &Known : interp::knownDivergences())
    if (F.Sig.isDivergence(F.Result) && StringRef(F.Sig.Text).ends_with(Known.Name))
      Text = ("The cause is understood: " + Known.Position + ".").str();
  if (OnlyEmulated)
    Text += (Text.empty() ? "" : " ") + emulationCaveat(F);
  return oneLine(Text, 1000);
}

namespace {

class DraftWriter {
public:
  DraftWriter(const Finding &F, StringRef Test, StringRef Log) : F(F), Code(F, Test), Log(Log) {}

  std::string write() const {
    return "# " + plainOrCode(issueTitle(F)) + "\n\n" + whatIsWrong() + function() + releases() +
           suspect() + inC() + folded("The driver, which runs the function", driver()) +
           folded("The assembly beside that of the cure", curedAssembly()) +
           folded("Other findings of this bug", OtherFindings) + folded(logHeading(), log()) +
           folded("Each release", releaseTable()) + reminders();
  }

  bool FoundByFuzzer = true, OnlyEmulated = false;
  /// Markdown.
  std::string OtherFindings;

private:
  bool isWrongCode() const { return F.Result == Verdict::WrongCode; }

  std::string deed() const {
    switch (F.Result) {
    case Verdict::WrongCode:
      return "miscompiles the function below";
    case Verdict::Hang:
      return F.TimeLimit > 0
                 ? llvm::formatv("does not finish the function below in {0:f0} s of processor time",
                                 F.TimeLimit)
                       .str()
                 : "does not finish the function below";
    case Verdict::OutOfMemory:
      return "runs out of memory on the function below";
    case Verdict::BadMachineCode:
      return "makes code that the machine verifier rejects from the function below";
    default:
      return "crashes on the function below";
    }
  }

  /// The log of wrong code has a title, then the values, and after an empty line the bisection.
  std::string wrongValues() const {
    llvm::SmallVector<StringRef> Lines(
        llvm::split(Log.split("\n\n").first.split('\n').second.rtrim(), '\n'));
    llvm::erase_if(Lines, [](StringRef Line) { return Line.starts_with("Features needed"); });
    // Of long tables only the last lines stay, which have the wrong lanes and say so in words.
    std::string Cut = Lines.size() > MaxShownLines ? "(The whole input is folded below.)\n" : "";
    return Cut +
           excerpt(llvm::join(ArrayRef(Lines).take_back(MaxShownLines), "\n"), MaxLogBytes / 2);
  }

  std::string whatIsWrong() const {
    std::string Pass = F.Explained && !F.Explained->Pass.empty() ? F.Explained->Pass : F.Sig.Pass;
    std::string Text = "LLVM " + plainOrCode(oneLine(F.LLVM, 80)) + " " + deed() +
                       (Pass.empty() ? "." : ", in " + codeSpan(oneLine(Pass, 200)) + ".");
    if (FoundByFuzzer)
      Text += " A fuzzer (lanefuzz) found it.";
    if (!F.Reduced)
      Text += " The case is not reduced.";
    Text += "\n\n";
    if (std::string Note = caveats(F, OnlyEmulated); !Note.empty())
      Text += plainOrCode(Note) + "\n\n";
    if (std::string Shown = isWrongCode() ? wrongValues() : failureMessage(Log); !Shown.empty())
      Text += codeBlock(Shown, "text") + "\n";
    if (StringRef Lines = wrongAssemblyIn(Log);
        !Lines.empty() && Lines.count('\n') <= MaxShownLines)
      Text += codeBlock(excerpt(Lines, MaxLogBytes / 2), "text") + "\n";
    return Text;
  }

  std::string function() const {
    std::string Link = Code.compilerExplorerLink();
    return codeBlock(excerpt(Code.Function, MaxIR), "llvm") + "\n" +
           codeSpan(oneLine(Code.compileCommand(), 1000)) +
           (Link.empty() ? "" : " ([on main, in Compiler Explorer](" + Link + "))") + "\n\n";
  }

  std::string releases() const {
    std::string Range =
        F.Releases.size() < 2 ? "Only LLVM " + F.LLVM + " was tried." : rangeSentences(F.Releases);
    std::string Origin = F.Vendor.empty() ? "" : " LLVM " + F.LLVM + " is " + F.Vendor + ".";
    bool SaysMain = !F.Releases.empty() && isMain(F.Releases.back()) && F.Releases.back().Same &&
                    StringRef(Range).contains("(main)");
    return "**Releases:** " +
           plainOrCode(
               oneLine(Range + (SaysMain ? "" : " " + mainSentence(F.Releases)) + Origin, 1000)) +
           "\n\n";
  }

  std::string suspect() const {
    if (!F.Explained || F.Explained->Suspects.empty())
      return "";
    ArrayRef<SuspectFunction> Suspects = F.Explained->Suspects;
    const SuspectFunction &First = Suspects.front();
    std::string Text = "**Suspect:** " + codeSpan(oneLine(First.Function, 200));
    if (!First.Source.empty())
      Text += " in " + codeSpan(oneLine(llvm::sys::path::filename(First.Source), 100) +
                                (First.Line ? ':' + std::to_string(First.Line) : ""));
    // The evidence has the function's name in backticks, and a stored name could be anything.
    SuspectFunction Named = First;
    Named.Function = "it";
    Text +=
        ". " + llvm::join(llvm::split(evidenceText(Named, *F.Explained, F.Result), "`it`"), "it");
    if (!wasCured(*F.Explained))
      Text += " No patch to LLVM was found that cures the failure, so this is a guess.";
    if (!F.Explained->NodeCreator.empty() && !First.MadeNode)
      Text += " The node is made in " + codeSpan(oneLine(F.Explained->NodeCreator, 200)) + ".";
    if (Suspects.size() > 1)
      Text += " Less likely: " +
              llvm::join(llvm::map_to_vector(Suspects.drop_front().take_front(2),
                                             [](const SuspectFunction &Each) {
                                               return codeSpan(oneLine(Each.Function, 200));
                                             }),
                         ", ") +
              ".";
    return Text + "\n\n";
  }

  std::string curedAssembly() const {
    std::string Compared = F.Explained ? assemblyComparison(*F.Explained, F.LLVM) : "";
    return Compared.empty() ? "" : codeBlock(excerpt(Compared, MaxComparison), "text");
  }

  std::string inC() const {
    if (F.InC.Text.empty())
      return "";
    return "**From C:** " + plainOrCode(oneLine(F.InC.Compiler, 80)) +
           " fails in the same way with " + codeSpan(oneLine(F.InC.Command, 1000)) + "\n\n" +
           codeBlock(excerpt(F.InC.Text, MaxLogBytes / 2), "c") + "\n";
  }

  std::string driver() const {
    if (!isWrongCode())
      return "";
    std::string Commands = codeBlock(excerpt(runCommands(F.Tgt), 1000), "sh");
    if (Code.Driver.empty())
      return "The program exits with 0 exactly when it is compiled right.\n\n" + Commands;
    return "Append this to `test.ll`. The program exits with 0 exactly when the function is "
           "compiled right.\n\n" +
           codeBlock(excerpt(Code.Driver, MaxDriver), "llvm") + "\n" + Commands;
  }

  StringRef logHeading() const {
    if (isWrongCode())
      return "The whole result and assembly";
    return F.Result == Verdict::Hang ? "The stack while it hangs" : "The trace";
  }

  std::string log() const {
    if (Log.trim().empty())
      return "";
    return codeBlock(excerpt(isWrongCode() ? Log.str() : withoutGenericFrames(Log), MaxLogBytes),
                     "text");
  }

  std::string releaseTable() const {
    if (F.Releases.size() < 2)
      return "";
    std::vector<TableRow> Rows = {{"LLVM", "Result"}};
    for (const ReleaseResult &R : ArrayRef(F.Releases).take_back(16))
      Rows.push_back({plainOrCode(oneLine(R.name(), 60)), plainOrCode(resultText(R))});
    return markdownTable(Rows, "ll");
  }

  static std::string folded(StringRef Summary, StringRef Markdown) {
    if (Markdown.empty())
      return "";
    return ("<details><summary>" + Summary + "</summary>\n\n" + Markdown + "\n</details>\n\n")
        .str();
  }

  /// A comment, so that it does not show in the issue.
  std::string reminders() const {
    std::string Text = "<!-- Before you file this, which is for a person to do:\n"
                       "- Search the tracker for the message, so that it is no duplicate.\n";
    if (llvm::none_of(F.Releases, isMain))
      Text +=
          "- Try it on main: scripts/install-llvm main, and lanefuzz repro --llvm main test.ll\n";
    if (!F.Releases.empty() && F.Releases.back().Result == Verdict::Ok)
      Text += "- The newest compiler that was tried passes, so there may be nothing to file.\n";
    if (!F.Reduced)
      Text += "- Make the IR minimal: lanefuzz reduce test.ll -o small.ll\n";
    if (F.Releases.size() < 2)
      Text += "- Find the first bad release: lanefuzz repro --llvm all test.ll\n";
    if (!F.Explained || F.Explained->Suspects.empty())
      Text +=
          "- Find the function at fault: lanefuzz explain DIR, and then lanefuzz draft DIR ID\n";
    if (OnlyEmulated)
      Text += "- Run it on a CPU that has the features: lanefuzz recheck DIR\n";
    return Text + "-->\n";
  }

  const Finding &F;
  Reproducer Code;
  StringRef Log;
};

} // namespace

std::string issueDraft(const Finding &F, StringRef Test, StringRef Log, bool FoundByFuzzer) {
  DraftWriter Draft(F, Test, Log);
  Draft.FoundByFuzzer = FoundByFuzzer;
  Draft.OnlyEmulated = onlyEmulated(F);
  return Draft.write();
}

Expected<std::string> bugDraft(const Store &Campaign, const Bug &Of) {
  const StoredFinding &Best = *Of.Findings.front();
  Finding F = static_cast<const Finding &>(Best);
  F.Releases = Best.releases();
  std::string Others;
  ArrayRef<const StoredFinding *> Rest = ArrayRef(Of.Findings).drop_front();
  for (const StoredFinding *Other : Rest)
    if (F.InC.Text.empty())
      F.InC = Other->InC;
  for (const StoredFinding *Other : Rest.take_front(MaxOthers)) {
    LF_TRY(Files, Campaign.files(Other->ID));
    Reproducer Code(*Other, Files.Test);
    Others += codeSpan(oneLine(Other->Sig.Title, 200)) + " with " +
              codeSpan(oneLine(Code.compileCommand(), 300)) + "\n\n" +
              codeBlock(excerpt(Code.Function, MaxOtherIR), "llvm") + "\n";
  }
  if (Rest.size() > MaxOthers)
    Others += "There are " + std::to_string(Rest.size() - MaxOthers) + " more.\n";

  LF_TRY(Files, Campaign.files(Best.ID));
  DraftWriter Draft(F, Files.Test, Files.Log);
  Draft.OnlyEmulated = onlyEmulated(Best);
  Draft.OtherFindings = std::move(Others);
  return Draft.write();
}

} // namespace lanefuzz
