#include "harness/store/Suite.h"

#include "harness/model/RunLine.h"
#include "harness/signature/Pattern.h"
#include "harness/store/Records.h"
#include "harness/support/Files.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {

std::optional<ReleaseRange> ReleaseRange::parse(StringRef Text) {
  static const Pattern Form(R"(^(\d+(?:\.\d+)*)(?:(\+)|-(\d+(?:\.\d+)*))?$)");
  std::optional<Groups> Parts = Form.find(Text);
  if (!Parts)
    return std::nullopt;
  StringRef First = (*Parts)[1], Last = (*Parts)[3];
  if (Last.empty() && (*Parts)[2].empty())
    Last = First;
  ReleaseRange Range{First.str(), Last.str()};
  return Range.contains(First) ? std::optional(Range) : std::nullopt;
}

std::string ReleaseRange::text() const {
  return Last.empty() ? First + "+" : Last == First ? First : First + "-" + Last;
}

bool ReleaseRange::contains(StringRef Version) const {
  Version = Version.take_while([](char C) { return llvm::isDigit(C) || C == '.'; });
  return !olderVersion(Version, First) &&
         (Last.empty() || !olderVersion(Last, Version) || Version.starts_with(Last + "."));
}

std::string recordedSignature(Verdict Result, StringRef SignatureText) {
  // lit and FileCheck look for their keywords anywhere in a line.
  static const Pattern Keyword(
      R"((?:RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE|COM|CHECK[-\w]*):|END\.)");
  std::string Text = StringRef(printable(SignatureText)).trim().str();
  llvm::replace(Text, '\n', ' ');
  for (size_t From = 0; std::optional<StringRef> Found = Keyword.locate(Text, From);) {
    From = Found->end() - Text.data();
    Text.insert(From - 1, " ");
  }
  std::string Prefix = verdictName(Result).str() + ":";
  return Text.starts_with(Prefix) ? Text : Prefix + " " + Text;
}

bool KnownFailure::matches(Verdict Seen, StringRef SignatureText) const {
  return Seen == Result &&
         (Signature == verdictName(Result) ||
          canonicalWording(Signature) == canonicalWording(recordedSignature(Seen, SignatureText)));
}

static std::optional<KnownFailure> parseFailure(StringRef Text) {
  auto [Range, Rest] = llvm::getToken(Text);
  std::optional<ReleaseRange> Releases = ReleaseRange::parse(Range);
  std::optional<Verdict> Result = parseVerdict(Rest.trim().split(':').first);
  if (!Releases || !Result || !isBug(*Result))
    return std::nullopt;
  return KnownFailure{*Releases, *Result, Rest.trim().str()};
}

/// The items of a comma-separated list that start with Prefix, without it.
static std::vector<std::string> itemsAfter(StringRef List, StringRef Prefix) {
  std::vector<std::string> Items;
  for (StringRef Item : llvm::split(List, ','))
    if (Item = Item.trim(); Item.consume_front(Prefix))
      Items.push_back(Item.str());
  return Items;
}

Expected<SuiteTest> SuiteTest::parse(StringRef Path, StringRef Text) {
  SuiteTest Test{Path.str(), Text.str()};
  Text.consume_front("\xef\xbb\xbf");
  std::string Command;
  unsigned Number = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    if (!Line.ltrim().starts_with(";"))
      continue;
    Line = Line.ltrim("; \t").rtrim();
    if (Line.consume_front("RUN:")) {
      bool Continues = Line.consume_back("\\");
      Command += Line;
      if (!Continues)
        Test.RunLines.push_back(splitWords(std::exchange(Command, "")));
    } else if (Line.consume_front("FAILS-ON:")) {
      std::optional<KnownFailure> Failure = parseFailure(Line);
      if (!Failure)
        return makeError(Path + ":" + Twine(Number) +
                         ": FAILS-ON needs releases and a failure, such as '17-21 crash'");
      Test.Failures.push_back(*Failure);
    } else if (Line.consume_front("REQUIRES:")) {
      llvm::append_range(Test.HostFeatures, itemsAfter(Line, "host-"));
    } else if (Line.consume_front("UNSUPPORTED:")) {
      for (const std::string &Release : itemsAfter(Line, "llvm-"))
        if (unsigned Major = 0; llvm::to_integer(Release, Major, 10))
          Test.Unsupported.push_back(Major);
    } else if (Line.consume_front("Assembly checks are from LLVM ")) {
      Line.consumeInteger(10, Test.ChecksFrom);
    } else if (Test.Summary.empty() && !Line.starts_with("CHECK") && !Line.starts_with("NOTE:")) {
      Test.Summary = Line;
    }
  }
  return Test;
}

const KnownFailure *SuiteTest::failureOn(StringRef Version) const {
  auto Found = llvm::find_if(Failures, [&](auto &F) { return F.Releases.contains(Version); });
  return Found == Failures.end() ? nullptr : &*Found;
}

bool SuiteTest::executes() const {
  return llvm::any_of(RunLines, [](auto &Words) { return !Words.empty() && Words[0] == "%t"; });
}

Expected<std::vector<SuiteTest>> readSuite(StringRef Path) {
  namespace fs = llvm::sys::fs;
  std::vector<std::string> Paths;
  if (!fs::is_directory(Path))
    Paths.push_back(Path.str());
  std::error_code Code;
  for (fs::recursive_directory_iterator It(Path, Code, /*follow_symlinks=*/false), End;
       It != End && !Code; It.increment(Code))
    if (llvm::sys::path::extension(It->path()) == ".ll")
      Paths.push_back(It->path());
  if (Code && fs::is_directory(Path))
    return makeError("cannot read " + Path + ": " + Code.message());
  llvm::sort(Paths);
  std::vector<SuiteTest> Tests;
  for (const std::string &File : Paths) {
    LF_TRY(Text, readFile(File));
    LF_TRY(Test, SuiteTest::parse(File, Text));
    Tests.push_back(std::move(Test));
  }
  return Tests;
}

std::string installedSuite() { return installedPath("share/lanefuzz/regress"); }

} // namespace lanefuzz
