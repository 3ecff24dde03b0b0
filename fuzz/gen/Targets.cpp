#include "fuzz/gen/Targets.h"

#include "fuzz/gen/TargetTables.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

Expected<TargetPicker> TargetPicker::create(const TargetTables &Tables, const Capabilities &Known,
                                            const GeneratorOptions &Options,
                                            Generator::RunnableTest CanRun) {
  TargetPicker Picker;
  Picker.Tables = &Tables;
  Picker.CanRun = std::move(CanRun);
  Picker.KnownFeatures = Known.Features;
  Picker.Major = Known.Major;
  Picker.ISel = Options.ISel;
  Picker.OrdinaryOnly = Options.OrdinaryOnly;
  Picker.Fixed = !Options.CPUs.empty() || !Options.Features.empty();
  std::string Triple = Tables.Triples[0].Name.str();
  if (Picker.Fixed) {
    for (const std::string &CPU :
         Options.CPUs.empty() ? std::vector<std::string>{""} : Options.CPUs) {
      LF_CHECK(Known.check({Triple, CPU, Options.Features}));
      Picker.Processors.push_back(
          {CPU, Options.Features, 1, {}, Picker.makeRunnable({Triple, CPU, Options.Features})});
    }
  } else {
    for (const ProcessorRow &Row : Tables.Processors)
      if (Target Tgt{Triple, Row.CPU.str(), splitFeatures(Row.Features)};
          !llvm::errorToBool(Known.check(Tgt)))
        Picker.Processors.push_back({Tgt.CPU, Tgt.Features, Row.Weight,
                                     enabledFeatures(Tgt, Known.Major), Picker.makeRunnable(Tgt)});
  }
  for (Processor &P : Picker.Processors)
    if (!Picker.Fixed) // CPUs that the user chose get equal shares, whether or not they can run.
      P.RunFactor = P.Runnable ? Picker.CanRun(*P.Runnable) : 0;
  if (Picker.Processors.empty())
    return makeError("this LLVM knows no " + Tables.Arch.name() + " processor");
  if (llvm::any_of(Picker.Processors, [](const Processor &P) { return P.Runnable.has_value(); }))
    Picker.HostShare = Options.HostShare;
  return Picker;
}

std::optional<Target> TargetPicker::makeRunnable(Target Tgt) const {
  if (!CanRun || CanRun(Tgt) > 0)
    return CanRun ? std::optional(Tgt) : std::nullopt;
  std::vector<std::string> Off = Tables->Arch.featuresOffForRunning(Tgt);
  llvm::append_range(Tgt.Features, Off);
  return !Off.empty() && CanRun(Tgt) > 0 ? std::optional(Tgt) : std::nullopt;
}

void TargetPicker::setSelector(Target &Tgt) const {
  llvm::erase_if(Tgt.Flags, [](StringRef Flag) { return Flag.starts_with("-global-isel-abort"); });
  Tgt.ISel = ISel;
  if (ISel == Selector::Global)
    Tgt.Flags.emplace_back("-global-isel-abort=2");
}

bool TargetPicker::allows(const Target &Tgt) const {
  if (Tgt.ISel != ISel)
    return false;
  return !Fixed || llvm::any_of(Processors, [&](const Processor &P) {
    return Tgt.CPU == P.CPU &&
           (Tgt.Features == P.Features || (P.Runnable && Tgt.Features == P.Runnable->Features));
  });
}

void TargetPicker::varyFeatures(Random &R, Target &Tgt, StringRef Wanted) const {
  auto Add = [&](StringRef Feature) {
    if (KnownFeatures.contains(Feature.substr(1)) && !llvm::is_contained(Tgt.Features, Feature))
      Tgt.Features.push_back(Feature.str());
  };
  Add("+" + Wanted.str());
  if (R.oneIn(6))
    Add(R.pick(Tables->FeatureChanges));
  if (R.oneIn(6))
    Add(R.pick(Tables->Tunings));
  if (Tables->DrawLastFeature)
    Add(Tables->DrawLastFeature(R, Tgt, Major));
}

static void drawFlags(Random &R, Target &Tgt, bool Ordinary, StringRef CodeModels) {
  if (unsigned Level = R.pick({0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3}); Level != 2)
    Tgt.OptLevel = Level;
  if (!Ordinary && R.oneIn(3))
    Tgt.Flags.emplace_back("-verify-machineinstrs");
  if (R.oneIn(12))
    Tgt.Flags.emplace_back("-relocation-model=pic");
  if (!Ordinary && !CodeModels.empty() && R.oneIn(15))
    Tgt.Flags.push_back("-code-model=" +
                        R.pick(llvm::to_vector<2>(llvm::split(CodeModels, ' '))).str());
}

Target TargetPicker::draw(Random &R, StringRef FavoredFeatures, StringRef Triple,
                          bool Ordinary) const {
  Ordinary |= OrdinaryOnly;
  bool ToRun = R.fraction() < HostShare;
  StringRef Wanted = !Ordinary && !FavoredFeatures.empty() && R.oneIn(3)
                         ? R.pick(llvm::to_vector<8>(llvm::split(FavoredFeatures, ',')))
                         : "";
  auto Weight = [&](const Processor &P) {
    double Share = ToRun ? P.Weight * P.RunFactor : P.Weight;
    if (!Fixed &&
        !P.Features.empty()) // An ordinary target cannot have these, so the others get more.
      return Ordinary ? 0 : 2 * Share;
    // A feature is added to a processor that lacks it, so that it meets features it seldom does.
    return P.Enabled.contains(Wanted) ? Share / 20 : Share;
  };
  const Processor &Base = *R.pickWeighted(Processors, Weight);
  StringRef Default = Tables->Triples[0].Name;
  Target Tgt{Default.str(), Base.CPU, Base.Features};
  if (!Fixed && !Ordinary)
    varyFeatures(R, Tgt, Wanted);
  if (ToRun && Base.Runnable)
    Tgt =
        Tgt.Features == Base.Features ? *Base.Runnable : makeRunnable(Tgt).value_or(*Base.Runnable);
  if (!Triple.empty())
    Tgt.Triple = Triple;
  else if (!ToRun)
    Tgt.Triple = R.pickWeighted(Tables->Triples, [&](const TripleRow &Row) {
                    return Row.Ordinary ? Row.Weight : Ordinary ? 0 : 2 * Row.Weight;
                  })->Name;
  drawFlags(R, Tgt, Ordinary, Tgt.Triple == Default ? Tables->CodeModels : "");
  setSelector(Tgt);
  return Tgt;
}

void drawCommonAttributes(Random &R, llvm::Function &Kernel) {
  llvm::AttrBuilder Attributes(Kernel.getContext());
  if (!R.oneIn(4))
    Attributes.addAttribute(llvm::Attribute::NoUnwind);
  if (R.oneIn(10)) {
    Attributes.addAttribute(llvm::Attribute::OptimizeForSize);
    if (R.oneIn(2))
      Attributes.addAttribute(llvm::Attribute::MinSize);
  }
  if (R.oneIn(30))
    Attributes.addAttribute("frame-pointer", "all");
  if (R.oneIn(60))
    Attributes.addAttribute("stackrealign");
  Kernel.addFnAttrs(Attributes);
}

} // namespace lanefuzz
