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
    std::vector<Bug> Bugs = groupFindings(Campaign.findings());
    if (Output == "-") {
      print(markdownReport(Campaign, Bugs, Runs));
      return 0;
    }
    LF_CHECK(AsHTML ? writePage(Campaign, Bugs, Runs)
                    : writeFile(Output, markdownReport(Campaign, Bugs, Runs)));
    if (AsJSON)
      printJSON(llvm::json::Object{{"report", printable(Output)},
                                   {"findings", Campaign.findings().size()}});
    else
      print("Wrote " + Output + ". " + bugTotals(Bugs) + ".");
    return 0;
  }

private:
  /// The page may be far larger than what is held in memory.
  Error writePage(const Store &Campaign, ArrayRef<Bug> Bugs, ArrayRef<RunRecord> Runs) const {
    Error Failure = llvm::writeToOutput(Output, [&](llvm::raw_ostream &OS) {
      writeHtmlReport(OS, Campaign, Bugs, Runs);
      // A stream that is destroyed with an error on it ends the program.
      auto &File = static_cast<llvm::raw_fd_ostream &>(OS);
      File.flush();
      std::error_code Code = File.error();
      File.clear_error();
      return llvm::errorCodeToError(Code);
    });
    if (Failure)
      return makeError("cannot write " + Output + ": " +
                       llvm::errorToErrorCode(std::move(Failure)).message());
    return Error::success();
  }

  std::string Folder;
  std::string Output;
  bool AsJSON = false;
};

} // namespace

std::unique_ptr<Command> makeReportCommand() { return std::make_unique<ReportCommand>(); }

} // namespace lanefuzz
