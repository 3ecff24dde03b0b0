#include "harness/signature/LogScanner.h"

#include "harness/signature/Formats.h"
#include "harness/signature/Frames.h"
#include "harness/signature/ShortText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace lanefuzz {

/// A failure is over after this many lines that have nothing to do with it.
static constexpr uint64_t LongestGap = 16;
static constexpr size_t LongestBody = 32 << 10;
static constexpr size_t LongestContext = 1000;
static constexpr size_t MostFrames = 1024;

static std::string signalName(StringRef Words) {
  return llvm::StringSwitch<StringRef>(Words)
      .Cases({"Segmentation fault", "0xC0000005"}, "SIGSEGV")
      .StartsWith("Abort", "SIGABRT")
      .Case("Bus error", "SIGBUS")
      .Case("Illegal instruction", "SIGILL")
      .Default(Words)
      .str();
}

void LogScanner::flush() {
  if (!Open)
    return;
  sign(*Open);
  // "Cannot select:" with no node after it is prose.
  if (Open->Shape != Form::CannotSelect || !Open->Sig.Broad ||
      StringRef(Open->Context).contains_insensitive("error"))
    Report(std::move(*Open));
  Open.reset();
}

bool LogScanner::continues(const FormatMatch &Match) const {
  if (!Open)
    return false;
  Form Old = Open->Shape, New = Match.Row->Shape;
  if (Old == Form::MachineVerifier && New == Old)
    return Stage == InBody; // The verifier lists all its complaints at once.
  if (Old == Form::MLIRConversion && New == Old && !Open->Chain.empty())
    return Open->Chain.front() == Match.Message;
  if (Old == Form::BadImmediate && (New == Form::VerifierError || New == Form::BrokenIR))
    return true;
  if (Old == Form::Unrecognized && New == Old)
    return Open->Message == Match.Message;
  if (!(Match.Row->Traits & Format::Sequel))
    return false;
  if (New == Form::MLIRConversion || New == Form::MachineVerifier)
    return New == Old && (New == Form::MachineVerifier || Open->Message == Match.Message);
  if (New == Form::Unreachable)
    return Old == Form::Legalizer && Stage == InBody;
  // A warning does not explain a crash, and one failure has one stack dump.
  if (Old == Form::Unrecognized || Old == Form::MLIRConversion)
    return false;
  if (Match.Row->Traits & Format::NamesSignal)
    return Open->SignalName.empty();
  return New == Form::StackOverflow || (Stage != InFrames && Open->Command.empty());
}

void LogScanner::start(FormatMatch &Match, StringRef Line) {
  const Format &Row = *Match.Row;
  if (Row.Traits & Format::Harmless)
    return;
  bool Continues = continues(Match);
  if (!Continues) {
    flush();
    Open.emplace(Failure{.Shape = Row.Shape, .Line = LineNumber});
    Open->Context =
        Line.substr(Match.Begin - std::min(Match.Begin, LongestContext / 2), LongestContext);
    Stage = InBody;
    if (Row.Shape == Form::MachineVerifier)
      Open->Pass = std::exchange(Banner, {});
    if (Row.Shape == Form::Unreachable)
      Open->Message = Match.Begin > 8 ? Line.take_front(Match.Begin).trim().str() : Previous;
    else if ((Row.Traits & Format::MessageAbove) && ComplaintLine &&
             LineNumber - ComplaintLine <= LongestGap)
      Open->Message = Complaint;
    else if (!(Row.Traits & Format::NamesSignal))
      Open->Message = Match.Message;
  }
  if (Row.Traits & Format::NamesSignal)
    Open->SignalName = signalName(Match.Message);
  if (Row.Shape == Form::StackOverflow && Open->Shape == Form::Signal)
    Open->Shape = Form::StackOverflow;
  if ((Row.Traits & Format::Sequel) && Stage < InDump)
    Stage = Row.Shape == Form::Signal ? InDump : AfterBody;
  LastEvidence = LineNumber;
}

void LogScanner::startConversion(ConversionLog::Chain Chain) {
  if (Chain.empty())
    return;
  flush();
  Open.emplace(Failure{.Shape = Form::MLIRConversion, .Line = LineNumber, .Message = Chain.back()});
  Open->Chain = std::move(Chain);
  Stage = AfterBody;
  LastEvidence = LineNumber;
}

/// The entries of "Stack dump:". Returns whether Text has any.
static bool readDumpEntries(Failure &F, StringRef Text) {
  static const Pattern Command(R"(Program arguments: (.*?)(?:\s+1\.\s|$))");
  static const Pattern Pass(
      R"(Running pass ['"](.{1,200}?)['"] on (?:function ['"]@?([^'"]{1,200}))?)");
  bool HasCommand = has(Text, "Program arguments: "), HasPass = has(Text, "Running pass ");
  if (HasCommand)
    F.Command = Command.group(Text.take_front(LongestBody));
  if (!HasPass)
    return HasCommand;
  for (const Groups &G : Pass.findAll(Text)) {
    // The running pass is only the verifier. Its "# After ..." banner names the pass that broke the
    // code.
    if (F.Shape != Form::MachineVerifier)
      F.Pass = G[1];
    if (!G[2].empty())
      F.Function = G[2];
  }
  return true;
}

void LogScanner::addDetail(StringRef Text) {
  if (!Open || trim(Text).empty())
    return;
  if (readDumpEntries(*Open, Text)) {
    Stage = InDump;
  } else if (std::optional<Frame> F = parseFrame(Text)) {
    if (Open->Frames.size() < MostFrames)
      Open->Frames.push_back(std::move(*F));
    Stage = InFrames;
  } else if (Stage != InBody) {
    return;
  } else {
    constexpr StringRef Ending = "In function: ";
    StringRef Tree = Text.take_front(position(Text, Ending));
    StringRef Function = Text.substr(Tree.size() + Ending.size());
    if (Open->Body.size() < LongestBody)
      (Open->Body += Tree.take_front(LongestBody)) += '\n';
    if (!Function.empty()) {
      Open->Function = llvm::getToken(Function).first.take_front(200);
      Stage = AfterBody;
    } else if (!(Open->Shape == Form::CannotSelect && has(Text, " = ")) &&
               !(Open->Shape == Form::MachineVerifier && Text.starts_with("- "))) {
      return;
    }
  }
  LastEvidence = LineNumber;
}

void LogScanner::remember(StringRef Line) {
  Line = trim(Line);
  if (Line.empty())
    return;
  Previous = std::string_view(Line.take_front(LongestContext));
  if (Line.starts_with("# After "))
    Banner = StringRef(Previous).drop_front(8);
  // Keep the verifier's message, which reads as a sentence, and skip the IR that it quotes.
  if (llvm::isUpper(Line[0]) || Line.ends_with("!")) {
    Complaint = Previous;
    ComplaintLine = LineNumber;
  }
}

static bool mayBeWrapped(const FormatMatch &Match, StringRef Line) {
  constexpr size_t LongestStart = 80;
  return Match.End == Line.size() && Match.End - Match.Begin < LongestStart &&
         !Line.ends_with("!") &&
         (Match.Row->Shape == Form::Fatal || Match.Row->Shape == Form::Legalizer);
}

/// Whether Line is the rest of a known message that a mailer broke, such as "Cannot" / "select:".
bool LogScanner::completesMessage(StringRef Line, std::string &Joined) {
  size_t Break = Unfinished.size();
  if (Break == 0 || Line.empty())
    return false;
  Joined = std::exchange(Unfinished, {}) + " " + trimLeft(Line).str();
  if (!llvm::isLower(Joined[Break + 1]) || !Open)
    return false;
  std::optional<FormatMatch> Match = findFormat(Joined, 0);
  return Match && Match->Begin < Break && Match->End > Break &&
         (Match->Row->Shape == Form::CannotSelect ||
          (Match->Row->Shape == Form::Legalizer && Joined[Match->End - 1] == '!'));
}

void LogScanner::feed(StringRef Line, uint64_t Number) {
  LineNumber = Number;
  if (Open && LineNumber - LastEvidence > LongestGap)
    flush();
  startConversion(Conversions.feed(Line));
  std::string Joined;
  if (completesMessage(Line, Joined)) {
    Line = Joined;
    Open.reset();
  }
  size_t From = 0;
  while (std::optional<FormatMatch> Match = findFormat(Line, From)) {
    if (From > 0)
      addDetail(Line.slice(From, Match->Begin));
    if (Match->Row->Shape == Form::MLIRConversion)
      startConversion(Conversions.finish());
    start(*Match, Line);
    From = Match->End;
    if (mayBeWrapped(*Match, Line))
      Unfinished = Line.substr(Match->Begin);
  }
  addDetail(Line.substr(From));
  if (From == 0)
    remember(Line);
}

void LogScanner::finish() {
  startConversion(Conversions.finish());
  flush();
}

std::vector<Failure> scanLog(StringRef Log) {
  std::vector<Failure> Failures;
  LogScanner Scanner([&](Failure &&F) { Failures.push_back(std::move(F)); });
  uint64_t Number = 0;
  for (StringRef Line : llvm::split(Log, '\n'))
    Scanner.feed(Line, ++Number);
  Scanner.finish();
  return Failures;
}

} // namespace lanefuzz
