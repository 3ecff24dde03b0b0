#include "reports/ExplanationReport.h"

#include "harness/model/RunLine.h"
#include "harness/support/Text.h"
#include "reports/OutcomeText.h"
#include "reports/SideBySide.h"

namespace lanefuzz {

namespace json = llvm::json;

static constexpr size_t MaxFrames = 8, MaxListing = 40;

static std::string placeText(const CodeLocation &Place) {
  if (Place.Source.empty())
    return Place.Function;
  return Place.Function + " (" + Place.Source +
         (Place.Line ? ":" + std::to_string(Place.Line) : "") + ")";
}

static std::string sentence(std::string Text) {
  Text[0] = llvm::toUpper(Text[0]);
  return Text + ".";
}

std::string evidenceText(const SuspectFunction &Suspect, const Explanation &Whole, Verdict Result) {
  std::vector<std::string> Cures, Clauses;
  if (Suspect.CuresByDoingNothing)
    Cures.push_back("`" + Suspect.Function + "` does nothing");
  if (Suspect.CuringBranches)
    Cures.push_back((Suspect.CuringBranches == 1
                         ? "one branch"
                         : "any one of " + std::to_string(Suspect.CuringBranches) + " branches") +
                    (Cures.empty() ? " in `" + Suspect.Function + "`" : " in it") + " is flipped");
  if (!Cures.empty())
    Clauses.push_back((Result == Verdict::WrongCode ? "the result is right when "
                       : Whole.CureWasRun           ? "the case compiles and runs right when "
                                                    : "the case compiles when ") +
                      llvm::join(Cures, ", or when "));
  if (Suspect.MadeNode)
    Clauses.emplace_back("it made the node that cannot be selected");
  if (Suspect.InLoop)
    Clauses.emplace_back("it goes on making nodes");
  if (Suspect.OnStack)
    Clauses.emplace_back("it is on the stack of the crash");
  if (Suspect.PassingRuns &&
      (Clauses.empty() || 2 * Suspect.PassingRunsReaching < Suspect.PassingRuns))
    Clauses.push_back(
        "it runs code that " +
        (Suspect.PassingRunsReaching ? std::to_string(Suspect.PassingRunsReaching) : "none") +
        " of " + counted(Suspect.PassingRuns, "passing program") +
        (Suspect.PassingRunsReaching > 1 ? " reach" : " reaches"));
  return Clauses.empty() ? "The failing compile runs it." : sentence(llvm::join(Clauses, "; "));
}

bool wasCured(const Explanation &Evidence) {
  return llvm::any_of(Evidence.Suspects, [](const SuspectFunction &Suspect) {
    return Suspect.CuresByDoingNothing || Suspect.CuringBranches;
  });
}

std::string explanationSummary(const Explanation &Evidence) {
  std::string Function = Evidence.Suspects.empty() ? "no function found"
                         : wasCured(Evidence) ? Evidence.Suspects.front().Function
                                              : Evidence.Suspects.front().Function + " (no cure)";
  if (!Evidence.NodeCreator.empty() && !StringRef(Function).starts_with(Evidence.NodeCreator))
    Function += "; node made by " + Evidence.NodeCreator;
  return Function + (Evidence.Pass.empty() ? "" : ", in " + Evidence.Pass);
}

static std::string passText(const FullExplanation &Full) {
  static constexpr StringRef Reasons[] = {
      "",
      "It was running when the compiler failed.",
      "The machine verifier first objects after it.",
      "The IR computes the right result before it, and the wrong one after it.",
      "Its output is the first that the cure changes.",
      ("The code is right until -opt-bisect-limit lets it run. It may only uncover a bug in "
       "another pass."),
      ("The IR is right when it starts, and no optional machine pass is needed. The bug may also "
       "be "
       "in a required pass after it."),
      "The optimizer's pipeline passes up to it, and fails with it."};
  std::string Text = Reasons[size_t(Full.PassBasis)].str();
  if (!Full.UncoveringPass.empty())
    Text +=
        " The failure also needs the pass '" + Full.UncoveringPass + "', which only uncovers it.";
  return Text;
}

static std::string gapText(const ExplanationGap &Gap) {
  switch (Gap.What) {
  case ExplanationGap::NoFastPath:
    return "No function can be named without a libLLVM to patch: " + Gap.Detail + ".";
  case ExplanationGap::OnlyInLlc:
    return "No function can be named, because the case fails in llc and not in its libLLVM alone. "
           "It may need a flag that only llc has, or depend on the contents of freed memory.";
  case ExplanationGap::InOptimizer:
    return "No function can be named, because the bug is in opt and only the backend is patched. "
           "`lanefuzz reduce` writes a test for it.";
  case ExplanationGap::NoSymbols:
    return "This libLLVM is stripped, so most functions have only an address. Install its static "
           "archives (Debian's llvm-" +
           Gap.Detail + "-dev) for their names.";
  case ExplanationGap::NoLines:
    return "There are no line numbers, because this libLLVM has no debug information.";
  case ExplanationGap::NoLlc:
    return "The IR passes were not examined, because this compiler has no llc.";
  case ExplanationGap::NoOpt:
    return "It was not tried after opt -O2, because this compiler has no opt.";
  case ExplanationGap::OutOfTime:
    return "Time ran out before every step was done. Reduce the case first, or raise --time.";
  }
  llvm_unreachable("every gap has its text");
}

static std::string changeText(const FullExplanation::FlagChange &Change) {
  if (Change.Added.empty())
    return "without " + quoteWords(Change.Removed);
  return "with " + quoteWords(Change.Added);
}

static std::string section(const Twine &Heading, ArrayRef<std::string> Lines) {
  std::string Text = Lines.empty() ? "" : ("\n" + Heading + "\n").str();
  for (const std::string &Line : Lines)
    Text += "  " + Line + "\n";
  return Text;
}

static std::vector<std::string> placeLines(ArrayRef<CodeLocation> Places) {
  std::vector<std::string> Lines;
  llvm::append_range(Lines, llvm::map_range(Places.take_front(MaxFrames), placeText));
  return Lines;
}

static std::vector<std::string> suspectLines(const FullExplanation &Full) {
  const Explanation &Evidence = Full.Evidence;
  std::vector<std::string> Lines;
  for (auto [Index, Suspect] : llvm::enumerate(Evidence.Suspects))
    llvm::append_values(Lines,
                        std::to_string(Index + 1) + ". " +
                            placeText({Suspect.Function, Suspect.Source, Suspect.Line}),
                        "   " + evidenceText(Suspect, Evidence, Full.Failing.Failure.Result));
  if (!Lines.empty() && !Evidence.BestCure)
    Lines.push_back("Nothing cures it, of " + std::to_string(Full.Trials) +
                    " patches tried, so these are less certain. The cause may be missing code, or "
                    "an entry in a legality table or a .td file.");
  return Lines;
}

static std::vector<std::string> triggerLines(const FullExplanation &Full) {
  const std::vector<std::string> &Failing = Full.Evidence.FailingCPUs, &Passing = Full.PassingCPUs;
  std::vector<std::string> Lines;
  if (usesOpt(Full.Failing.Subject.Tgt))
    return Lines;
  if (Failing.empty() && !Passing.empty())
    Lines.emplace_back("It fails for none of the common CPUs with a plain -mcpu.");
  if (!Failing.empty())
    Lines.push_back("It fails for -mcpu=" + llvm::join(Failing, ", ") + ".");
  if (!Failing.empty() && !Passing.empty())
    Lines.push_back("It passes for -mcpu=" + llvm::join(Passing, ", ") + ".");
  std::vector<std::string> Changes;
  llvm::append_range(Changes, llvm::map_range(Full.Workarounds, changeText));
  Lines.push_back(Changes.empty() ? "No change of one flag was found that makes it pass."
                                  : "It passes " + llvm::join(Changes, ", or ") + ".");
  if (llvm::none_of(Full.Gaps, [](auto &Gap) { return Gap.What == ExplanationGap::NoOpt; }))
    Lines.emplace_back(Full.Evidence.FailsAfterOpt ? "It still fails after opt -O2."
                                                   : "It does not fail after opt -O2.");
  return Lines;
}

static std::string goodAssemblyTitle(const Explanation &Evidence) {
  const std::string &Compiler = Evidence.Assembly.GoodCompiler;
  if (!Compiler.empty())
    return "Assembly from LLVM " + Compiler + ", which passes";
  return "Assembly with the cure" + (Evidence.BestCure ? " in " + Evidence.BestCure->Function : "");
}

std::string assemblyComparison(const Explanation &Evidence, StringRef Compiler) {
  const AssemblyComparison &Both = Evidence.Assembly;
  if (Both.Bad.empty() || Both.Good.empty())
    return "";
  return sideBySide("Assembly from LLVM " + Compiler.str(), assemblyLines(Both.Bad),
                    goodAssemblyTitle(Evidence), assemblyLines(Both.Good));
}

static std::string assemblyText(const FullExplanation &Full) {
  if (std::string Compared = assemblyComparison(Full.Evidence, Full.Compiler); !Compared.empty())
    return "\n" + Compared;
  const auto &[Bad, Good, GoodCompiler] = Full.Evidence.Assembly;
  std::vector<std::string> Lines = assemblyLines(Bad + Good);
  if (Lines.size() > MaxListing) {
    Lines.resize(MaxListing);
    Lines.emplace_back("...");
  }
  return section(Bad.empty() ? goodAssemblyTitle(Full.Evidence) + ":"
                             : "Assembly (no installed release is known to be right):",
                 Lines);
}

std::string explanationText(const FullExplanation &Full) {
  const auto &[Subject, Bug] = Full.Failing;
  std::string Text = "LLVM " + Full.Compiler + ": " + verdictName(Bug.Result).str() + ": " +
                     headlineOf(Bug) + "\n";
  if (usesOpt(Subject.Tgt))
    Text += "opt " + quoteWords(optArgs(Subject.Tgt)) + " | ";
  Text += "llc " + quoteWords(Subject.Tgt.args()) + "\n";
  if (Bug.Sig.isDivergence(Bug.Result))
    Text += "This is a known divergence. " + hintOf(Bug) + "\n";
  Text += section("Likeliest functions:", suspectLines(Full));
  if (!Full.Evidence.Pass.empty())
    Text += section("Pass: " + Full.Evidence.Pass, passText(Full));
  Text += section("The node was made in:", placeLines(Full.NodeFrames));
  if (Full.NodeFrames.empty())
    Text += section("It crashed in:", placeLines(Full.CrashFrames));
  Text += section(Full.Loop.size() > 1 ? "These functions undo each other's work:"
                                       : "This function makes nodes without end:",
                  placeLines(Full.Loop));
  Text += section("What triggers it:", triggerLines(Full)) + assemblyText(Full);
  std::vector<std::string> Gaps;
  llvm::append_range(Gaps, llvm::map_range(Full.Gaps, gapText));
  return Text + section("Missing from this explanation:", Gaps);
}

static json::Array arrayOf(ArrayRef<std::string> Texts) {
  return json::Array(llvm::map_range(Texts, printable));
}

static json::Object placeJSON(const CodeLocation &Place) {
  return json::Object{{"function", printable(Place.Function)},
                      {"file", printable(Place.Source)},
                      {"line", Place.Line}};
}

static json::Array placesJSON(ArrayRef<CodeLocation> Places) {
  json::Array Items;
  for (const CodeLocation &Place : Places)
    Items.push_back(placeJSON(Place));
  return Items;
}

json::Object explanationJSON(const Explanation &Evidence, Verdict Result) {
  json::Array Suspects;
  for (const SuspectFunction &Suspect : Evidence.Suspects) {
    json::Object Item = placeJSON({Suspect.Function, Suspect.Source, Suspect.Line});
    Item["evidence"] = printable(evidenceText(Suspect, Evidence, Result));
    Item["cures"] = Suspect.CuresByDoingNothing || Suspect.CuringBranches;
    Suspects.push_back(std::move(Item));
  }
  return json::Object{
      {"verdict", verdictName(Result)},           {"pass", printable(Evidence.Pass)},
      {"suspects", std::move(Suspects)},          {"node_creator", printable(Evidence.NodeCreator)},
      {"cured_by", arrayOf(Evidence.CuredBy)},    {"failing_cpus", arrayOf(Evidence.FailingCPUs)},
      {"fails_after_opt", Evidence.FailsAfterOpt}};
}

json::Object explanationJSON(const FullExplanation &Full) {
  const auto &[Subject, Bug] = Full.Failing;
  json::Object Whole = explanationJSON(Full.Evidence, Bug.Result);
  Whole["llvm"] = printable(Full.Compiler);
  Whole["title"] = printable(headlineOf(Bug));
  Whole["llc_args"] = arrayOf(Subject.Tgt.args());
  Whole["pass_evidence"] = printable(passText(Full));
  Whole["frames"] = placesJSON(Full.CrashFrames);
  Whole["node_frames"] = placesJSON(Full.NodeFrames);
  Whole["loop"] = placesJSON(Full.Loop);
  Whole["passing_cpus"] = arrayOf(Full.PassingCPUs);
  Whole["workarounds"] =
      json::Array(llvm::map_range(Full.Workarounds, [](const auto &Change) -> json::Value {
        return json::Object{{"remove", arrayOf(Change.Removed)}, {"add", arrayOf(Change.Added)}};
      }));
  Whole["assembly"] = printable(StringRef(assemblyText(Full)).ltrim('\n'));
  Whole["missing"] = json::Array(llvm::map_range(
      Full.Gaps, [](const ExplanationGap &Gap) { return printable(gapText(Gap)); }));
  return Whole;
}

} // namespace lanefuzz
