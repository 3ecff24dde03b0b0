#include "harness/intake/AllowList.h"

#include "harness/signature/Pattern.h"

#include "llvm/ADT/STLExtras.h"

namespace lanefuzz {

/// None of these reads or writes a file, loads code, or turns off the check of the input.
static constexpr StringRef CodeGenFlags[] = {"march",
                                             "code-model",
                                             "large-data-threshold",
                                             "relocation-model",
                                             "frame-pointer",
                                             "float-abi",
                                             "target-abi",
                                             "exception-model",
                                             "emulated-tls",
                                             "function-sections",
                                             "data-sections",
                                             "stackrealign",
                                             "stack-alignment",
                                             "stack-symbol-ordering",
                                             "tailcallopt",
                                             "trap-unreachable",
                                             "fp-contract",
                                             "denormal-fp-math",
                                             "denormal-fp-math-f32",
                                             "enable-unsafe-fp-math",
                                             "enable-no-infs-fp-math",
                                             "enable-no-nans-fp-math",
                                             "enable-no-signed-zeros-fp-math",
                                             "enable-no-trapping-fp-math",
                                             "enable-approx-func-fp-math",
                                             "vector-library",
                                             "verify-machineinstrs",
                                             "verify-regalloc",
                                             "verify-coalescing",
                                             "verify-misched",
                                             "fast-isel",
                                             "fast-isel-abort",
                                             "global-isel",
                                             "global-isel-abort",
                                             "regalloc",
                                             "optimize-regalloc",
                                             "pre-RA-sched",
                                             "post-RA-scheduler",
                                             "enable-misched",
                                             "enable-post-misched",
                                             "enable-ipra",
                                             "enable-machine-outliner",
                                             "enable-shrink-wrap",
                                             "enable-subreg-liveness",
                                             "enable-tail-merge",
                                             "early-live-intervals",
                                             "disable-peephole",
                                             "disable-cgp",
                                             "disable-cgp-branch-opts",
                                             "disable-lsr",
                                             "disable-tail-calls",
                                             "disable-block-placement",
                                             "disable-branch-fold",
                                             "disable-copyprop",
                                             "disable-machine-cse",
                                             "disable-machine-licm",
                                             "disable-machine-sink",
                                             "disable-post-ra",
                                             "disable-tail-duplicate",
                                             "disable-early-taildup",
                                             "disable-constant-hoisting",
                                             "disable-x86-domain-reassignment",
                                             "disable-x86-lea-opt",
                                             "disable-spill-fusing",
                                             "fixup-byte-word-insts",
                                             "no-x86-call-frame-opt",
                                             "mul-constant-optimization",
                                             "opaque-pointers",
                                             "opt-bisect-limit",
                                             "x86-asm-syntax"};

static bool isPlainValue(StringRef Value) {
  static const Pattern Plain(R"(^[\w.+-]{0,100}$)");
  return Plain.occursIn(Value);
}

bool isAllowedLLVMOption(StringRef Flag) {
  // The switches and thresholds of a backend or of the optimizer. With such a value none can name
  // a file.
  static const Pattern Tuning(
      R"(^(?:x86|aarch64|arm|riscv|ppc|amdgpu|combiner|force-(?:vector|target|tail|ordered)|slp|)"
      R"(unroll|inline|vectorizer?|prefer-predicate|scalable|epilogue|instcombine|licm|)"
      R"(enable-(?:epilogue|interleaved|masked|loop|gvn|early-exit|vplan))-[\w-]+)"
      R"((?:=(?:-?\d+|true|false|on|off|preferred|data[a-z-]*|predicate-[a-z-]+))?$)");
  if (!Flag.consume_front("--") && !Flag.consume_front("-"))
    return false;
  auto [Name, Value] = Flag.split('=');
  return (llvm::is_contained(CodeGenFlags, Name) && isPlainValue(Value)) || Tuning.occursIn(Flag);
}

bool isAllowedPipeline(StringRef Passes) {
  static const Pattern Shape(R"(^[\w<>(),;=-]+$)");
  // These start a viewer, or read or write a file.
  static const Pattern UsesFiles(R"(\b(?:view|dot)-|file|pgo-|memprof-use|ctx-|import|extract-bl)");
  return Shape.occursIn(Passes) && !UsesFiles.occursIn(Passes);
}

std::vector<std::string> keepCodeGenFlags(Target &Tgt) {
  std::vector<std::string> Removed;
  auto Rejects = [&](bool Allowed, const Twine &Flag) {
    if (!Allowed)
      Removed.push_back(Flag.str());
    return !Allowed;
  };
  if (Rejects(isPlainValue(Tgt.Triple), "-mtriple=" + Tgt.Triple))
    Tgt.Triple.clear();
  // "help" makes llc print a list and compile nothing.
  if (Rejects(isPlainValue(Tgt.CPU) && Tgt.CPU != "help", "-mcpu=" + Tgt.CPU))
    Tgt.CPU.clear();
  llvm::erase_if(Tgt.Features, [&](const std::string &Feature) {
    return Rejects(isPlainValue(Feature) && !StringRef(Feature).ends_with("help"),
                   "-mattr=" + Feature);
  });
  llvm::erase_if(Tgt.Flags,
                 [&](const std::string &Flag) { return Rejects(isAllowedLLVMOption(Flag), Flag); });
  return Removed;
}

} // namespace lanefuzz
