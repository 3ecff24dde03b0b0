#include "harness/model/Target.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

/// Flags whose value is often written as a word of its own.
static bool takesValue(StringRef Name) {
  static constexpr StringRef Names[] = {"mtriple",
                                        "mcpu",
                                        "mattr",
                                        "march",
                                        "o",
                                        "O",
                                        "filetype",
                                        "code-model",
                                        "frame-pointer",
                                        "fp-contract",
                                        "float-abi",
                                        "target-abi",
                                        "relocation-model",
                                        "x86-asm-syntax",
                                        "regalloc",
                                        "stop-after",
                                        "stop-before",
                                        "start-after",
                                        "start-before",
                                        "run-pass",
                                        "passes",
                                        "x",
                                        "load",
                                        "load-pass-plugin"};
  return llvm::is_contained(Names, Name);
}

std::vector<std::string> splitFeatures(StringRef List) {
  std::vector<std::string> Features;
  for (StringRef Feature : llvm::split(List, ',')) {
    Feature = Feature.trim();
    if (!Feature.empty())
      Features.push_back(((Feature[0] == '+' || Feature[0] == '-' ? "" : "+") + Feature).str());
  }
  return Features;
}

std::vector<std::string> selectorFlags(Selector ISel) {
  switch (ISel) {
  case Selector::Default:
    return {};
  case Selector::DAG:
    return {"-fast-isel=false", "-global-isel=false"};
  case Selector::Fast:
    return {"-fast-isel"};
  case Selector::Global:
    return {"-global-isel"};
  }
  llvm_unreachable("unknown selector");
}

/// Spells a true boolean flag as "-name" and a false one as "-name=false".
static std::string normalizeBoolean(StringRef Flag) {
  auto [Name, Value] = Flag.split('=');
  if (Value == "1" || Value.equals_insensitive("true"))
    return Name.str();
  return Value == "0" || Value.equals_insensitive("false") ? (Name + "=false").str() : Flag.str();
}

/// Removes the flags that choose a selector. As in llc, -fast-isel wins over -global-isel.
static Selector takeSelector(std::vector<std::string> &Flags) {
  for (Selector ISel : {Selector::Fast, Selector::Global, Selector::DAG}) {
    std::vector<std::string> Wanted = selectorFlags(ISel);
    auto IsGiven = [&](StringRef Flag) {
      return llvm::is_contained(llvm::map_range(Flags, normalizeBoolean), Flag);
    };
    if (!llvm::all_of(Wanted, IsGiven))
      continue;
    llvm::erase_if(
        Flags, [&](StringRef Flag) { return llvm::is_contained(Wanted, normalizeBoolean(Flag)); });
    return ISel;
  }
  return Selector::Default;
}

Expected<Target> Target::fromArgs(ArrayRef<std::string> Args) {
  Target Result;
  for (size_t I = 0; I < Args.size(); ++I) {
    StringRef Word = Args[I];
    if (Word.contains('\n') || Word.contains('\r'))
      return makeError("an llc flag cannot hold a line break");
    if (!Word.starts_with("-") || Word.ltrim('-').empty())
      continue;
    Word = Word.ltrim('-');
    auto [Name, Value] = Word.split('=');
    if (Name.size() == 2 && Name[0] == 'O')
      std::tie(Name, Value) = std::pair(Name.take_front(), Name.drop_front());
    else if (!Word.contains('=') && takesValue(Name)) {
      if (++I == Args.size())
        return makeError("the llc flag -" + Name + " needs a value");
      Value = Args[I];
    }

    if (Name == "mtriple")
      Result.Triple = Value;
    else if (Name == "mcpu")
      Result.CPU = Value;
    else if (Name == "mattr")
      llvm::append_range(Result.Features, splitFeatures(Value));
    else if (Name == "O") {
      if (Value.size() != 1 || Value[0] < '0' || Value[0] > '3')
        return makeError("llc has no optimisation level -O" + Value + "; use -O0 to -O3");
      Result.OptLevel = Value[0] - '0';
    } else if (Name != "o" && Name != "filetype")
      Result.Flags.push_back((Value.empty() ? "-" + Word : "-" + Name + "=" + Value).str());
  }
  Result.ISel = takeSelector(Result.Flags);
  return Result;
}

std::vector<std::string> Target::args() const {
  std::vector<std::string> Args;
  if (!Triple.empty())
    Args.push_back("-mtriple=" + Triple);
  if (!CPU.empty())
    Args.push_back("-mcpu=" + CPU);
  if (!Features.empty())
    Args.push_back("-mattr=" + llvm::join(Features, ","));
  if (OptLevel)
    Args.push_back("-O" + std::to_string(*OptLevel));
  llvm::append_range(Args, Flags);
  llvm::append_range(Args, selectorFlags(ISel));
  return Args;
}

bool Target::hasFlag(StringRef Flag) const { return llvm::is_contained(Flags, Flag); }

} // namespace lanefuzz
