#include "harness/oracle/NonBugs.h"

#include "harness/signature/Pattern.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ObjectFile.h"

namespace lanefuzz {

void markNotABug(Outcome &Seen, Verdict Result, const Twine &Hint) {
  StringRef Message = Seen.Sig.Text;
  Message.consume_front(verdictName(Seen.Result));
  Seen.Sig.Text = (verdictName(Result) + Message).str();
  Seen.Sig.Kind.clear();
  Seen.Result = Result;
  Seen.Hint = Hint.str();
}

void markUnsupported(Outcome &Seen, Lack What, const Twine &Hint) {
  markNotABug(Seen, Verdict::Unsupported, Hint);
  Seen.Lacks = What;
}

void setMessage(Outcome &Seen, const Twine &Message) {
  Seen.Sig = {.Text = (verdictName(Seen.Result) + ": " + Message).str(), .Title = Message.str()};
}

static StringRef intrinsicCalledIn(const llvm::object::ObjectFile &File) {
  for (const llvm::object::SymbolRef &Symbol : File.symbols()) {
    StringRef Name = llvm::expectedToOptional(Symbol.getName()).value_or("").ltrim('_');
    uint32_t Flags = llvm::expectedToOptional(Symbol.getFlags()).value_or(0);
    if (Name.starts_with("llvm.") && (Flags & llvm::object::SymbolRef::SF_Undefined))
      return Name;
  }
  return {};
}

/// With these flags llc writes MIR, whatever -filetype says.
static bool writesMIR(const Target &Tgt) {
  return llvm::any_of(Tgt.Flags, [](StringRef Flag) {
    return Flag.starts_with("-stop-") || Flag.starts_with("-run-pass") ||
           Flag.starts_with("-passes");
  });
}

void checkOutput(StringRef Code, Emit Asked, const Target &Tgt, Outcome &Seen) {
  static const Pattern CallInAssembly(R"((?m)^\s+\w+\s+[^#\n]*\b_?(llvm\.[a-z][\w.]*))");
  bool Written = !Code.empty();
  StringRef Intrinsic;
  if (Asked == Emit::Assembly && !writesMIR(Tgt)) {
    Intrinsic = CallInAssembly.group(Code);
  } else if (!writesMIR(Tgt) && llvm::identify_magic(Code) != llvm::file_magic::spirv_object) {
    auto File = llvm::expectedToOptional(
        llvm::object::ObjectFile::createObjectFile(llvm::MemoryBufferRef(Code, "")));
    Written = File.has_value();
    Intrinsic = Written ? intrinsicCalledIn(**File) : "";
  }
  if (!Written) {
    setMessage(Seen,
               Twine("the compiler wrote no ") + (Asked == Emit::Object ? "object" : "assembly"));
    markNotABug(Seen, Verdict::Inconclusive, "it exited with 0 all the same");
  } else if (!Intrinsic.empty()) {
    setMessage(Seen, "unknown intrinsic " + Intrinsic);
    markUnsupported(Seen, Lack::Intrinsic,
                    "this LLVM compiled " + Intrinsic + " as an ordinary call");
  }
}

void checkDataFitsLimits(const llvm::Module &M, const Limits &Bounds, Outcome &Seen) {
  uint64_t Bytes = 0;
  for (const llvm::GlobalVariable &Global : M.globals())
    if (Global.hasInitializer() &&
        (Global.isConstant() || Global.hasSection() || !Global.getInitializer()->isNullValue()))
      Bytes = llvm::SaturatingAdd(
          Bytes, M.getDataLayout().getTypeAllocSize(Global.getValueType()).getKnownMinValue(),
          Global.getAlign().valueOrOne().value());
  if (Bytes < Bounds.Output)
    return;
  setMessage(Seen, "the object is larger than lanefuzz's limit on output");
  markNotABug(Seen, Verdict::Inconclusive,
              "its globals take " + Twine(Bytes >> 20) + " MB, and the limit is " +
                  Twine(Bounds.Output >> 20) + " MB");
}

} // namespace lanefuzz
