#include "reports/ExportReport.h"

#include "harness/support/Text.h"
#include "reports/EmulatorReport.h"
#include "reports/OutcomeText.h"

namespace lanefuzz {
namespace json = llvm::json;

static std::string whatItExpects(const ExportSummary &Summary) {
  switch (Summary.Expects) {
  case Expectation::FixedCode:
    return "It fails on LLVM " + Summary.Bad + " and passes on " + Summary.Fixed + ".";
  case Expectation::WrongCode:
    return "It checks for the wrong code of LLVM " + Summary.Bad + ", and passes there.";
  case Expectation::Crash:
    return "It expects LLVM " + Summary.Bad + " to fail, and passes there.";
  case Expectation::Nothing:
    return "It is marked UNSUPPORTED, because LLVM " + Summary.Bad + " cannot finish it.";
  }
  llvm_unreachable("every expectation is handled");
}

std::string exportText(const ExportSummary &Summary) {
  std::string Text = "Wrote " + Summary.Path + ". " + whatItExpects(Summary) + '\n';
  for (const ExportedFunction &F : Summary.Functions) {
    Text += "  @" + F.Name + ": " + oneLine(headlineOf(F.Before), 200) + '\n';
    if (isEmulator(F.Before.RanOn))
      Text += "    " + emulationCaveat({.RanOn = F.Before.RanOn}) + '\n';
    if (Summary.Fixed.empty())
      continue;
    if (F.After.Result != Verdict::Ok || !F.After.ran())
      Text += "    Read the fixed code yourself: " + summaryOf(F.After) + '\n';
    else
      Text +=
          "    The fixed code was run (" + F.After.RanOn + ") and agrees with the interpreter.\n";
  }
  if (!Summary.Script.empty())
    Text += "The checks are from " + Summary.Script + ".\n";
  if (Summary.Fixed.empty())
    Text += "Commit it before the fix. With the fix, export it again with --fixed BUILD.\n";
  return Text;
}

json::Object exportJSON(const ExportSummary &Summary) {
  static constexpr const char *Names[] = {"fixed-code", "wrong-code", "crash", "nothing"};
  json::Array Functions;
  for (const ExportedFunction &F : Summary.Functions)
    Functions.push_back(
        json::Object{{"name", printable(F.Name)},
                     {"verdict", verdictName(F.Before.Result)},
                     {"llc_args", json::Array(llvm::map_range(F.Tgt.args(), printable))},
                     {"ran_on", F.After.RanOn}});
  return json::Object{{"test", printable(Summary.Path)},
                      {"expects", Names[static_cast<unsigned>(Summary.Expects)]},
                      {"llvm", printable(Summary.Bad)},
                      {"fixed", printable(Summary.Fixed)},
                      {"functions", std::move(Functions)},
                      {"script", printable(Summary.Script)},
                      {"notes", json::Array(llvm::map_range(Summary.Notes, printable))}};
}

} // namespace lanefuzz
