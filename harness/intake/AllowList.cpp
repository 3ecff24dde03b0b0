#include "harness/intake/AllowList.h"

#include "harness/signature/Pattern.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"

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
                                             "misched",
                                             "post-RA-scheduler",
                                             "enable-machine-outliner",
                                             "early-live-intervals",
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

/// Whether the LLVM that we link has such an option, and it is on or off.
static bool isSwitch(StringRef Name, StringRef Value) {
  const llvm::cl::Option *Known = llvm::cl::getRegisteredOptions().lookup(Name);
  return Known && Known->getValueExpectedFlag() == llvm::cl::ValueOptional &&
         llvm::is_contained({"", "0", "1", "false", "true"}, Value);
}

bool isAllowedLLVMOption(StringRef Flag) {
  // The switches and thresholds of a backend or of the optimizer. With such a value none can name
  // a file.
  static const Pattern Tuning(
      R"(^(?:x86|aarch64|arm|riscv|ppc|amdgpu|systemz|loongarch|wasm|nvptx|hexagon|mips|)"
      R"(enable|disable|combiner|consthoist|lsr|misched|sve|force-(?:vector|target|tail|ordered)|slp|)"
      R"(unroll|inline|vectorizer?|prefer-predicate|scalable|epilogue|instcombine|licm)-[\w-]+)"
      R"((?:=(?:-?\d+|true|false|on|off|preferred|data[a-z-]*|predicate-[a-z-]+))?$)");
  // These turn off the check of the input, or change what is printed and not what is compiled.
  static const Pattern NotTuning(
      R"(^disable-(?:verify|output|symbol|auto-upgrade)|print|dump|debug|view|file|-ml-|profile|)"
      R"(stat|time|trace|remark|report|show|dot|emit|save|write|verbose|color|crash|help)");
  if (!Flag.consume_front("--") && !Flag.consume_front("-"))
    return false;
  auto [Name, Value] = Flag.split('=');
  return (llvm::is_contained(CodeGenFlags, Name) && isPlainValue(Value)) ||
         ((Tuning.occursIn(Flag) || isSwitch(Name, Value)) && !NotTuning.occursIn(Name));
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
