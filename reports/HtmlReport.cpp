// The page is page/report.html. All that varies reaches it as JSON, which its scripts show as text
// and never as markup; page/2-data.js describes the values. They are written a batch at a time, so
// memory does not grow with the tests and traces of the campaign.
#include "harness/support/Text.h"
#include "reports/BugFilter.h"
#include "reports/EmulatorReport.h"
#include "reports/FindingsTable.h"
#include "reports/IssueDraft.h"
#include "reports/Markdown.h"
#include "reports/ReleaseText.h"
#include "reports/Report.h"
#include "reports/Reproducer.h"
#include "reports/Statistics.h"
#include "reports/Trace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Compression.h"

#include <set>

namespace lanefuzz {
namespace json = llvm::json;
namespace zlib = llvm::compression::zlib;

static constexpr StringRef Page =
#include "Page.inc"
    ;

static constexpr size_t FindingsInBatch = 200, MaxTest = 64 << 10, MaxLog = 32 << 10;

static json::Array printableArray(ArrayRef<std::string> Texts) {
  return json::Array(llvm::map_range(Texts, printable));
}

static std::string encode(const json::Value &Value) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS.SetBufferSize(1 << 12); // JSON is written a character at a time.
  OS << Value;
  OS.flush();
  return Text;
}

/// Only a "<" can end a script element, and in JSON it can only be inside a string.
static void writeInScript(llvm::raw_ostream &OS, const json::Value &Value) {
  llvm::interleave(llvm::split(encode(Value), '<'), OS, "\\u003c");
}

static void writeElement(llvm::raw_ostream &OS, const Twine &ID, const json::Value &Value,
                         bool Deflate) {
  OS << R"(<script type="text/plain" id=")" << ID << (Deflate ? "\" data-deflated>" : "\">");
  if (Deflate) {
    llvm::SmallVector<uint8_t, 0> Packed;
    zlib::compress(llvm::arrayRefFromStringRef(encode(Value)), Packed, zlib::BestSpeedCompression);
    OS << llvm::encodeBase64(Packed);
  } else {
    writeInScript(OS, Value);
  }
  OS << "</script>\n";
}

/// The names of the compilers that were tried on any finding, oldest first.
static std::vector<std::string> compilersOf(const Store &Campaign) {
  std::vector<ReleaseResult> Compilers;
  std::set<std::string> Seen;
  for (const StoredFinding &F : Campaign.findings())
    for (const ReleaseResult &R : F.releases())
      if (Seen.insert(R.name()).second)
        insertByVersion(Compilers, R, &ReleaseResult::Version);
  std::vector<std::string> Names;
  Names.reserve(Compilers.size());
  for (const ReleaseResult &R : Compilers)
    Names.push_back(R.name());
  return Names;
}

static std::string resultLetters(ArrayRef<ReleaseResult> Releases,
                                 ArrayRef<std::string> Compilers) {
  std::string Letters(Compilers.size(), '-');
  for (const ReleaseResult &R : Releases) {
    char &Letter = Letters[llvm::find(Compilers, R.name()) - Compilers.begin()];
    if (R.Same || R.Result == Verdict::Ok)
      Letter = R.Same ? 'F' : 'P';
    else
      Letter = isBug(R.Result) ? 'D' : 'U';
  }
  return Letters;
}

static std::vector<std::string> mergedIDs(const StoredFinding &F) {
  std::vector<std::string> IDs;
  IDs.reserve(F.Merged.size());
  for (const StoredFinding &Merged : F.Merged)
    IDs.push_back(Merged.ID);
  return IDs;
}

static json::Object summaryJSON(const Bug &Of, ArrayRef<std::string> Compilers) {
  json::Array Findings;
  for (const StoredFinding *F : Of.Findings) {
    std::vector<ReleaseResult> Releases = F->releases();
    Target Flags = F->Tgt;
    if (Flags.Triple == DefaultTriple)
      Flags.Triple.clear();
    Findings.push_back(json::Object{{"id", printable(F->ID)},
                                    {"merged", printableArray(mergedIDs(*F))},
                                    {"verdict", verdictName(F->Result)},
                                    {"title", oneLine(F->Sig.Title, 300)},
                                    {"status", statusName(Of.statusOf(*F))},
                                    {"llvm", printable(F->LLVM)},
                                    {"flags", oneLine(llvm::join(Flags.args(), " "), 300)},
                                    {"range", failingReleases(Releases)},
                                    {"results", resultLetters(Releases, Compilers)},
                                    {"cpus", printableArray(failingCPUs(*F))},
                                    {"ordinary", F->OrdinaryIR.value_or(false)},
                                    {"emulated", onlyEmulated(*F)},
                                    {"count", F->count()},
                                    {"time", F->firstSeen()}});
  }
  return json::Object{{"status", statusName(Of.State)},
                      {"link", isWebAddress(Of.Marked.Link) ? Of.Marked.Link : ""},
                      {"reasons", json::Array(llvm::map_range(Of.Reasons, reasonText))},
                      {"needs_a_look", needsALook(Of)},
                      {"not_reported", isNotReported(Of)},
                      {"findings", std::move(Findings)}};
}

static std::vector<std::string> suspectsOf(const Finding &F) {
  std::vector<std::string> Names;
  if (F.Explained)
    for (const SuspectFunction &Suspect : ArrayRef(F.Explained->Suspects).take_front(5))
      Names.push_back(Suspect.Function);
  return Names;
}

static json::Object detailsJSON(const Store &Campaign, const Bug &Of, const StoredFinding &F,
                                const FindingFiles &Files) {
  std::vector<std::string> Releases, History;
  std::string Last;
  for (const ReleaseResult &R : F.releases()) {
    if (std::exchange(Last, resultText(R)) == resultText(R))
      Releases.back().insert(Releases.back().size() - Last.size() - 2, ", " + R.name());
    else
      Releases.push_back(R.name() + ": " + Last);
  }
  for (const auto &[Check, Meaning] : F.history())
    History.push_back(formatTime(Check.Time) + ": " + recheckText(Check, Meaning));
  std::string Draft;
  if (&F == Of.Findings.front())
    Draft = llvm::expectedToOptional(bugDraft(Campaign, Of)).value_or("");
  Reproducer Code(F, Files.Test);
  bool IsRun = F.Result == Verdict::WrongCode;
  return json::Object{
      {"signature", printable(F.Sig.Text)},
      {"other_titles", printableArray(F.otherTitles())},
      {"pass", printable(F.Sig.Pass)},
      {"suspects", printableArray(suspectsOf(F))},
      {"reduced", F.Reduced},
      {"key", printable(joinKey(F.Key))},
      {"note", caveats(F, onlyEmulated(F))},
      {"releases", printableArray(Releases)},
      {"history", printableArray(History)},
      {"path", printable(Campaign.testPath(F.ID))},
      {"explorer", Code.compilerExplorerLink()},
      {"log", printable(excerpt(IsRun ? Files.Log : withoutGenericFrames(Files.Log), MaxLog))},
      {"function", printable(excerpt(Code.Function, MaxTest))},
      {"command", printable(IsRun ? runCommands(F.Tgt) : Code.compileCommand())},
      {"c", F.InC.Text.empty() ? "" : printable("// " + F.InC.Command + '\n' + F.InC.Text)},
      {"test", printable(excerpt(Files.Test, MaxTest))},
      {"draft", std::move(Draft)}};
}

namespace {

/// The details of some findings, and for each word which of them have it.
class Batch {
public:
  void add(const Store &Campaign, const Bug &Of, const StoredFinding &F) {
    FindingFiles Files;
    if (Error Failure = Campaign.files(F.ID).moveInto(Files))
      Files.Log = llvm::toString(std::move(Failure));
    for (const std::vector<std::string> &Texts :
         {{F.ID, F.Sig.Title, F.Sig.Text, F.Sig.Pass, F.LLVM, F.Hint, joinKey(F.Key),
           Of.Marked.Link, excerpt(Files.Test, MaxTest), excerpt(Files.Log, MaxLog)},
          mergedIDs(F),
          F.otherTitles(),
          F.Tgt.args(),
          failingCPUs(F),
          suspectsOf(F)})
      for (const std::string &Text : Texts)
        addWords(Text);
    Details.push_back(detailsJSON(Campaign, Of, F, Files));
  }

  size_t size() const { return Details.size(); }

  /// The first batch stays readable. It is all that most campaigns have.
  void write(llvm::raw_ostream &OS, size_t Number) && {
    json::Array Index;
    for (const auto &[Word, Places] : Words)
      Index.push_back(json::Array{printable(Word), json::Array(Places)});
    bool Deflate = Number > 0 && zlib::isAvailable();
    writeElement(OS, "details-" + Twine(Number), std::move(Details), Deflate);
    writeElement(OS, "words-" + Twine(Number), std::move(Index), Deflate);
  }

private:
  void addWords(StringRef Text) {
    constexpr size_t AddressLength = 14;
    std::string Lower = Text.lower();
    llvm::SmallVector<StringRef, 64> Tokens;
    llvm::SplitString(Lower, Tokens);
    for (StringRef Word : Tokens) {
      if (Word.size() >= AddressLength &&
          (Word.starts_with("0x00007f") || Word.starts_with("0x5555")))
        continue;
      std::vector<unsigned> &Places = Words[Word];
      if (Places.empty() || Places.back() != size())
        Places.push_back(size());
    }
  }

  json::Array Details;
  llvm::StringMap<std::vector<unsigned>> Words;
};

} // namespace

void writeHtmlReport(llvm::raw_ostream &OS, const Store &Campaign, ArrayRef<Bug> Bugs,
                     ArrayRef<RunRecord> Runs) {
  auto [Before, After] = Page.split("{{data}}");
  std::vector<std::string> Compilers = compilersOf(Campaign);
  OS << Before;
  writeElement(OS, "data",
               json::Object{{"folder", printable(Campaign.folder())},
                            {"compilers", printableArray(Compilers)},
                            {"batch", FindingsInBatch},
                            {"statistics", statisticsJSON(Runs)},
                            {"new_since", latestRoundStart(Runs)},
                            {"corpus", Campaign.corpus().size()},
                            {"warnings", printableArray(Campaign.warnings())}},
               /*Deflate=*/false);
  OS << R"(<script type="text/plain" id="bugs">[)";
  llvm::interleave(
      Bugs, OS, [&](const Bug &Each) { writeInScript(OS, summaryJSON(Each, Compilers)); }, ",\n");
  OS << "]</script>\n";

  Batch Open;
  size_t Written = 0;
  for (const Bug &Each : Bugs)
    for (const StoredFinding *F : Each.Findings) {
      Open.add(Campaign, Each, *F);
      if (Open.size() == FindingsInBatch || F == Bugs.back().Findings.back())
        std::exchange(Open, {}).write(OS, Written++);
    }
  OS << After;
}

} // namespace lanefuzz
