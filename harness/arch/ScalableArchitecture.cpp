#include "harness/arch/ScalableArchitecture.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

llvm::StringSet<> ScalableArchitecture::enabledFeatures(const Target &Tgt, unsigned /*Major*/,
                                                        const llvm::Function *F) const {
  return table().enabled(Tgt, F, defaultCPU(tripleOf(Tgt, F ? F->getParent() : nullptr)));
}

void ScalableArchitecture::useFeatures(Target &Tgt, const llvm::StringSet<> &On) const {
  llvm::StringSet<> Given = enabledFeatures({.Triple = Tgt.Triple}, LLVM_VERSION_MAJOR, nullptr);
  Tgt.CPU.clear();
  Tgt.Features.clear();
  for (StringRef Name : On.keys())
    if (!Given.contains(Name) && llvm::none_of(On.keys(), [&](StringRef Other) {
          return Other != Name && featureImplies(Other, Name);
        }))
      Tgt.Features.push_back("+" + Name.str());
  llvm::sort(Tgt.Features);
}

void ScalableArchitecture::simplifyFeatures(Target &Tgt, unsigned Major,
                                            llvm::function_ref<bool()> Accept) const {
  llvm::StringSet<> On = enabledFeatures(Tgt, Major, nullptr);
  auto IsOn = [&](StringRef Feature) { return On.contains(Feature.drop_front()); };
  for (StringRef Set : commonFeatureSets())
    if (llvm::all_of(splitFeatures(Set), IsOn) && Accept()) {
      Tgt.CPU.clear();
      Tgt.Features = splitFeatures(Set);
      return;
    }
  if (Tgt.CPU.empty() || On.empty())
    return;
  // The reducer can drop features one at a time, which it cannot do with a CPU.
  if (Accept())
    return useFeatures(Tgt, llvm::StringSet<>(llvm::from_range, vectorFeatures(On)));
  if (Accept())
    useFeatures(Tgt, On);
}

void ScalableArchitecture::lowerFeature(Target &Tgt, StringRef Feature, unsigned Major) const {
  llvm::StringSet<> On = enabledFeatures(Tgt, Major, nullptr);
  On.erase(Feature);
  useFeatures(Tgt, On);
}

StringRef ScalableArchitecture::needsOf(StringRef Intrinsic) const {
  if (Intrinsic.consume_front(intrinsicPrefix()))
    for (const IntrinsicNeeds &Row : intrinsicNeeds())
      for (StringRef Start : llvm::split(Row.Names, ' '))
        if (Intrinsic.starts_with(Start))
          return Row.Needs;
  return {};
}

std::vector<std::string> ScalableArchitecture::missingFeatures(StringRef Intrinsic,
                                                               const llvm::StringSet<> &Features,
                                                               unsigned /*Major*/) const {
  std::optional<std::vector<std::string>> Fewest;
  for (StringRef Choice : llvm::split(needsOf(Intrinsic), '|')) {
    std::vector<std::string> Missing;
    for (StringRef Name : llvm::split(Choice, ','))
      if (!Name.empty() && !Features.contains(Name))
        Missing.push_back(Name.str());
    if (!Fewest || Missing.size() < Fewest->size())
      Fewest = std::move(Missing);
  }
  return Fewest.value_or(std::vector<std::string>());
}

bool ScalableArchitecture::canCall(llvm::Intrinsic::ID ID, const llvm::Function & /*F*/,
                                   const llvm::StringSet<> &Features, unsigned Major) const {
  return missingFeatures(llvm::Intrinsic::getBaseName(ID), Features, Major).empty();
}

std::optional<Misuse> ScalableArchitecture::findMisuse(const llvm::Module &M, const Target &Tgt,
                                                       unsigned Major) const {
  for (const llvm::Function &F : M) {
    llvm::StringSet<> On =
        F.isDeclaration() ? llvm::StringSet<>() : enabledFeatures(Tgt, Major, &F);
    if (On.empty())
      continue;
    std::optional<Misuse> Found;
    auto Report = [&](const Twine &What, const Twine &Features) {
      if (!Found)
        Found = {Misuse::MissingFeature,
                 (What + " needs a feature that is off: add -mattr=+" + Features).str()};
    };
    auto Check = [&](const llvm::Type *Ty) {
      if (!llvm::isa<llvm::ScalableVectorType>(Ty))
        return;
      if (StringRef Feature = missingForScalable(*Ty->getScalarType(), On); !Feature.empty()) {
        std::string Name;
        llvm::raw_string_ostream(Name) << *Ty;
        Report("the type " + Name, Feature);
      }
    };
    for (const llvm::Instruction &I : llvm::instructions(F)) {
      if (const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&I)) {
        StringRef Name = Call->getCalledFunction()->getName();
        if (auto Missing = missingFeatures(Name, On, Major); !Missing.empty())
          Report(Name, llvm::join(Missing, ",+"));
        if (Call->getIntrinsicID() == llvm::Intrinsic::vscale)
          if (StringRef Feature = missingForScalable(*llvm::Type::getInt8Ty(M.getContext()), On);
              !Feature.empty())
            Report(Name, Feature);
      }
      Check(I.getType());
      for (const llvm::Value *Operand : I.operand_values())
        Check(Operand->getType());
    }
    llvm::for_each(F.getFunctionType()->subtypes(), Check);
    if (Found)
      return Found;
  }
  return std::nullopt;
}

std::optional<NodeOrigin> ScalableArchitecture::findNodeOrigin(StringRef Node,
                                                               StringRef /*Type*/) const {
  NodeOrigin Origin{Node.str()};
  if (Node.consume_front(nodePrefix()))
    for (const IntrinsicNode &Row : intrinsicNodes())
      if (Row.Node == Node)
        Origin = {.Intrinsic = (intrinsicPrefix() + Row.Intrinsic).str(), .FromPlainIR = true};
  Origin.Needs = needsOf(Origin.Intrinsic);
  return Origin.Needs.empty() ? std::nullopt : std::optional(Origin);
}

std::vector<std::string>
ScalableArchitecture::missingOn(const llvm::StringSet<> &Machine, const Target &Tgt,
                                const llvm::Function *F,
                                std::optional<StringRef> /*Object*/) const {
  llvm::StringSet<> On = enabledFeatures(Tgt, LLVM_VERSION_MAJOR, F);
  std::vector<std::string> Missing;
  if (!Machine.contains(emulation()->Name))
    Missing.push_back(emulation()->Name.str());
  for (const FeatureProbe &Row : emulation()->Features)
    if (On.contains(Row.Feature) && !Machine.contains(Row.Feature))
      Missing.push_back(Row.Feature.str());
  llvm::sort(Missing);
  return Missing;
}

std::vector<std::string>
ScalableArchitecture::vectorFeatures(const llvm::StringSet<> &Features) const {
  std::vector<std::string> Names;
  for (StringRef Name : Features.keys())
    if (isVectorFeature(Name))
      Names.push_back(Name.str());
  llvm::sort(Names);
  return Names;
}

VectorLengths ScalableArchitecture::promisedLengths(VectorLengths Allowed, const Target &Tgt,
                                                    const llvm::Function *F,
                                                    StringRef FlagStem) const {
  unsigned Least = 0, Most = 0;
  for (StringRef Flag : Tgt.Flags)
    if (Flag.consume_front(FlagStem))
      llvm::to_integer(Flag.split('=').second, Flag.starts_with("min=") ? Least : Most);
  if (F && F->hasFnAttribute(llvm::Attribute::VScaleRange)) {
    llvm::Attribute Range = F->getFnAttribute(llvm::Attribute::VScaleRange);
    Least = std::max(Least, Range.getVScaleRangeMin() * bitsPerVScale());
    if (std::optional<unsigned> Max = Range.getVScaleRangeMax())
      Allowed.Most = std::min(Allowed.Most, *Max * bitsPerVScale());
  }
  return {std::max(Allowed.Least, Least), Most ? std::min(Allowed.Most, Most) : Allowed.Most};
}

} // namespace lanefuzz
