// Blocks reached and kinds of crash found on LLVM 22 in equal time, with one job each: guided
// against --blind, and against two other generators that go through the same worker.
//
//   LANEFUZZ_TIME   the length of each run (2m)
#include "bench/Support.h"
#include "fuzz/campaign/Source.h"
#include "fuzz/coverage/Coverage.h"
#include "fuzz/gen/Targets.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/oracle/Oracle.h"
#include "harness/store/Store.h"
#include "harness/support/Clock.h"
#include "harness/support/Text.h"

#include "llvm/FuzzMutate/IRMutator.h"

namespace lanefuzz::bench {
namespace {

struct Yield {
  double Blocks = 0, Kinds = 0;
};

std::string length() { return setting("LANEFUZZ_TIME", "2m"); }

Yield campaign(int64_t Seed, bool Guided) {
  ScratchFolder Out = need(ScratchFolder::create());
  std::vector<std::string> Args = {
      "--llvm",      "22",      "--jobs", "1",      "--compile-only",
      "--no-reduce", "--time",  length(), "--seed", std::to_string(Seed),
      "--out",       Out.path()};
  if (!Guided)
    llvm::append_values(Args, "--blind", "--count-coverage");
  double Blocks = *fuzz(Args).getNumber("blocks");
  Store Folder = need(Store::open(Out.path()));
  std::set<std::string> Kinds;
  for (const StoredFinding &F : Folder.findings())
    Kinds.insert(F.Sig.Kind);
  return {Blocks, double(Kinds.size())};
}

/// Next gives a program, and its time to do so is free. Targets are drawn as a campaign's are, and
/// each is kept for as many programs.
Yield peer(llvm::function_ref<std::string(Random &)> Next) {
  Toolchain TC = need(findToolchain("22"));
  Coverage Reached = need(Coverage::create());
  need(Reached.addBlocks(TC));
  Oracle Judge(TC, {.Seconds = 1});
  need(Judge.compiler().trace(*Reached.patchedCode()));
  std::unique_ptr<Generator> Ours = need(Generator::create(need(Capabilities::query(TC)), {}));
  std::set<std::string> Kinds;
  Random R(1);
  Target Tgt;
  uint64_t Programs = 0;
  for (double Left = need(parseDuration(length())); Left > 0;) {
    if (Programs++ % ProgramsPerTarget == 0)
      Tgt = Ours->targets().draw(R, "");
    Case C{Next(R), Tgt};
    Stopwatch Clock;
    if (Outcome Seen = need(Judge.screen(C, {.Execute = false})); isBug(Seen.Result))
      Kinds.insert(Seen.Sig.Kind);
    Left -= Clock.seconds();
  }
  return {double(Reached.blocksReached()), double(Kinds.size())};
}

Yield llvmStress() {
  std::string Tool = need(findToolchain("22")).tool("llvm-stress");
  return peer([&](Random &R) {
    return runTimed({Tool, "-size=40", "-seed=" + std::to_string(R.below(1U << 31))}).Out;
  });
}

/// The strategies of llvm-isel-fuzzer and more, on vector types as well as its scalars.
Yield fuzzMutate() {
  std::vector<llvm::TypeGetter> Types;
  for (const auto &Scalar : std::initializer_list<llvm::TypeGetter>{
           llvm::Type::getInt1Ty, llvm::Type::getInt8Ty, llvm::Type::getInt16Ty,
           llvm::Type::getInt32Ty, llvm::Type::getInt64Ty, llvm::Type::getFloatTy,
           llvm::Type::getDoubleTy, llvm::Type::getBFloatTy}) {
    Types.push_back(Scalar);
    for (unsigned Lanes : {4, 16})
      Types.emplace_back([=](llvm::LLVMContext &Context) {
        return llvm::FixedVectorType::get(Scalar(Context), Lanes);
      });
  }
  std::vector<std::unique_ptr<llvm::IRMutationStrategy>> Strategies;
  Strategies.push_back(std::make_unique<llvm::InjectorIRStrategy>());
  Strategies.push_back(std::make_unique<llvm::InstModificationIRStrategy>());
  Strategies.push_back(std::make_unique<llvm::SinkInstructionStrategy>());
  llvm::IRMutator Mutator(std::move(Types), std::move(Strategies));
  return peer([&](Random &R) {
    llvm::LLVMContext Context;
    auto M = need(parseIR("define void @f(ptr %p) { ret void }", Context));
    for (int Step = 0; Step < 25; ++Step)
      Mutator.mutateModule(*M, int(R.below(1U << 31)), 10000);
    return printIR(*M, 22);
  });
}

/// Runs the two side by side, a core each.
void compare(benchmark::State &State, const std::function<Yield()> &Other) {
  for ([[maybe_unused]] auto Round : State) {
    Yield Guided;
    std::thread Ours([&] { Guided = campaign(State.range(), true); });
    Yield Theirs = Other();
    Ours.join();
    State.counters = {{"blocks", Guided.Blocks},
                      {"kinds", Guided.Kinds},
                      {"peer_kinds", Theirs.Kinds},
                      {"blocks_of_peer", Guided.Blocks / Theirs.Blocks}};
  }
}

void againstBlind(benchmark::State &State) {
  compare(State, [&] { return campaign(State.range(), false); });
}
void againstLLVMStress(benchmark::State &State) { compare(State, llvmStress); }
void againstFuzzMutate(benchmark::State &State) { compare(State, fuzzMutate); }
BENCHMARK(againstBlind)->Apply(once)->ArgName("seed")->DenseRange(1, 3);
BENCHMARK(againstLLVMStress)->Apply(once)->ArgName("seed")->Arg(1);
BENCHMARK(againstFuzzMutate)->Apply(once)->ArgName("seed")->Arg(1);

} // namespace
} // namespace lanefuzz::bench
