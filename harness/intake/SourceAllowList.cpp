#include "harness/intake/SourceAllowList.h"

#include "harness/intake/AllowList.h"
#include "harness/signature/Pattern.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

/// A value that is no path, and that no tool takes for a response file.
#define LF_PLAIN R"([\w.,+=:-]{1,200})"

static bool isAllowedClangFlag(StringRef Flag) {
  // A switch has no value, so it names no file.
  static const Pattern Switch(
      R"(^-(?:[fm][a-z0-9][\w.+-]*|O[0-4szg]?|Ofast|g[0-3]?|)"
      R"(gline-tables-only|gdwarf-\d|ansi|pthread|pic-is-pie|)"
      R"(vectorize-(?:loops|slp)|relaxed-aliasing|stack-protector-strong)$)");
  // These read or write files of their own, put off code generation, or take the next word.
  static const Pattern NotASwitch(
      R"(^-(?:f.*(?:plugin|module|profile|coverage|lto|offload|cuda|hip|sycl|embed|dump|)"
      R"(trace|save|stats|record|crash|syntax-only|driver|compilation-dir|path|file|arcs|)"
      R"(stack-usage|pch|report|help|list|print)|m(?:llvm|mlir|link|odule|ain-file|igrate|t-mig|)"
      R"(relocation-model|float-abi|fpmath|regparm|eabi|thread-model)))");
  static const Pattern WithValue(
      R"(^-(?:-?std|-target|m(?:arch|cpu|tune|abi|cmodel|fpu|fpmath|float-abi|frame-pointer|)"
      R"(prefer-vector-width|rvv-vector-bits|sve-vector-bits|vscale-m(?:in|ax)|stack-alignment|)"
      R"(regparm|recip|branch-protection|asm|code-object-version)|)"
      R"(f(?:fp-(?:contract|model|exception-behavior|eval-method)|denormal-fp-math(?:-f32)?|)"
      R"((?:float16-|bfloat16-)?excess-precision|complex-(?:range|arithmetic)|veclib|visibility|)"
      R"(sanitize(?:-trap|-recover)?|no-sanitize|cf-protection|trivial-auto-var-init|)"
      R"(zero-call-used-regs|lax-vector-conversions|unwind-tables|gnuc-version|tls-model|)"
      R"(ms-compatibility-version|max-type-align|strict-flex-arrays|patchable-function-entry|)"
      R"(constexpr-(?:steps|depth)|template-depth|bracket-depth)|)"
      R"(debug-info-kind|dwarf-version|exception-model)=)" LF_PLAIN "$");
  static const Pattern Macro(R"(^-[DU]\w+(?:=.*)?$)");
  return (Switch.occursIn(Flag) && (Flag.starts_with("-fno-") || !NotASwitch.occursIn(Flag))) ||
         WithValue.occursIn(Flag) || Macro.occursIn(Flag);
}

/// Flags whose value is the next word.
static bool isAllowedClangPair(StringRef Flag, StringRef Value) {
  static constexpr StringRef Names[] = {
      "-target",     "-triple",    "-target-cpu",        "-tune-cpu",     "-target-feature",
      "-target-abi", "-pic-level", "-mrelocation-model", "-mfloat-abi",   "-mfpmath",
      "-mregparm",   "-meabi",     "-stack-protector",   "-mthread-model"};
  static const Pattern Plain("^" LF_PLAIN "$");
  if (Flag == "-mllvm")
    return isAllowedLLVMOption(Value);
  return llvm::is_contained(Names, Flag) && Plain.occursIn(Value);
}

/// What a compile to IR replaces or has no use for, so that dropping it needs no note.
static bool isBesideThePoint(StringRef Flag) {
  static const Pattern Flags(
      R"(^-(?:[cSovwx]|emit-\w+|W.*|pedantic.*|l\w+|pipe|M[DMFTP]*|disable-(?:free|llvm-verifier)|)"
      R"(clear-ast.*|discard-value-names|main-file-name|ferror-limit|debugger-tuning=\w+|dumpdir|)"
      R"(resource-dir|internal-.*isystem|f(?:debug|coverage)-compilation-dir.*|)"
      R"(f?crash-diagnostics.*|fmessage-length=\d+|-emit.*|-out-dir.*|-crate-name.*|)"
      R"(-error-format.*|-json.*|-color.*)$)");
  return Flags.occursIn(Flag);
}

static void drop(FilteredFlags &Result, StringRef Flag) {
  if (Flag.starts_with("@") || (Flag.size() > 1 && Flag[0] == '-' && !isBesideThePoint(Flag)))
    Result.Dropped.push_back(Flag.str());
}

/// cc1 has its input last, so any other word that is no flag is the value of the flag before it.
static bool takesValue(StringRef Flag, StringRef Next) {
  return (Flag.starts_with("-f") || Flag.starts_with("-m")) && !Flag.contains('=') &&
         !Next.starts_with("-");
}

FilteredFlags filterClangFlags(ArrayRef<std::string> Args) {
  static const Pattern Forwards(R"(^-(?:X\w+|mllvm|mmlir)$)");
  FilteredFlags Result;
  // These go after all pairs. If one takes the next word as a value after all, it then cannot turn
  // the value of a pair into a flag.
  std::vector<std::string> Singles, ForCC1;
  bool IsCC1 = llvm::is_contained(Args, "-cc1");
  if (IsCC1)
    Result.Kept.emplace_back("-cc1");
  for (size_t I = 0; I < Args.size(); ++I) {
    std::string Flag = Args[I], Next = I + 1 < Args.size() ? Args[I + 1] : "";
    if (Flag == "-D" || Flag == "-U" || Flag == "--target") {
      Flag += (Flag == "--target" ? "=" : "") + Next;
      ++I;
    }
    if (isAllowedClangPair(Flag, Next)) {
      llvm::append_values(Result.Kept, Flag, Next);
      ++I;
    } else if (Flag == "-Xclang" && !IsCC1 && Next != "-Xclang" && Next != "-cc1") {
      ForCC1.push_back(Next);
      ++I;
    } else if (Forwards.occursIn(Flag) ||
               (IsCC1 && I + 2 < Args.size() && takesValue(Flag, Next))) {
      if (!isBesideThePoint(Flag) && !isBesideThePoint(Next))
        Result.Dropped.push_back(Flag + " " + Next);
      ++I;
    } else if (isAllowedClangFlag(Flag) && !isBesideThePoint(Flag) &&
               !StringRef(Flag).ends_with("=native")) {
      Singles.push_back(Flag);
    } else if (Flag != "-cc1") {
      drop(Result, Flag);
    }
  }
  llvm::append_range(Result.Kept, Singles);
  if (!ForCC1.empty()) {
    FilteredFlags Inner = filterClangFlags(ForCC1);
    for (const std::string &Flag : Inner.Kept)
      Result.Kept.push_back("-Xclang=" + Flag);
    llvm::append_range(Result.Dropped, Inner.Dropped);
  }
  return Result;
}

FilteredFlags filterRustcFlags(ArrayRef<std::string> Args) {
  static const Pattern Allowed(
      R"(^(?:-O|-g|--edition=\d+|--crate-type=(?:bin|lib|rlib|cdylib|staticlib)|--cfg=\w+|)"
      R"(--target=\w+(?:\.\w+)?(?:-\w+)+|)"
      R"(-C(?:opt-level|target-cpu|target-feature|panic|debuginfo|overflow-checks|debug-assertions|)"
      R"(code-model|relocation-model|force-frame-pointers|no-redzone|no-vectorize-(?:loops|slp)|)"
      R"(link-dead-code)(?:=)" LF_PLAIN R"()?|)"
      R"(-Z(?:mir-opt-level|tune-cpu|inline-mir|merge-functions|verify-llvm-ir)(?:=[\w-]+)?)$)");
  static constexpr StringRef TakeNextWord[] = {"-C",    "-Z",       "--edition", "--crate-type",
                                               "--cfg", "--target", "--codegen"};
  FilteredFlags Result;
  for (size_t I = 0; I < Args.size(); ++I) {
    std::string Flag = Args[I];
    if (llvm::is_contained(TakeNextWord, Flag) && I + 1 < Args.size())
      Flag = (Flag == "--codegen" ? "-C" : Flag.size() == 2 ? Flag : Flag + "=") + Args[++I];
    if (Flag.starts_with("-C"))
      std::replace(Flag.begin(), llvm::find(Flag, '='), '_', '-');
    StringRef ForLLVM = Flag;
    bool Keep = ForLLVM.consume_front("-Cllvm-args=")
                    ? llvm::all_of(llvm::split(ForLLVM, ' '), isAllowedLLVMOption)
                    : Allowed.occursIn(Flag) && !ForLLVM.ends_with("=native");
    if (Keep)
      Result.Kept.push_back(Flag);
    else
      drop(Result, Flag);
  }
  return Result;
}

} // namespace lanefuzz
