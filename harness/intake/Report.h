// Reads a log, a mail or an issue thread in one pass: its failures, its programs and its commands.
#pragma once

#include "harness/intake/Extractor.h"
#include "harness/intake/Listings.h"
#include "harness/intake/ModuleTarget.h"
#include "harness/intake/Paste.h"
#include "harness/signature/LogScanner.h"

namespace lanefuzz {

struct PastedModule {
  Case Program;
  /// What was changed to get it, and where its flags came from; a line each.
  std::vector<std::string> Repairs;
  uint64_t FirstLine = 0, LastLine = 0;
  /// The front end that made it, if it came as source.
  std::shared_ptr<FrontEnd> MadeBy;
};

struct Report {
  Extraction Found;
  FoundCommands Commands;
  std::vector<Listing> Listings;
  /// The first block in Markdown fences that holds MLIR, if any.
  std::string MLIR;
  /// The reader sets Title and Mentioned. The rest is for the caller to set, before it takes any
  /// module.
  TargetContext Context;
  /// The release in "clang version N", or 0.
  unsigned ClangRelease = 0;
  /// The file name of the script that clang says it left after a crash.
  std::string BundleScript;

  /// Whether it holds IR or MIR.
  bool hasModule() const;

  /// That block of MLIR, with the target of the first command.
  Case mlirCase(std::vector<std::string> &Repairs) const;

  /// The MIR if that is what the report is about, or else the IR. Repairs each excerpt and gives it
  /// its target: that of its own RUN line, else of the nearest command, else its own. One that
  /// passes a limit is moved to Found.Skipped.
  std::vector<PastedModule> takeModules();
};

/// Text starts as a program in MLIR does.
bool looksLikeMLIR(StringRef Text);

/// Its memory is bounded, whatever the length of the text.
class ReportReader {
public:
  /// If WholeFile is known, the text is a program in it, whose first comments may hold a command.
  explicit ReportReader(std::function<void(Failure &&)> OnFailure,
                        Syntax WholeFile = Syntax::Unknown)
      : IsWholeFile(WholeFile != Syntax::Unknown), Log(std::move(OnFailure)), Listings(WholeFile) {}

  void feed(StringRef Line, uint64_t Number);
  Report finish();

private:
  void feedClean(StringRef Line, uint64_t Number, unsigned Damaged);
  void collectMLIR(StringRef Line);
  void collectFacts(StringRef Line, uint64_t Number);

  bool IsWholeFile;
  std::string Buffer;
  GutterStripper Gutters;
  LogScanner Log;
  Extractor Modules;
  CommandFinder Commands;
  ListingFinder Listings;
  /// The fenced block that is being read.
  std::optional<std::string> Fenced;
  Report Result;
};

} // namespace lanefuzz
