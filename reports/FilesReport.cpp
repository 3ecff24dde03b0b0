#include "reports/FilesReport.h"

#include "harness/model/RunLine.h"
#include "harness/support/Text.h"
#include "reports/OutcomeText.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

std::string fileText(StringRef Path, ArrayRef<JudgedCase> Cases) {
  std::string Text;
  for (const JudgedCase &Judged : Cases)
    for (const SweepRow &Row : Judged.Rows) {
      Text += llvm::formatv("{0}: LLVM {1}: {2}: {3}\n", Path, Row.Release.name(),
                            verdictName(Row.Seen.Result), summaryOf(Row.Seen));
      if (isBug(Row.Seen.Result))
        Text += "  command: " + shellCommand(Judged.Tgt) + "\n";
    }
  return Text;
}

void FileTotals::add(ArrayRef<JudgedCase> Cases, bool AnyBug, bool AnyOk) {
  bool AllRan = true;
  for (const JudgedCase &Judged : Cases)
    for (const SweepRow &Row : Judged.Rows)
      AllRan &= Row.Seen.Result != Verdict::Ok || Row.Seen.ran();
  ++(AnyBug ? Failing : !AnyOk ? NotJudged : AllRan ? Right : OnlyCompiled);
}

std::string FileTotals::text() const {
  return llvm::formatv("{0}: {1} failed, {2} ran and gave the right result, {3} only compiled, {4} "
                       "without a verdict on LLVM.",
                       counted(Failing + Right + OnlyCompiled + NotJudged, "file"), Failing, Right,
                       OnlyCompiled, NotJudged);
}

} // namespace lanefuzz
