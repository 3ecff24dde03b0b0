#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "reports/FindingsTable.h"
#include "reports/Report.h"
#include "tools/CampaignFolder.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace {

class ReportCommand : public Command {
public:
  CommandHelp help() const override {
    return {"report", "Write a campaign as one HTML page, or as a Markdown summary",
            "lanefuzz report out\n"
            "lanefuzz report out -o summary.md\n"
            "lanefuzz report out -o - >> \"$GITHUB_STEP_SUMMARY\""};
  }

  void declare(Flags &F) override {
    F.text("DIR", "DIR", Folder, "The campaign folder").required();
    F.text("--out,-o", "FILE", Output,
           "FILE.html, FILE.md, or - for Markdown on standard output (default: DIR/report.html)");
    F.json(AsJSON);
  }

  Expected<int> run(const StopFlag &) override {
    if (Output.empty())
      Output = joinPath(Folder, "report.html");
    std::string Extension = llvm::sys::path::extension(Output).lower();
    bool AsHTML = Extension == ".html" || Extension == ".htm";
    if (!AsHTML && Extension != ".md" && Output != "-")
      return makeError("cannot tell the format of " + Output + "; name it FILE.html or FILE.md");
    if (AsJSON && Output == "-")
      return makeError("--json and -o - both want standard output");

    LF_TRY(Campaign, Store::open(Folder));
    LF_TRY(Runs, Campaign.readRuns());
    printWarnings(Campaign);
    std::string Text = AsHTML ? htmlReport(Campaign, Runs) : markdownReport(Campaign, Runs);
    if (Output == "-") {
      print(Text);
      return 0;
    }
    LF_CHECK(writeFile(Output, Text));
    if (AsJSON)
      printJSON(llvm::json::Object{{"report", printable(Output)},
                                   {"findings", Campaign.findings().size()}});
    else
      print("Wrote " + Output + ". " + bugTotals(groupFindings(Campaign.findings())) + ".");
    return 0;
  }

private:
  std::string Folder;
  std::string Output;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeReportCommand() { return std::make_unique<ReportCommand>(); }

} // namespace lanefuzz
