#include "harness/intake/ModuleTarget.h"

#include "harness/arch/Subtarget.h"
#include "harness/intake/AllowList.h"
#include "harness/intake/Triples.h"
#include "harness/model/RunLine.h"
#include "harness/signature/Pattern.h"
#include "harness/signature/ShortText.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

void overrideFlags(Target &Tgt, const Target &Newer) {
  auto Take = [&]<typename T>(T Target::*Field) {
    if (Newer.*Field != T())
      Tgt.*Field = Newer.*Field;
  };
  Take(&Target::Triple);
  Take(&Target::CPU);
  Take(&Target::Features);
  Take(&Target::OptLevel);
  Take(&Target::ISel);
  for (StringRef Flag : Newer.Flags)
    llvm::erase_if(Tgt.Flags,
                   [&](StringRef Old) { return Old.split('=').first == Flag.split('=').first; });
  llvm::append_range(Tgt.Flags, Newer.Flags);
}

/// The value of a string attribute, if every function that IR defines has the same.
static StringRef commonAttribute(StringRef IR, const Pattern &Attribute) {
  static const Pattern Group(R"( (#\d+))");
  llvm::StringMap<StringRef> ByGroup;
  std::vector<StringRef> Headers;
  for (StringRef Line : llvm::split(IR, '\n')) {
    Line = trimLeft(Line);
    if (Line.starts_with("attributes #"))
      ByGroup[Group.group(Line)] = Attribute.group(Line);
    else if (Line.starts_with("define "))
      Headers.push_back(Line);
  }
  std::optional<StringRef> Common;
  for (StringRef Header : Headers) {
    StringRef Value = Attribute.group(Header);
    if (Value.empty())
      Value = ByGroup.lookup(Group.group(Header));
    if (Value != Common.value_or(Value))
      return {};
    Common = Value;
  }
  return Common.value_or("");
}

void adoptModuleTarget(StringRef IR, Target &Tgt) {
  static const Pattern Triple(R"re((?m)^\s*target triple\s*=\s*"([^"\n]*)")re");
  static const Pattern CPU(R"re("target-cpu"="([^"]*)")re");
  static const Pattern Features(R"re("target-features"="([^"]*)")re");
  Target Own{.Triple = Triple.group(IR).str()};
  if (Tgt.CPU.empty() && Tgt.Features.empty()) {
    Own.CPU = commonAttribute(IR, CPU);
    Own.Features = splitFeatures(commonAttribute(IR, Features));
    keepCodeGenFlags(Own);
    Tgt.CPU = Own.CPU;
    Tgt.Features = Own.Features;
  }
  keepCodeGenFlags(Own);
  if (Tgt.Triple.empty())
    Tgt.Triple = Own.Triple;
}

/// For other architectures than the default, -march and -mcpu stand for lists of features that only
/// clang knows. Unset if it was not asked or did not answer.
static std::optional<Target> askClang(const FoundTarget &Command, Target Known, StringRef Module,
                                      const TargetContext &Context,
                                      std::vector<std::string> &Notes) {
  if (Command.ForClang.empty() || !Context.Tools)
    return std::nullopt;
  adoptModuleTarget(Module, Known);
  if (Known.Triple.empty())
    Known.Triple = tripleOfClangFlags(Command.ForClang);
  std::vector<std::string> Unused;
  inferTriple(Module, Context.Mentioned, Known, Unused);
  if (Known.Triple.empty() || hasDefaultArchitecture(Known.Triple))
    return std::nullopt;

  std::vector<std::string> Flags = Command.ForClang;
  Flags.push_back("--target=" + Known.Triple);
  Expected<Target> Answer = askClangForTarget(Flags, *Context.Tools);
  if (!Answer) {
    Notes.push_back("could not ask clang for the target: " + llvm::toString(Answer.takeError()));
    return std::nullopt;
  }
  dropRedundantFeatures(*Answer);
  Answer->OptLevel = Command.Tgt.OptLevel;
  Answer->OptFlags = Command.Tgt.OptFlags;
  Notes.push_back("asked clang what " + quoteWords(Command.ForClang) + " means for llc");
  return std::move(*Answer);
}

Target TargetContext::targetOf(StringRef Module, bool IsMIR, const FoundTarget *Command,
                               std::vector<std::string> &Repairs) const {
  Target Tgt;
  if (Command) {
    Target Known{.Triple = Override && !Override->Triple.empty() ? Override->Triple
                                                                 : Command->Tgt.Triple};
    std::vector<std::string> Notes;
    std::optional<Target> Asked = askClang(*Command, Known, Module, *this, Notes);
    Tgt = Asked ? *Asked : Command->use(IsMIR, Notes);
    if (Tgt != Target())
      Repairs.push_back("took " + quoteWords(usesOpt(Tgt) ? optArgs(Tgt) : Tgt.args()) +
                        " from line " + std::to_string(Command->Line));
    llvm::append_range(Repairs, Notes);
  }
  static const Pattern GlobalISel(R"((?i)\bg(?:lobal[ -]?)?isel\b)");
  bool HasCommand = Command && Command->From != FoundTarget::Prose;
  if (!HasCommand && !IsMIR && Tgt.ISel == Selector::Default && GlobalISel.occursIn(Title)) {
    Tgt.ISel = Selector::Global;
    Repairs.emplace_back("no command is given, so took -global-isel from the title");
  }
  if (Override)
    overrideFlags(Tgt, *Override);
  if (IsMIR && !isMIR(Tgt))
    Tgt.Flags.emplace_back(MIRFlag);
  adoptModuleTarget(Module, Tgt);
  inferTriple(Module, Mentioned, Tgt, Repairs);
  return Tgt;
}

} // namespace lanefuzz
