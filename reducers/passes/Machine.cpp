// Passes over the target: flags, triple, CPU and features.
#include "harness/arch/Architecture.h"
#include "reducers/passes/Edit.h"
#include "reducers/passes/Passes.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static const Architecture &architectureOf(const Draft &D) {
  return architectureFor(D.M->getTargetTriple());
}

static size_t cpuRank(const Draft &D) {
  ArrayRef<StringRef> Plain = architectureOf(D).plainCPUs();
  return find(Plain, D.Tgt.CPU) - Plain.begin();
}

static bool hasUnusualTriple(const Draft &D) {
  StringRef Usual = architectureOf(D).defaultTriple();
  return !Usual.empty() && D.Tgt.Triple != Usual;
}

std::array<uint64_t, 4> targetCost(const Draft &D) {
  const Target &Tgt = D.Tgt;
  return {Tgt.Flags.size() + Tgt.OptLevel.has_value() + (Tgt.ISel != Selector::Default) +
              hasUnusualTriple(D),
          cpuRank(D),
          count_if(Tgt.Features, [](StringRef Feature) { return Feature.starts_with("-"); }) *
                  uint64_t(1024) +
              enabledFeatures(Tgt, D.Major).size(),
          Tgt.Features.size()};
}

void hoistTargetAttributes(Draft &D, Chooser &C) {
  std::vector<Function *> Defined = definedFunctions(*D.M);
  auto ValuesOf = [](Function *F) {
    return std::pair(F->getFnAttribute("target-cpu").getValueAsString(),
                     F->getFnAttribute("target-features").getValueAsString());
  };
  if (Defined.empty() || !all_equal(map_range(Defined, ValuesOf)))
    return;
  auto [CPU, Features] = ValuesOf(Defined.front());
  if ((CPU.empty() && Features.empty()) || !C.take())
    return;
  if (!CPU.empty())
    D.Tgt.CPU = CPU;
  std::vector<std::string> Own = splitFeatures(Features);
  D.Tgt.Features.insert(D.Tgt.Features.begin(), Own.begin(), Own.end());
  for (Function &F : *D.M) {
    F.removeFnAttr("target-cpu");
    F.removeFnAttr("target-features");
  }
}

void plainFlags(Draft &D, Chooser &C) {
  erase_if(D.Tgt.Flags, [&](const std::string &) { return C.take(); });
  if (D.Tgt.OptLevel && C.take())
    D.Tgt.OptLevel.reset();
  if (D.Tgt.ISel != Selector::Default && C.take())
    D.Tgt.ISel = Selector::Default;
  if (hasUnusualTriple(D) && C.take()) {
    D.Tgt.Triple = architectureOf(D).defaultTriple();
    D.M->setTargetTriple(Triple(D.Tgt.Triple));
    D.M->setDataLayout(D.M->getTargetTriple().computeDataLayout());
  }
}

void commonFeatureSets(Draft &D, Chooser &C) {
  architectureOf(D).simplifyFeatures(D.Tgt, D.Major, [&] { return C.take(); });
}

void dropFeatures(Draft &D, Chooser &C) {
  erase_if(D.Tgt.Features, [&](const std::string &) { return C.take(); });
}

void lowerFeatures(Draft &D, Chooser &C) {
  if (!D.Tgt.CPU.empty() || enabledFeatures(D.Tgt, D.Major).empty())
    return;
  for (StringRef Feature : D.Tgt.Features)
    if (Feature.consume_front("+") && C.take())
      return architectureOf(D).lowerFeature(D.Tgt, Feature.str(), D.Major);
}

void plainCPU(Draft &D, Chooser &C) {
  for (StringRef CPU : architectureOf(D).plainCPUs().take_front(cpuRank(D)))
    if (C.take()) {
      D.Tgt.CPU = CPU;
      return;
    }
}

} // namespace lanefuzz
