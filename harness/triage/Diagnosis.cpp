#include "harness/triage/Diagnosis.h"

#include "harness/arch/Architecture.h"
#include "harness/signature/Dag.h"
#include "harness/signature/Pattern.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

namespace lanefuzz {

StringRef causeName(Cause C) {
  static constexpr StringRef Names[] = {"backend-bug", "missing-feature", "bad-immediate",
                                        "invalid-ir",  "mlir-conversion", "unknown"};
  return Names[static_cast<size_t>(C)];
}

namespace {

using Answer = std::optional<Diagnosis>;

/// A log does not say which release wrote it.
constexpr unsigned AssumedRelease = LLVM_VERSION_MAJOR;
constexpr StringRef GetTheIR = "Run 'lanefuzz repro' on the source, on the script that clang left "
                               "after the crash, or on the IR that the backend was given.";
constexpr StringRef ReduceIt = "Run 'lanefuzz repro --llvm all' on the report to see which "
                               "releases fail, then 'lanefuzz reduce' to make a test.";

Diagnosis say(Cause Likely, const Twine &Hint) { return {Likely, Hint.str()}; }

Diagnosis backendBug(const Clues &Known, const Twine &Why) {
  return say(Cause::BackendBug, Why + " " + (Known.IR ? ReduceIt : GetTheIR));
}

bool namesFeatures(const Target &Tgt) { return !Tgt.CPU.empty() || !Tgt.Features.empty(); }

bool failedInSelection(const Failure &F) {
  return F.Shape == Form::CannotSelect || F.Shape == Form::Legalizer;
}

/// Code generation passes have names in words; the optimizer's are identifiers.
bool ranInBackend(const Failure &F) {
  static const Pattern Source(
      R"(lib[/\\](?:Target|CodeGen|MC)[/\\]|\b(?:\w+ISel|\w+InstrInfo|Legalize|SelectionDAG|DAGCombiner)\w*\.cpp)");
  StringRef Pass = F.Pass;
  return (Pass.contains(' ') && !Pass.contains("Pass Manager") && !Pass.contains('<')) ||
         Source.occursIn(F.Context);
}

Diagnosis fromConversion(const Failure &F) {
  std::string Hint = "MLIR's conversion failed at " + F.Message + ", before any backend ran.";
  if (F.Chain.size() > 1)
    Hint += " It is the innermost of the chain " + llvm::join(F.Chain, " -> ") + ".";
  StringRef Name = F.Message;
  if (Name.ends_with("unrealized_conversion_cast") || Name.ends_with("materialization"))
    return say(Cause::MLIRConversion, Hint + " Such a cast is the trace of another operation that "
                                             "was not converted: look at what uses or defines it.");
  return say(Cause::MLIRConversion, Hint +
                                        " Add the patterns or the pass that lower it, or mark it "
                                        "legal in the conversion target.");
}

/// Messages that state their own cause.
Answer fromMessage(const Failure &F, const Clues &) {
  static const Pattern Feature(R"(target feature '?([\w.,-]+))");
  switch (F.Shape) {
  case Form::MLIRConversion:
    return fromConversion(F);
  case Form::ParseError:
    return say(Cause::InvalidIR, "The input is not valid. If a newer release wrote it, read it "
                                 "with that release; else mend it at the line named.");
  case Form::BrokenIR:
    if (F.Result == Verdict::Crash && StringRef(F.Command).split(' ').first.contains("llc"))
      return say(Cause::BackendBug, "llc accepted its input, so one of its own passes broke the "
                                    "IR. Find it with -verify-each or -print-after-all.");
    [[fallthrough]];
  case Form::VerifierError:
    return say(Cause::InvalidIR, "LLVM's verifier rejects the IR. Mend what produced it; 'opt "
                                 "-passes=verify' shows every complaint.");
  case Form::NeedsFeature:
    return say(Cause::MissingFeature,
               "Compile with -m" + llvm::join(llvm::split(Feature.group(F.Message), ','), " -m") +
                   ", or give the function that target attribute.");
  case Form::BadImmediate:
    return say(Cause::BadImmediate,
               "The operand must be a constant that the instruction can encode.");
  case Form::Unrecognized:
    return say(Cause::Unknown,
               "This LLVM does not know the name, so it did not compile for the "
               "target that was meant. Check the spelling, or use a newer release.");
  case Form::Refusal:
    if (StringRef(F.Message).ends_with("disabled"))
      return say(Cause::MissingFeature, "The calling convention needs registers that are turned "
                                        "off. Turn the feature on, or pass the value in memory.");
    return say(Cause::Unknown, "LLVM declined the request with a diagnostic. That is not a crash.");
  case Form::Environment:
    return say(Cause::Unknown, "The compiler could not write its output. Check the disk.");
  default:
    return std::nullopt;
  }
}

Answer fromIR(const Failure &F, const Clues &Known) {
  if (!Known.Complaint.empty())
    return say(Cause::InvalidIR,
               "The IR in the report does not verify (" + Known.Complaint +
                   "), and the backend assumes that it does. Mend what produced it.");
  if (!Known.IR || !failedInSelection(F))
    return std::nullopt;
  if (llvm::none_of(*Known.IR, [](const llvm::Function &Callee) {
        return Callee.isTargetIntrinsic() && !Callee.use_empty();
      }))
    return backendBug(Known, "The IR in the report verifies and calls no target intrinsic, so the "
                             "backend has to compile it on any CPU.");
  std::optional<Misuse> Wrong = findMisuse(*Known.IR, Known.Tgt, AssumedRelease);
  if (Wrong && Wrong->Cause == Misuse::BadImmediate)
    return say(Cause::BadImmediate, Wrong->Hint + ".");
  if (Wrong && namesFeatures(Known.Tgt))
    return say(Cause::MissingFeature, Wrong->Hint + ".");
  if (!Wrong && namesFeatures(Known.Tgt) && !enabledFeatures(Known.Tgt).empty())
    return backendBug(Known, "The IR in the report verifies, and its target has what its "
                             "intrinsics need.");
  return std::nullopt;
}

bool isMask(const DagNode &Node) {
  StringRef Type = Node.Types.split(',').first;
  return Type.starts_with("v") && Type.ends_with("i1");
}

/// Nodes that test one condition never have a vector in valid IR.
Answer branchOnMask(const Failure &F, const Clues &Known) {
  std::vector<DagNode> Nodes = parseDag(F.Body);
  if (F.Shape != Form::CannotSelect || Known.IR || Nodes.empty())
    return std::nullopt;
  const DagNode &Root = Nodes.front();
  std::vector<DagNode> Masks = operandsOf(Root, Nodes);
  llvm::erase_if(Masks, std::not_fn(isMask));
  ConditionUse Use = Root.Name == "br_cc" || Root.Name == "brcond"
                         ? ConditionUse::Tests
                         : architectureOfName(Root.Name).conditionUse(Root.Name);
  if (isMask(Root) && Use == ConditionUse::SetsFlags)
    Masks = {Root};
  else if (Use != ConditionUse::Tests || Masks.empty())
    return std::nullopt;
  return say(Cause::InvalidIR,
             Root.Name + " takes scalars, and here it has the vector mask " +
                 Masks.front().Types.split(',').first +
                 ": most likely the front end built a branch on a vector mask and never verified "
                 "it. Run LLVM's verifier on the module, and reduce the mask to one i1 before the "
                 "branch.");
}

/// "avx512vnni and avx512vl, or avxvnni"
std::string describeNeeds(StringRef Needs) {
  return llvm::join(llvm::split(llvm::join(llvm::split(Needs, ','), " and "), '|'), ", or ");
}

Diagnosis fromOrigin(StringRef Node, const NodeOrigin &Origin, const Clues &Known) {
  bool IsCall = Node.starts_with("llvm.");
  std::string Needs = (Node + " needs " + describeNeeds(Origin.Needs)).str();
  // With a legal mode these become nodes, whatever the features.
  if (IsCall && !Origin.LegalRounding.empty())
    return say(Cause::BadImmediate,
               Node + " is left unselected when its rounding operand is illegal: it must be " +
                   Origin.LegalRounding + ". If it is, check the target: " + Needs + ".");
  std::vector<std::string> Missing = architectureOfName(Node).missingFeatures(
      Origin.Intrinsic, namesFeatures(Known.Tgt) ? enabledFeatures(Known.Tgt) : llvm::StringSet<>(),
      AssumedRelease);
  if (Missing.empty() && namesFeatures(Known.Tgt))
    return backendBug(Known, Needs + ", which the command turns on. Unless the function's own "
                                     "attributes turn that off, the backend is at fault.");
  if (Missing.empty())
    return say(Cause::Unknown, Needs + ". " + GetTheIR);
  std::string Hint = Needs + ". Most likely the code calls " + (IsCall ? "it" : Origin.Intrinsic) +
                     " for a target without that: add -mattr=+" + llvm::join(Missing, ",+") +
                     " or choose a CPU that has it.";
  if (Origin.FromPlainIR)
    Hint += " The backend can also create this node itself, from plain IR; if the IR calls no such "
            "intrinsic, this is a backend bug.";
  return say(Cause::MissingFeature, Hint);
}

Answer fromIntrinsic(const Failure &F, const Clues &Known) {
  static const Pattern OfTarget(
      R"(^llvm\.(?:aarch64|arm|riscv|ppc|s390|wasm|nvvm|amdgcn|hexagon|loongarch|mips)\.)");
  StringRef Name = F.Sig.Operation;
  if (F.Shape != Form::CannotSelect || !Name.starts_with("llvm."))
    return std::nullopt;
  const Architecture &Arch = architectureOfName(Name);
  if (std::optional<NodeOrigin> Origin = Arch.findNodeOrigin(Name, ""))
    return fromOrigin(Name, *Origin, Known);
  if (!Arch.name().empty() || OfTarget.occursIn(Name))
    return say(Cause::MissingFeature, Name +
                                          " is most likely called for a target that lacks its "
                                          "feature, or is of another architecture. " +
                                          GetTheIR);
  return say(Cause::Unknown, Name +
                                 " reached a backend that has no lowering for it. A pass that "
                                 "should have removed it may not have run. " +
                                 GetTheIR);
}

Answer fromNode(const Failure &F, const Clues &Known) {
  std::vector<DagNode> Nodes = parseDag(F.Body, 1);
  if (F.Shape != Form::CannotSelect || Nodes.empty())
    return std::nullopt;
  StringRef Name = Nodes[0].Name, Type = Nodes[0].Types.split(',').first;
  const Architecture &Arch = architectureOfName(Name);
  std::optional<NodeOrigin> Origin = Arch.findNodeOrigin(Name, Type);
  // A common node with a type that no intrinsic gives it was made by the backend.
  if (Origin && (!Origin->FromPlainIR || Origin->Type.empty() || Origin->Type == Type ||
                 !Type.ends_with("f16")))
    return fromOrigin(Name, *Origin, Known);
  if (Name.starts_with("Unknown ") || (Name.contains("::") && Arch.name().empty()))
    return say(
        Cause::Unknown,
        Name +
            " is a node that lanefuzz has no table for. An intrinsic without its feature and a "
            "backend bug both look like this. " +
            GetTheIR);
  return backendBug(Known, "No intrinsic is known to lead to this " + Name +
                               ", so valid IR should never leave it unselected.");
}

Diagnosis fromPlace(const Failure &F, const Clues &Known) {
  static const Pattern BuildsIR(R"(lib[/\\]IR[/\\](?:Instructions|Constants|Type|IRBuilder)\.cpp)");
  StringRef Next = Known.IR ? ReduceIt : GetTheIR;
  if (F.Shape == Form::Legalizer && !StringRef(F.Message).contains(" soft"))
    return say(Cause::Unknown, "An intrinsic without its feature or vector width and a backend bug "
                               "both give these words. " +
                                   Next);
  if (F.Shape == Form::MachineVerifier)
    return backendBug(Known, "The backend made machine code that its own verifier rejects.");
  if (F.Shape == Form::OutOfMemory)
    return say(Cause::Unknown, "A large input and a pass that loops both end like this. " + Next);
  if (ranInBackend(F) && F.Shape != Form::CannotSelect)
    return backendBug(Known, "Code generation must not fail like this on IR that verifies.");
  if (F.Shape == Form::Assertion && F.Pass.empty() && BuildsIR.occursIn(F.Context))
    return say(Cause::InvalidIR, "The assertion guards the construction of IR, and no pass was "
                                 "running. Look at the first caller outside LLVM.");
  if (!F.Pass.empty() && F.Shape != Form::CannotSelect)
    return say(Cause::Unknown, "It happened in " + F.Pass +
                                   ", not in a pass of the backend. Try to repeat it with opt.");
  if (llvm::any_of(F.Frames,
                   [](const Frame &Each) { return StringRef(Each.Name).starts_with("mlir::"); }))
    return say(Cause::Unknown, "It happened in MLIR, before any backend ran.");
  return say(Cause::Unknown, "Nothing here shows what is at fault. " + Next);
}

} // namespace

Diagnosis diagnose(const Failure &F, const Clues &Known) {
  // From the firmest ground to the weakest.
  static constexpr Answer (*Rules[])(const Failure &, const Clues &) = {
      fromMessage, fromIR, branchOnMask, fromIntrinsic, fromNode};
  Answer Found;
  for (auto *Rule : Rules)
    if (!Found)
      Found = Rule(F, Known);
  Diagnosis Result = Found ? std::move(*Found) : fromPlace(F, Known);
  Result.LogOnly = !Known.IR && Known.Complaint.empty();
  if (Result.LogOnly)
    Result.Hint += " There is only the log to go on.";
  return Result;
}

} // namespace lanefuzz
