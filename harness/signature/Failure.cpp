#include "harness/signature/Failure.h"

#include "harness/signature/Dag.h"
#include "harness/signature/Frames.h"
#include "harness/signature/Pattern.h"
#include "harness/signature/ShortText.h"
#include "harness/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

static constexpr size_t LongestMessage = 240;

static bool isScalarType(StringRef Word) {
  return (Word.consume_front("i") || Word.consume_front("f") || Word.consume_front("bf")) &&
         !Word.empty() && llvm::all_of(Word, llvm::isDigit);
}

static std::string stableWord(StringRef Word, bool KeepTypes) {
  if (llvm::isDigit(Word[0]) ||
      (Word.size() > 1 && Word[0] == 't' && llvm::all_of(Word.drop_front(), llvm::isDigit)))
    return "N";
  StringRef Element = Word;
  Element.consume_front("nx");
  bool IsVector = Element.consume_front("v");
  Element = Element.drop_while(llvm::isDigit);
  if (IsVector && isScalarType(Element))
    return KeepTypes ? (Word.take_until(llvm::isDigit) + "N" + Element).str() : "T";
  return !KeepTypes && isScalarType(Word) ? "T" : Word.str();
}

std::string stableMessage(StringRef Message, bool KeepTypes) {
  std::string Result;
  for (Message = Message.trim().rtrim("!."); !Message.empty();) {
    bool IsValue = Message[0] == '%' || Message[0] == '@' || Message[0] == '$';
    if (IsValue || !(llvm::isAlnum(Message[0]) || Message[0] == '_')) {
      Result += Message[0];
      Message = Message.drop_front();
      if (!IsValue)
        continue;
    }
    StringRef Word = Message.take_while(
        [&](char C) { return llvm::isAlnum(C) || C == '_' || (IsValue && C == '.'); });
    Message = Message.drop_front(Word.size());
    Result += IsValue ? "_" : stableWord(Word, KeepTypes);
  }
  return Result;
}

std::string stablePassName(StringRef Name) {
  static constexpr std::pair<StringRef, StringRef> Aliases[] = {
      {"instruction-selection", "isel"},
      {"x86-isel", "isel"},
      {"finalize-isel", "finalize-isel"},
      {"expand-isel-pseudo", "finalize-isel"},
      {"assembly-printer", "asm-printer"},
      {"register-coalesc", "register-coalescer"},
      {"compressing-evex", "compress-evex"},
      {"expand-large-", "expand-ir"},
      {"expand-fp", "expand-ir"},
      {"expand-ir-inst", "expand-ir"},
      {"prologue-epilogue", "prologue-epilogue"},
      {"two-address", "two-address"},
      {"post-ra-pseudo", "post-ra-pseudos"},
      {"dependency-fix", "execution-domain-fix"},
      {"execution-domain", "execution-domain-fix"},
      {"module-verifier", "verify"},
  };
  std::string Slug;
  for (char C : Name.split('<').first) {
    if (llvm::isAlnum(C))
      Slug += llvm::toLower(C);
    else if (!Slug.empty() && Slug.back() != '-')
      Slug += '-';
  }
  StringRef Stable = StringRef(Slug).rtrim('-');
  for (auto [Part, Alias] : Aliases)
    if (Stable.contains(Part))
      return Alias.str();
  Stable.consume_back("-pass");
  return Stable.str();
}

/// " in isel", or nothing.
static std::string inPass(const Failure &F) {
  return F.Pass.empty() ? "" : " in " + stablePassName(F.Pass);
}

/// Fills in a signature whose text is the message.
static void signMessage(Failure &F, StringRef Label, StringRef Message) {
  F.Sig.Title = (Label + Message).str();
  F.Sig.Text = Label.str() + stableMessage(Message);
  F.Sig.Kind = Label.str() + stableMessage(Message, /*KeepTypes=*/false);
}

static void signCannotSelect(Failure &F) {
  static const Pattern Intrinsic(R"(^[\s>]*(?i:(?:target )?intrinsic)[\s>]+%([\w.]*\w))");
  const std::string Label = "Cannot select";
  if (StringRef Name = has(F.Body, "intrinsic") ? Intrinsic.group(F.Body) : ""; !Name.empty()) {
    F.Sig.Text = F.Sig.Title = Label + ": intrinsic %" + Name.str();
    F.Sig.Kind = Label + ": intrinsic";
    F.Sig.Operation = Name;
    return;
  }
  std::vector<DagNode> Nodes = parseDag(StringRef(F.Body).take_front(200), 1);
  if (Nodes.empty()) {
    F.Sig.Text = F.Sig.Title = F.Sig.Kind = Label;
    F.Sig.Broad = true;
    return;
  }
  std::string Name = Nodes[0].Name.str();
  F.Sig.Title = Label + ": " + Nodes[0].Types.str() + " = " + Name;
  F.Sig.Text = Label + ": " + stableMessage((Nodes[0].Types + " = " + Name).str());
  F.Sig.Kind = Label + ": " + stableMessage(Name);
  F.Sig.Operation = Name;
}

static void signAssertion(Failure &F) {
  // Prefer the assertion's message, which changes less often than its condition.
  static const Pattern Words(R"re((?:&& *|^!)"(.*)")re"), Header(R"(\.h(?::\d|, line|: ))");
  StringRef Said = Words.group(F.Message);
  signMessage(F, "Assertion failed: ", Said.empty() ? StringRef(F.Message) : Said);
  // An assertion in a header, such as that in cast<>, can fail for any of its many callers.
  F.Sig.Broad = Header.occursIn(F.Context);
  if (F.Sig.Broad)
    F.Sig.Text += inPass(F);
}

static void signMachineVerifier(Failure &F) {
  static const Pattern Opcode(R"(- instruction: (?:\d+B\s+)?(?:.*? = )?(?:[a-z-]+ )*([A-Z]\w+))");
  signMessage(F, "Bad machine code: ", F.Message);
  F.Sig.Operation = Opcode.group(F.Body);
  if (!F.Sig.Operation.empty())
    F.Sig.Title += " (" + F.Sig.Operation + ")";
  if (!F.Pass.empty())
    F.Sig.Text += " after " + stablePassName(F.Pass);
  F.Sig.Broad = true;
}

/// Neither the signal nor glibc's message is in the text, since a corrupt heap varies both. A frame
/// is used only if no pass is known, because which frames have names depends on the symbolizer.
static void signSignal(Failure &F) {
  ArrayRef<Frame> Frames = faultingFrames(F.Frames);
  const Frame *Named = llvm::find_if(Frames, [](const Frame &Each) {
    return StringRef(Each.Name).starts_with("llvm::") || StringRef(Each.Name).starts_with("mlir::");
  });
  std::string Where = inPass(F);
  if (Where.empty() && Named != Frames.end())
    Where = " in " + Named->Name;
  std::string Shown = F.Pass.empty() ? Where : " in " + F.Pass;
  F.Sig.Broad = true;
  if (F.Shape != Form::Signal) {
    bool IsLeak = F.Shape == Form::Leak;
    F.Sig.Text = F.Sig.Kind = (IsLeak ? "memory leak" : "stack overflow") + Where;
    F.Sig.Title = (IsLeak ? "Memory leak" : "Stack overflow") + Shown;
    return;
  }
  F.Sig.Text = F.Sig.Kind = "fatal signal" + Where;
  StringRef What = F.Message.empty() ? F.SignalName : F.Message;
  F.Sig.Title = (What.empty() ? "Fatal signal" : What.str()) + Shown;
  if (Frames.empty() || F.Pass.empty())
    return;
  const Frame &First = Frames.front();
  F.Sig.Frame = First.Name.empty() ? "offset " + siteOf(First) : First.Name;
  F.Sig.Kind += " at " + F.Sig.Frame;
  if (!First.Name.empty())
    F.Sig.Title += " (" + First.Name + ")";
}

static void signParseError(Failure &F) {
  signMessage(F, "", StringRef(F.Message).ltrim("0123456789: "));
  F.Sig.Title = F.Message;
}

static void signConversion(Failure &F) {
  F.Sig.Text = F.Sig.Kind = "MLIR did not convert " + F.Message;
  F.Sig.Title = "MLIR failed to legalize '" + F.Message + "'";
}

static Verdict verdictOf(const Failure &F) {
  switch (F.Shape) {
  case Form::MachineVerifier:
    return Verdict::BadMachineCode;
  case Form::OutOfMemory:
    return Verdict::OutOfMemory;
  case Form::BrokenIR: // llc verifies its input before any pass runs.
    return F.Pass.empty() ? Verdict::InvalidIR : Verdict::Crash;
  case Form::ParseError:
  case Form::VerifierError:
    return Verdict::InvalidIR;
  case Form::Unrecognized:
  case Form::MLIRConversion:
    return Verdict::Unsupported;
  case Form::Refusal:
  case Form::NeedsFeature:
    return Verdict::Misuse;
  case Form::BadImmediate: // "immarg" is the verifier's word.
    return has(F.Message, "immarg") ? Verdict::InvalidIR : Verdict::Misuse;
  case Form::Environment:
    return Verdict::Inconclusive;
  default:
    return Verdict::Crash;
  }
}

static void signByShape(Failure &F) {
  switch (F.Shape) {
  case Form::CannotSelect:
    return signCannotSelect(F);
  case Form::Assertion:
    return signAssertion(F);
  case Form::MachineVerifier:
    return signMachineVerifier(F);
  case Form::Signal:
  case Form::StackOverflow:
  case Form::Leak:
    return signSignal(F);
  case Form::ParseError:
    return signParseError(F);
  case Form::MLIRConversion:
    return signConversion(F);
  case Form::Unreachable:
    return signMessage(F, "UNREACHABLE: ", F.Message);
  case Form::BrokenIR:
    return signMessage(F, "Broken IR: ", F.Message);
  case Form::OutOfMemory: // Which allocation is the one too many is chance.
    F.Sig = {"out of memory", "Out of memory" + (F.Pass.empty() ? "" : " in " + F.Pass),
             "out of memory"};
    F.Sig.Broad = true;
    return;
  default:
    signMessage(F, "", F.Message);
    // Any invalid type that is asked for its size is taken for a scalable one.
    static const Pattern InvalidSize(
        "(?i)scalable size to a fixed-width size|invalid size request");
    F.Sig.Broad = F.Shape == Form::Legalizer || InvalidSize.occursIn(F.Message);
  }
}

/// Hosts other than llc and clang print no "Running pass".
static bool isInSelection(const Failure &F) {
  return F.Shape == Form::CannotSelect ||
         (F.Shape == Form::Legalizer && StringRef(F.Message).starts_with_insensitive("do")) ||
         llvm::any_of(F.Frames, [](const Frame &Each) {
           return StringRef(Each.Name).starts_with("llvm::SelectionDAG");
         });
}

void sign(Failure &F) {
  F.Sig = {};
  F.Message.resize(std::min(F.Message.size(), LongestMessage));
  if (F.Pass.empty() && isInSelection(F))
    F.Pass = "Instruction Selection";
  if (F.Shape == Form::Signal && F.Message.empty() && showsStackOverflow(F.Frames))
    F.Shape = Form::StackOverflow;
  F.Result = verdictOf(F);
  signByShape(F);
  F.Sig.Text = (verdictName(F.Result) + ": " + F.Sig.Text).str();
  F.Sig.Pass = F.Pass;
  if (F.Sig.Broad)
    F.Sig.Site = siteOf(F.Frames);
  for (std::string *Field :
       {&F.Sig.Text, &F.Sig.Title, &F.Sig.Kind, &F.Sig.Pass, &F.Sig.Operation, &F.Sig.Frame})
    *Field = oneLine(*Field);
}

} // namespace lanefuzz
