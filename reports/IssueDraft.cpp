#include "reports/IssueDraft.h"

#include "harness/support/Text.h"
#include "reports/EmulatorReport.h"
#include "reports/Markdown.h"
#include "reports/SweepReport.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/TargetParser/Triple.h"

namespace lanefuzz {
namespace json = llvm::json;

// GitHub takes 65,536 characters in an issue, and web servers about 8,000 in an address.
static constexpr size_t MaxIR = 32000;
static constexpr size_t MaxLog = 12000;
static constexpr size_t MaxAddress = 8000;

std::string bareIR(StringRef Test) {
  std::string IR;
  for (StringRef Line : llvm::split(Test, '\n')) {
    StringRef Directive = Line.ltrim();
    if (Directive.consume_front(";") &&
        (Directive.ltrim().starts_with("CHECK") || Directive.ltrim().starts_with("RUN:") ||
         Directive.ltrim().starts_with("REQUIRES:") || Directive.contains("Assembly checks are")))
      continue;
    IR += Line.str() + '\n';
  }
  return StringRef(IR).trim().str() + '\n';
}

std::string reproduceCommand(const Finding &F) {
  std::vector<std::string> Words = F.Tgt.args();
  Words.insert(Words.begin(), "llc");
  if (F.Result != Verdict::WrongCode)
    return quoteWords(Words) + " test.ll";
  return quoteWords(Words) + " -filetype=obj test.ll -o t.o\n" +
         "clang -no-pie --rtlib=compiler-rt t.o -lm -o t && ./t";
}

std::string compilerExplorerLink(const Finding &F, StringRef Test) {
  json::Object Compiler{{"id", "llctrunk"}, {"options", printable(quoteWords(F.Tgt.args()))}};
  json::Object Session{{"id", 1},
                       {"language", "llvm"},
                       {"source", printable(bareIR(Test))},
                       {"compilers", json::Array{std::move(Compiler)}}};
  json::Value State = json::Object{{"sessions", json::Array{std::move(Session)}}};
  std::string Encoded = llvm::encodeBase64(llvm::formatv("{0}", State).str());
  llvm::replace(Encoded, '+', '-');
  llvm::replace(Encoded, '/', '_');
  return Encoded.size() > MaxAddress ? "" : "https://godbolt.org/clientstate/" + Encoded;
}

static std::string heading(const Finding &F) {
  llvm::Triple Triple(F.Tgt.Triple);
  StringRef Arch = llvm::Triple::getArchTypePrefix(Triple.getArch());
  return "# " + (Arch.empty() ? "" : "[" + Arch.upper() + "] ") +
         markdownText(oneLine(F.Sig.Title, 200)) + "\n\n";
}

static std::string summary(const Finding &F, bool FoundByFuzzer) {
  static constexpr std::pair<Verdict, StringRef> Deeds[] = {
      {Verdict::Crash, "crashes on"},
      {Verdict::Hang, "does not finish compiling"},
      {Verdict::OutOfMemory, "runs out of memory on"},
      {Verdict::BadMachineCode, "makes code that the machine verifier rejects from"},
      {Verdict::WrongCode, "miscompiles"}};
  const auto *Deed = llvm::find_if(Deeds, [&](auto &Row) { return Row.first == F.Result; });
  std::string Text = "`llc` " + markdownText(F.LLVM) + " " +
                     (Deed == std::end(Deeds) ? "fails on" : Deed->second.str()) + " the IR below";
  Text += F.Sig.Pass.empty() ? "." : ", in the pass " + codeSpan(F.Sig.Pass) + ".";
  if (F.Result == Verdict::WrongCode)
    Text += " The program exits with 0 exactly when it is compiled right.";
  if (onlyEmulated(F))
    Text += " " + markdownText(emulationCaveat(F));
  if (FoundByFuzzer)
    Text += " A fuzzer (lanefuzz) found this case.";
  if (!F.Reduced)
    Text += " The case is not reduced.";
  if (!F.Hint.empty())
    Text += "\n\nNote: " + markdownText(F.Hint);
  return Text + "\n\n";
}

static std::string versions(const Finding &F) {
  if (F.Releases.size() < 2)
    return "Only LLVM " + markdownText(F.LLVM) + " was tried.\n\n";
  std::vector<TableRow> Rows = {{"LLVM", "Result"}};
  for (const ReleaseResult &R : F.Releases) {
    std::string Result = verdictName(R.Result).str();
    if (R.Same)
      Result = "**" + Result + "**";
    else if (isBug(R.Result))
      Result = "a different failure: " + codeSpan(oneLine(R.Title, 200));
    Rows.push_back({markdownText(R.name()), Result});
  }
  return markdownText(rangeSentences(F.Releases)) + "\n\n" + markdownTable(Rows, "ll") + "\n";
}

/// A comment, so that it does not show in the issue.
static std::string reminders(const Finding &F) {
  std::string Text = "<!-- Before you file this, which is for a person to do:\n"
                     "- Check that it still fails on LLVM's main branch.\n"
                     "- Search the tracker for the message, so that it is no duplicate.\n";
  if (!F.Releases.empty() && F.Releases.back().Result == Verdict::Ok)
    Text += "- The newest release tried passes: unless main fails, there is nothing to file.\n";
  if (!F.Reduced)
    Text += "- Make the IR minimal: lanefuzz reduce test.ll -o small.ll\n";
  if (F.Releases.size() < 2)
    Text += "- Find the first bad release: lanefuzz repro --llvm all test.ll\n";
  if (F.Result == Verdict::WrongCode)
    Text += "- Check that the IR is deterministic and free of undefined behaviour.\n";
  return Text + "-->\n";
}

std::string issueDraft(const Finding &F, StringRef Test, StringRef Log, bool FoundByFuzzer) {
  std::string Text = heading(F) + summary(F, FoundByFuzzer);
  Text += "## Reproducer\n\n`test.ll`:\n\n" + codeBlock(excerpt(bareIR(Test), MaxIR), "llvm") +
          "\n" + codeBlock(reproduceCommand(F), "sh") + "\n";
  if (std::string Link = compilerExplorerLink(F, Test); !Link.empty())
    Text += "[Compile it with LLVM's main branch in Compiler Explorer](" + Link + ")\n\n";
  Text += "## Versions\n\n" + versions(F);
  if (!Log.trim().empty())
    Text += (F.Result == Verdict::WrongCode ? "## Wrong result\n\n" : "## Output\n\n") +
            codeBlock(excerpt(Log, MaxLog), "text") + "\n";
  return Text + reminders(F);
}

} // namespace lanefuzz
