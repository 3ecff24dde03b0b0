#include "bench/ProgramPool.h"

#include "bench/Support.h"
#include "fuzz/gen/Generator.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Print.h"
#include "harness/signature/Classify.h"

namespace lanefuzz::bench {

static constexpr size_t PoolSize = 200, MaxTried = 6;
static constexpr double MaxShareBroken = 0.05;

ProgramPool::ProgramPool(const Toolchain &TC, ArrayRef<Fault> Jumps, Random &R)
    : Judge(TC, {.Seconds = 1}), Server(Judge) {
  Executors Native("none", nullptr);
  auto Gen = need(Generator::create(need(Capabilities::query(TC)), {.HostShare = 1},
                                    [&](const Target &Tgt) { return Native.canRun({Tgt}); }));
  std::vector<uint32_t> Addresses;
  for (const Fault &Jump : Jumps)
    Addresses.push_back(Jump.Address);
  need(Server.warmUp({DefaultTriple}));
  while (Programs.size() < PoolSize) {
    llvm::LLVMContext Context;
    Program P = Gen->generate(R, Context);
    if (!Native.canRun({P.Tgt}))
      continue;
    CureTester Tester(Server, Judge, {printIR(*P.IR, TC.Major), P.Tgt},
                      {.Result = Verdict::WrongCode, .Seconds = 0.03}, {});
    ProbeRun Run = need(Tester.compile({.Breakpoints = Addresses}));
    if (need(Tester.judge(Run.Compile)) != Trial::RunsRight)
      continue;
    for (uint32_t Address : Run.Reached)
      Reaching[Address].push_back(Programs.size());
    Programs.push_back(std::move(Tester));
  }
}

std::vector<Case> ProgramPool::brokenBy(const Fault &Planted) {
  std::vector<size_t> All = Reaching.lookup(Planted.Address);
  ArrayRef<size_t> Tried = ArrayRef(All).take_front(MaxTried);
  std::vector<Case> Broken;
  for (size_t Index : Tried) {
    if (need(Programs[Index].tryCures(Planted.patch())) == Trial::Fails)
      Broken.push_back(Programs[Index].subject());
    if (Broken.size() * All.size() > MaxShareBroken * PoolSize * Tried.size())
      return {};
  }
  return Broken;
}

Verdict ProgramPool::failureOf(const Case &C, const Fault &Planted) {
  ProbeRun Run = need(Server.run(C, {.Seconds = 0.2, .Cures = Planted.patch()}));
  return Run.Compile.succeeded() ? Verdict::WrongCode : classifyCompile(Run.Compile).Result;
}

bool ProgramPool::passesWithoutFault(const Case &C) { return !isBug(need(Judge.screen(C)).Result); }

const Fault *ProgramPool::blame(const Case &C, ArrayRef<Fault> Faults) {
  if (!passesWithoutFault(C))
    return nullptr;
  CureTester Tester(Server, Judge, C, {.Result = Verdict::WrongCode, .Seconds = 0.05}, {});
  ProbeOptions Tracing;
  for (const Fault &Each : Faults)
    Tracing.Breakpoints.push_back(Each.Address);
  ProbeRun Run = need(Tester.compile(std::move(Tracing)));
  std::vector<const Fault *> Guilty;
  for (const Fault &Each : Faults)
    if (llvm::is_contained(Run.Reached, Each.Address) &&
        need(Tester.tryCures(Each.patch())) == Trial::Fails)
      Guilty.push_back(&Each);
  return Guilty.size() == 1 ? Guilty.front() : nullptr;
}

} // namespace lanefuzz::bench
