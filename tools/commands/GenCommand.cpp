#include "fuzz/gen/Generator.h"
#include "fuzz/gen/Targets.h"
#include "fuzz/mlir/VectorPrograms.h"
#include "fuzz/optimize/Optimize.h"
#include "harness/ir/Print.h"
#include "harness/mlir/Lower.h"
#include "harness/model/Case.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "tools/Command.h"
#include "tools/Console.h"
#include "tools/GeneratorFlags.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {
namespace {

class GenCommand : public Command {
public:
  CommandHelp help() const override {
    return {"gen", "Write generated programs as .ll files, without compiling them",
            "lanefuzz gen --out programs --count 1000 --seed 7\n"
            "lanefuzz gen --out programs --family bf16 --mcpu znver4 --llvm 16"};
  }

  void declare(Flags &F) override {
    F.text("--out", "DIR", Out, "The folder to write to").required();
    F.number("--count", Count, "How many programs (default: 100)", 1);
    F.number("--seed", Seed, "The same seed gives the same programs (default: 0)");
    declareGeneratorFlags(F, Options);
    F.llvm(LLVM);
    F.json(JSON);
  }

  Expected<int> run(const StopFlag &Stop) override {
    LF_TRY(TC, findToolchain(LLVM));
    LF_TRY(Known, Capabilities::query(TC, Options.Triple));
    size_t Named = Options.Families.size();
    size_t NamedMLIR = std::erase(Options.Families, MLIRFamily);
    LF_TRY(Gen, Generator::create(std::move(Known), Options));
    if (NamedMLIR)
      LF_CHECK(MLIRLowerer::create(TC, {}, &Stop).moveInto(Lowerer));
    LF_CHECK(makeFolder(Out));

    for (uint64_t Index = 0; Index < *Count && !Stop; ++Index) {
      Random R(deriveSeed(*Seed, Index));
      std::string Stem = joinPath(Out, llvm::formatv("seed{0}-{1,0+6}", *Seed, Index));
      if (NamedMLIR && R.below(Named) < NamedMLIR) {
        LF_CHECK(queueMLIR(Stem, {generateVectorProgram(R), Gen->targets().draw(R, "")}));
        continue;
      }
      Program P = Gen->generate(R, *Context);
      Stems.push_back(Stem);
      Batch.push_back(std::move(P));
      if (Batch.size() == BatchSize)
        LF_CHECK(writeBatch(*Gen, TC, Stop));
    }
    LF_CHECK(writeBatch(*Gen, TC, Stop));
    LF_CHECK(lowerQueued());

    if (JSON)
      printJSON(llvm::json::Object{
          {"count", Written}, {"seed", *Seed}, {"llvm", TC.Version}, {"out", printable(Out)}});
    else
      print("Wrote " + counted(Written, "program") + " for LLVM " + TC.Version + " to " + Out);
    return 0;
  }

private:
  Error write(const std::string &Stem, const Case &C) {
    ++Written;
    return writeFile(Stem + ".ll", C.file());
  }

  Error writeBatch(const Generator &Gen, const Toolchain &TC, const StopFlag &Stop) {
    LF_TRY(Optimized, optimizePrograms(Batch, Gen, TC, {}, &Stop));
    if (!Optimized && !std::exchange(WarnedOfOpt, true))
      printNote("LLVM " + TC.Version + " has no opt that works, so loops are written unoptimized");
    for (auto [Stem, P] : llvm::zip(std::exchange(Stems, {}), std::exchange(Batch, {})))
      LF_CHECK(write(Stem, {printIR(*P.IR, TC.Major), P.Tgt}));
    Context = std::make_unique<llvm::LLVMContext>(); // Constants pile up in a context.
    return Error::success();
  }

  Error queueMLIR(const std::string &Stem, Case Source) {
    constexpr size_t MLIRBatch = 64;
    LF_CHECK(writeFile(Stem + ".mlir", Source.IR));
    QueuedStems.push_back(Stem);
    Queued.push_back(std::move(Source));
    return Queued.size() < MLIRBatch ? Error::success() : lowerQueued();
  }

  Error lowerQueued() {
    if (Queued.empty())
      return Error::success();
    LF_TRY(Results, Lowerer->lowerAll(std::exchange(Queued, {})));
    for (auto [Stem, Result] : llvm::zip(std::exchange(QueuedStems, {}), Results))
      if (Result.Lowered)
        LF_CHECK(write(Stem, *Result.Lowered));
      else
        printNote(Stem + ".mlir was not lowered: " + Result.Failure.Sig.Title);
    return Error::success();
  }

  std::string Out, LLVM;
  std::optional<uint64_t> Count = 100, Seed = 0;
  GeneratorOptions Options;
  bool JSON = false;

  uint64_t Written = 0;
  static constexpr size_t BatchSize = 256;
  std::unique_ptr<llvm::LLVMContext> Context = std::make_unique<llvm::LLVMContext>();
  /// Programs are written in batches, so that opt is started once for the loops among them.
  std::vector<Program> Batch;
  std::vector<std::string> Stems;
  bool WarnedOfOpt = false;
  std::optional<MLIRLowerer> Lowerer;
  std::vector<Case> Queued;
  std::vector<std::string> QueuedStems;
};

} // namespace

std::unique_ptr<Command> makeGenCommand() { return std::make_unique<GenCommand>(); }

} // namespace lanefuzz
