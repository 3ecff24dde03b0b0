#include "fuzz/optimize/Optimize.h"

#include "fuzz/optimize/Extract.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/model/Case.h"
#include "harness/toolchain/Launch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

using namespace llvm;

static std::string nameInBatch(size_t Index) { return "program" + std::to_string(Index); }

/// One module with every kernel. Each has its target as attributes, as a front end would set them.
static std::string joinKernels(ArrayRef<Program *> Programs, unsigned Major) {
  Module Batch("", Programs[0]->IR->getContext());
  Linker Joiner(Batch);
  for (auto [Index, P] : enumerate(Programs)) {
    std::unique_ptr<Module> Copy = CloneModule(*P->IR);
    Function &Kernel = *Copy->getFunction(KernelName);
    Kernel.setName(nameInBatch(Index));
    if (!P->Tgt.CPU.empty())
      Kernel.addFnAttr("target-cpu", P->Tgt.CPU);
    if (!P->Tgt.Features.empty())
      Kernel.addFnAttr("target-features", join(P->Tgt.Features, ","));
    Joiner.linkInModule(std::move(Copy));
  }
  return printIR(Batch, Major);
}

Expected<bool> optimizePrograms(MutableArrayRef<Program> All, const Generator &Gen,
                                const Toolchain &TC, const Limits &Bounds, const StopFlag *Stop) {
  SmallVector<Program *, 16> Programs(
      make_pointer_range(make_filter_range(All, std::mem_fn(&Program::Unoptimized))));
  if (Programs.empty())
    return true;
  std::string Opt = TC.tool("opt");
  if (Opt.empty())
    return false;
  std::string Text = joinKernels(Programs, TC.Major);
  const std::string &Triple = Programs[0]->Tgt.Triple;
  LF_TRY(Run, runSandboxed({.Args = {Opt, "-O2", "-S", "-mtriple=" + Triple},
                            .Input = Text,
                            .Environment = crashEnvironment(/*Symbolize=*/false),
                            .Bounds = Bounds,
                            .Stop = Stop}));
  auto Batch = expectedToOptional(parseIR(Run.Out, Programs[0]->IR->getContext(), Triple));
  if (!Run.succeeded() || !Batch)
    return false;

  for (auto [Index, P] : enumerate(Programs)) {
    const Function *Result = (*Batch)->getFunction(nameInBatch(Index));
    if (!Result)
      return false;
    std::unique_ptr<Module> Optimized = extractFunction(*Result, SIZE_MAX);
    Function &Kernel = *Optimized->getFunction(nameInBatch(Index));
    Kernel.setName(KernelName);
    // What opt has inferred, such as that a buffer is only read, would not hold for a mutant.
    Kernel.setAttributes(P->IR->getFunction(KernelName)->getAttributes());
    Program Candidate{std::move(Optimized), P->Tgt, P->Operations};
    if (Gen.admits(Candidate))
      *P = std::move(Candidate);
  }
  return true;
}

} // namespace lanefuzz
