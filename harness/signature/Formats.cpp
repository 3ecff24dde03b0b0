#include "harness/signature/Formats.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace lanefuzz {

// clang-format off
static constexpr Format Formats[] = {
    // Instruction selection. The tree of "Cannot select" is read from the failure's body.
    // LLVM changes the case and punctuation of its messages, so rows do not depend on those.
    {Form::Legalizer, R"(((?i:unable to (?:legalize|map) instruction|cannot select)): [^G]*\b(G_\w+))"},
    {Form::Legalizer, R"((?i:(unable to translate instruction): (\w+)))"},
    {Form::CannotSelect, R"((?i:cannot (?:yet )?select):)"},
    {Form::Legalizer, R"((?i:(do not know how to (?:soft[ -]|custom[ -]|type[ -])*(?:split|widen|soften|promote|expand|scalarize|legalize)\b[\w' -]*)!?))"},
    {Form::Legalizer, R"((?i:(don'?t know how to (?:custom[ -]|type[ -])*(?:lower|legalize|expand)\b[\w' -]*)!?))"},

    // Builds with assertions: glibc, then macOS, Windows and musl.
    {Form::Assertion, R"(Assertion [`'](.*?)' failed)"},
    {Form::Assertion, R"(Assertion failed: \((.*?)\), function \S+ file )"},
    {Form::Assertion, R"(Assertion failed: (.*?)(?:, file | \(\S+: \S+: \d+\)))"},
    {Form::Unreachable, R"(UNREACHABLE executed)", Format::Sequel | Format::MessageAbove},

    {Form::MachineVerifier, R"(\*\*\* [Bb]ad machine code: (.*?) \*\*\*)"},
    {Form::MachineVerifier, R"(([Ff]ound \d+ machine code errors))", Format::Sequel},

    {Form::OutOfMemory, R"(LLVM ERROR: ([Oo]ut of memory))"},
    {Form::OutOfMemory, R"(terminat.*\b(std::bad_alloc))"},
    {Form::Fatal, R"((terminate called after throwing an instance of '[\w:]+'))"},

    // glibc's checks of the heap and the stack.
    {Form::Signal, R"(\b((?:free|malloc|realloc|munmap_chunk|malloc_consolidate|mremap_chunk|_int_malloc|tcache_thread_shutdown)\(\): [a-z][\w >()-]*))"},
    {Form::Signal, R"((double free or corruption \([!\w]+\)|corrupted (?:size vs\. prev_size|double-linked list)))"},
    {Form::Signal, R"(\*\*\* (stack smashing detected|buffer overflow detected) \*\*\*)"},
    {Form::Signal, R"((Fatal glibc error: malloc).*)"},
    {Form::Signal, R"(\S*(malloc\.c):\d+: \w+: Assertion .*)"},

    {Form::StackOverflow, R"(AddressSanitizer: stack-overflow|overflowed its stack|### cycle encountered after|Exception Code: 0xC00000FD)", Format::Sequel},
    {Form::OutOfMemory, R"((\w+Sanitizer: (?:hard rss limit exhausted|out of memory|allocator is out of memory)))"},
    {Form::Leak, R"(ERROR: (LeakSanitizer: detected memory leaks))"},
    {Form::Signal, R"((?:ERROR|WARNING): ((?:Address|Memory)Sanitizer: [\w-]+))"},
    {Form::Signal, R"(PLEASE submit a bug report to|Stack dump:)", Format::Sequel},
    {Form::Signal, R"((?:rustc interrupted by|[Pp]rogram received signal|\(signal: \d+,) (SIG(?:SEGV|ABRT|BUS|ILL|FPE)))", Format::Sequel | Format::NamesSignal},
    {Form::Signal, R"((?:signal \(?\d[\d.() -]*: |unable to execute command: )(Segmentation fault|Abort|Bus error|Illegal instruction))", Format::Sequel | Format::NamesSignal},
    {Form::Signal, R"((Segmentation fault|Aborted|Bus error|Illegal instruction) +\(core dumped\))", Format::Sequel | Format::NamesSignal},
    {Form::Signal, R"(^(Segmentation fault)(?:: 11)?$)", Format::Sequel | Format::NamesSignal},
    {Form::Signal, R"(Exception Code: (0xC0000005))", Format::Sequel | Format::NamesSignal},

    // The caller's mistakes.
    {Form::BadImmediate, R"((immarg operand has non-immediate parameter))"},
    {Form::BadImmediate, R"(error: (argument value -?\d+ is outside the valid range.*?\]|invalid rounding argument|scale argument must be .*8|argument to '__builtin_ia32\w+' must be a constant integer))"},
    {Form::NeedsFeature, R"(error: (?:always_inline function )?('\w+' (?:requires|needs) target feature '?[\w.,|()-]*[\w)]'?))"},
    {Form::BrokenIR, R"(([Bb]roken (?:module|function) found))", Format::MessageAbove},
    {Form::VerifierError, R"((input module (?:cannot be verified|is broken)|assembly parsed, but does not verify))", Format::MessageAbove},
    {Form::VerifierError, R"(error: invalid LLVM IR input: )", Format::Prefix},
    {Form::Unrecognized, R"(('[^' ]*' is not a recognized (?:processor|feature)) for this target)"},
    {Form::Unrecognized, R"((unable to get target for '[^']*'|No available targets are compatible with triple "[^"]*"|invalid target '[^']*'))"},
    {Form::Unrecognized, R"((Unknown command line argument '[^']*'|for the --?[\w-]+ option: .*))"},
    {Form::Unrecognized, R"((unknown (?:\w+ pass|pass name) '[^']*'|invalid \w+ pass parameter '[^']*'|run-pass \S+ is not registered))"},
    {Form::Refusal, R"(((?:SSE2?|[xX]87|MMX) register (?:return|argument) with \w+ disabled))"},
    {Form::Refusal, R"((64-bit code requested on a subtarget that doesn't support it))"},
    {Form::Fatal, R"(error: .*?(ran out of registers during register allocation|Undefined temporary symbol))"},
    // Where inline assembly is to blame, this goes on to say so.
    {Form::Fatal, R"(error: .*?(scalar-to-vector conversion failed)$)"},

    {Form::MLIRConversion, R"(failed to legalize operation '([\w.]+)')"},
    {Form::MLIRConversion, R"(failed to legalize (unresolved (?:\w+ )?materialization))"},
    {Form::MLIRConversion, R"((?:cannot be converted to LLVM IR: missing .* for op:|LLVM Translation failed for operation:) ([\w.]+))", Format::Sequel},
    {Form::MLIRConversion, R"(Dialect `\w+' not found for custom op '([\w.]+)')"},
    {Form::ParseError, R"(error: ((?:'\w+\.[\w.]+' op |custom op '|use of undeclared SSA value).*))"},

    // What FileCheck says, and what a test tells it to look for.
    {Form::Refusal, R"((?:\.(?:ll|mlir):\d+:\d+: error: [A-Z][\w-]*: |(?:;|//) *(?:CHECK|ERR)[\w-]*:).*)", Format::Harmless},
    {Form::ParseError, R"((?:error: [^\s:]+|\b(?:opt|lli|llvm-as)[\d-]*): [^:]*:(?:(\d+:\d+):)? error: )", Format::Prefix},
    {Form::ParseError, R"(\.(?:ll|mlir|mir):(?:\d+ offset :)?(\d+:\d+): error: )", Format::Prefix},
    // llc, rustc and Julia; clang; linkers that compile.
    {Form::Fatal, R"(LLVM ERROR: |error in backend: |LLVM fatal error: )", Format::Prefix},
};

/// Fatal errors that are no crash: LLVM has understood the request and declines it. "Not supported"
/// alone does not show that, since the backend also says it of instructions that it chose itself.
static constexpr StringRef Refusals =
    R"((?i)(?:target|machO|ELF|COFF) does(?: not|n't) support|stack realignment in presence|)"
    R"((?:convention|prototype|attribute|model|relocation|section|varargs?)\b.* (?:not|only) supported|)"
    R"(unsupported (?:calling conv|x86 interrupt|GC|stack prob|architecture)|)"
    R"(invalid register name|is allocatable|inline asm|marked musttail|nest register in use|)"
    R"(interrupts may not|segmented stacks|COMDAT|section type conflict|invalid section specifier|)"
    R"(used external function)";
static constexpr StringRef EnvironmentFaults = R"(IO failure on output stream|No space left)";
// clang-format on

/// Bounds on the length of the text that a row can match.
static constexpr size_t ShortestMatch = 10, LongestMatch = 1000;

ArrayRef<Format> allFormats() { return Formats; }

static Pattern anyFormat() {
  std::string Source;
  for (const Format &Row : Formats)
    Source += (Twine(Source.empty() ? "" : "|") + "(?:" + Row.Source + ")").str();
  return Pattern(Source);
}

static std::optional<FormatMatch> formatAt(StringRef Line, size_t At) {
  static const std::vector<Pattern> Compiled = [] {
    std::vector<Pattern> All;
    for (const Format &Row : Formats)
      All.emplace_back(Row.Source);
    return All;
  }();
  static const PatternSet Candidates(
      llvm::map_to_vector(Formats, [](const Format &Row) { return Row.Source; }));
  for (int Index : Candidates.matching(Line.substr(At, LongestMatch))) {
    const Format &Row = Formats[Index];
    std::optional<Groups> Found = Compiled[Index].matchAt(Line, At);
    if (!Found)
      continue;
    FormatMatch Match{&Row, At, At + Found->front().size(), {}};
    for (StringRef Part : llvm::drop_begin(*Found))
      if (!Part.empty())
        Match.Message += ((Match.Message.empty() ? "" : ": ") + Part.rtrim()).str();
    return Match;
  }
  return std::nullopt;
}

/// Takes the message that follows a prefix. It ends with the line or, in a log that has lost its
/// line breaks, where the next line would have begun.
static void takeRestOfLine(FormatMatch &Match, StringRef Line) {
  static const Pattern Break(R"(PLEASE submit|Stack dump:|LLVM ERROR: |```)");
  static const Pattern Refused(Refusals), Environment(EnvironmentFaults);
  static constexpr Format RefusalRow{Form::Refusal, ""}, EnvironmentRow{Form::Environment, ""};
  std::optional<StringRef> Next = Break.locate(Line, Match.End);
  StringRef Rest = Line.slice(Match.End, Next ? Next->begin() - Line.begin() : Line.size());
  Match.End += Rest.size();
  if (Match.Begin > 0 && Line[Match.Begin - 1] == '`')
    Rest = Rest.split('`').first;
  Match.Message += ((Match.Message.empty() ? "" : ": ") + Rest.trim()).str();
  if (Match.Row->Shape == Form::Fatal && Environment.occursIn(Rest))
    Match.Row = &EnvironmentRow;
  else if (Match.Row->Shape == Form::Fatal && Refused.occursIn(Rest))
    Match.Row = &RefusalRow;
}

/// Looks through a window, since one search may read to the end of what it is given, and a long
/// line may take many.
static std::optional<FormatMatch> leftmostFormat(StringRef Line, size_t From) {
  static const Pattern Any = anyFormat();
  while (From + ShortestMatch <= Line.size()) {
    std::optional<StringRef> Place = Any.locate(Line.take_front(From + 2 * LongestMatch), From);
    size_t At = Place ? Place->begin() - Line.begin() : StringRef::npos;
    if (At > From + LongestMatch)
      From += LongestMatch;
    else if (std::optional<FormatMatch> Match = formatAt(Line, At))
      return Match;
    else
      From = At + Place->size();
  }
  return std::nullopt;
}

std::optional<FormatMatch> findFormat(StringRef Line, size_t From) {
  std::optional<FormatMatch> Match = leftmostFormat(Line, From);
  while (Match && (Match->Row->Traits & Format::Prefix)) {
    std::optional<FormatMatch> Inner = formatAt(Line, Match->End);
    if (!Inner) {
      takeRestOfLine(*Match, Line);
      break;
    }
    Match = std::move(Inner);
  }
  return Match;
}

} // namespace lanefuzz
