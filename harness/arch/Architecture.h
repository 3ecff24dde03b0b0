// What lanefuzz knows about one of LLVM's backends. Code outside an architecture's own folders asks
// this interface and never names a CPU, a feature or a register.
//
// To add an architecture, derive from Architecture in a folder of its own, as harness/x86 does, and
// add a row to Architectures.cpp. Every method has a default that claims nothing, so the class can
// be filled in one part at a time. The generator's half is fuzz/gen/TargetTables.h.
#pragma once

#include "harness/model/Target.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/TargetParser/Triple.h"

namespace lanefuzz {

namespace interp {
class TargetModels;
} // namespace interp
struct Emulation;

/// A caller's mistake with an intrinsic, which is not a bug in the backend.
struct Misuse {
  enum { MissingFeature, BadImmediate } Cause;
  /// One line that names the call and the remedy: "llvm.x86.... needs ...: add -mattr=+avx512vnni".
  std::string Hint;
};

/// The intrinsic that may have led to a node that the backend could not select.
struct NodeOrigin {
  /// The full name of an intrinsic that becomes this node, with the node's type if one does.
  std::string Intrinsic;
  /// The features that it needs, such as "avx512vnni,avx512vl|avxvnni". "," binds more tightly.
  StringRef Needs;
  /// The type that the node has when it comes from that intrinsic, if that is known.
  StringRef Type;
  /// If the intrinsic has a rounding operand, its legal values in words: "4, or 8 to 11".
  StringRef LegalRounding;
  /// The backend also makes the node from plain IR, so without the input a bug cannot be ruled out.
  bool FromPlainIR = false;
};

/// What a target's SelectionDAG node does with a branch condition.
enum class ConditionUse { None, Tests, SetsFlags };

/// How likely it is that someone compiles real code for a target.
struct TargetRarity {
  /// The name of an extension that the target has and that few CPUs have yet, such as "AVX10".
  StringRef NewExtension;
  /// No widely used CPU has this mix of features.
  bool UnusualMix = false;
};

/// A regular expression (RE2) for part of a line of assembly, and the FileCheck pattern for it.
struct ScrubRule {
  StringRef Pattern, Rewrite;
};

/// An assembly routine that calls a function as an executor does: on a stack at a fixed address,
/// with a pattern in that stack and in the free registers. Wrong code that depends on any of these
/// then fails the same way on every run. It returns what the function returns.
struct EntryRoutine {
  /// The routine's symbol, and the function that it calls.
  StringRef Name, Callee;
  /// The first integer argument registers.
  std::vector<uint64_t> Arguments;
  uint64_t Pattern = 0;
  /// Just before the call.
  uint64_t StackPointer = 0;
  /// The length that the vector registers must have. Zero if the code does not depend on it.
  unsigned VectorBits = 0;
};

class Architecture {
public:
  virtual ~Architecture() = default;

  /// The backend's name as LLVM spells it, such as "X86". Empty for the generic architecture.
  virtual StringRef name() const { return {}; }
  virtual bool handles(const llvm::Triple &) const { return false; }
  /// The triple that tests are reduced towards.
  virtual StringRef defaultTriple() const { return {}; }

  // Processors and features. Feature names have no sign.

  /// Those of the LLVM that we link.
  virtual std::vector<StringRef> knownCPUs() const { return {}; }
  virtual std::vector<StringRef> knownFeatures() const { return {}; }
  /// CPUs that people compile for: about one for each generation of each vendor, oldest first.
  virtual ArrayRef<StringRef> commonCPUs() const { return plainCPUs().drop_front(); }
  /// Every feature that release Major turns on for Tgt and, if it is given, the function. An empty
  /// set means that the features are not known, not that there are none.
  virtual llvm::StringSet<> enabledFeatures(const Target &, unsigned /*Major*/,
                                            const llvm::Function *) const {
    return {};
  }
  /// Whether switching Feature on also switches on Other.
  virtual bool featureImplies(StringRef Feature, StringRef Other) const { return Feature == Other; }
  virtual TargetRarity rarity(const Target &) const { return {}; }

  // Simpler targets, for the reducer.

  /// CPUs to try for a failure that needs some CPU's tuning, plainest first. The first is no CPU.
  virtual ArrayRef<StringRef> plainCPUs() const;
  /// Offers feature lists to use in place of the target's CPU and features, simplest first, and
  /// applies the first for which Accept returns true.
  virtual void simplifyFeatures(Target &, unsigned /*Major*/,
                                llvm::function_ref<bool()> /*Accept*/) const {}
  /// Replaces a feature of a target that has no CPU with the features that it implies.
  virtual void lowerFeature(Target &, StringRef /*Feature*/, unsigned /*Major*/) const {}

  // Scalable vectors.

  /// The bits of a vector register for each unit of vscale. Zero if there are no scalable vectors.
  virtual unsigned bitsPerVScale() const { return 0; }
  /// The feature to add to these for scalable vectors of Element, or nothing if they suffice.
  virtual StringRef missingForScalable(const llvm::Type & /*Element*/,
                                       const llvm::StringSet<> &) const {
    return {};
  }

  // Intrinsics.

  /// Such as "llvm.x86.".
  virtual StringRef intrinsicPrefix() const { return {}; }
  /// Whether findMisuse() knows the features of every intrinsic. If not, the compiler is asked.
  virtual bool knowsEveryIntrinsic() const { return false; }
  /// The first call in the module that release Major cannot be asked to compile for the target.
  virtual std::optional<Misuse> findMisuse(const llvm::Module &, const Target &,
                                           unsigned /*Major*/) const {
    return std::nullopt;
  }
  /// Whether a function with these features may call the intrinsic on release Major.
  virtual bool canCall(llvm::Intrinsic::ID, const llvm::Function &, const llvm::StringSet<> &,
                       unsigned /*Major*/) const {
    return true;
  }
  /// The values, ascending, that an immediate operand can take without changing which memory the
  /// call accesses. Empty for any other operand.
  virtual ArrayRef<uint8_t> legalImmediates(llvm::Intrinsic::ID, unsigned /*Operand*/,
                                            const llvm::StringSet<> &) const {
    return {};
  }
  /// The fewest features to add to these for release Major to select the named intrinsic.
  virtual std::vector<std::string>
  missingFeatures(StringRef /*Intrinsic*/, const llvm::StringSet<> &, unsigned /*Major*/) const {
    return {};
  }
  /// The part of an intrinsic's name that all its widths and element types share.
  virtual StringRef intrinsicStem(StringRef Name) const { return Name; }
  /// The interpreter's models of the intrinsics, or null if there are none.
  virtual const interp::TargetModels *models() const { return nullptr; }

  // SelectionDAG nodes, as "Cannot select" prints them.

  /// Such as "X86ISD::".
  virtual StringRef nodePrefix() const { return {}; }
  /// Node is a target node or an intrinsic's name. Type is the node's first, or empty.
  virtual std::optional<NodeOrigin> findNodeOrigin(StringRef /*Node*/, StringRef /*Type*/) const {
    return std::nullopt;
  }
  virtual ConditionUse conditionUse(StringRef /*Node*/) const { return ConditionUse::None; }

  // Running code. A machine is the set of features that its CPU reports.

  /// Why code with this triple and these features cannot be run on any executor, if it cannot.
  virtual std::optional<std::string> whyNotRunnable(const llvm::Triple &Triple,
                                                    const llvm::StringSet<> &) const {
    return "code for " + Triple.str() + " cannot run here";
  }
  /// The features that the function's code may use and the machine lacks, sorted. A null function
  /// stands for any. If Object is given, a feature that little code uses counts only if it may.
  virtual std::vector<std::string> missingOn(const llvm::StringSet<> & /*Machine*/, const Target &,
                                             const llvm::Function *,
                                             std::optional<StringRef> /*Object*/) const {
    return {};
  }
  /// Those of the features that add vector instructions, sorted.
  virtual std::vector<std::string> vectorFeatures(const llvm::StringSet<> &) const { return {}; }
  /// The -mattr entries that switch off what the target has, few machines can run, and vector code
  /// does not depend on. On X86 that is APX.
  virtual std::vector<std::string> featuresOffForRunning(const Target &) const { return {}; }

  /// How QEMU runs the code. Null for the architecture that lanefuzz itself runs on.
  virtual const Emulation *emulation() const { return nullptr; }

  // Compiled code.

  /// The -mattr with which LLVM's assembler and disassembler take the standard instructions.
  virtual StringRef assemblerFeatures() const { return {}; }
  /// The known divergences from the language reference (an interp::DivergenceSet) that can show in
  /// an object file that was compiled with these features.
  virtual unsigned divergencesIn(StringRef /*Object*/, const llvm::StringSet<> &) const {
    return 0;
  }
  /// Rules that make lines of assembly independent of stack offsets and register choices.
  virtual ArrayRef<ScrubRule> scrubRules() const { return {}; }
  /// The lines of the routine, or none if the architecture has no such routine.
  virtual std::vector<std::string> entryAssembly(const EntryRoutine &,
                                                 const llvm::StringSet<> &) const {
    return {};
  }
};

/// The architectures that lanefuzz has tables for. The first is the default.
ArrayRef<const Architecture *> architectures();

// Each of these returns the generic architecture, which knows nothing, if no other fits.

const Architecture &architectureFor(const llvm::Triple &Triple);
const Architecture &architectureOf(const Target &Tgt, const llvm::Module *M = nullptr);
/// Name is that of an intrinsic or of a SelectionDAG node.
const Architecture &architectureOfName(StringRef Name);

/// The triple that llc compiles M for: Tgt's, or else M's, or else the default.
llvm::Triple tripleOf(const Target &Tgt, const llvm::Module *M);

/// Architecture::enabledFeatures() of the target's architecture.
llvm::StringSet<> enabledFeatures(const Target &Tgt, unsigned Major = LLVM_VERSION_MAJOR,
                                  const llvm::Function *F = nullptr);

/// Architecture::findMisuse() of the target's architecture. It only reads tables, so it is quick.
std::optional<Misuse> findMisuse(const llvm::Module &M, const Target &Tgt, unsigned Major);

} // namespace lanefuzz
