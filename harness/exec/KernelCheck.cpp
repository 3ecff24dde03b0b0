#include "harness/exec/KernelCheck.h"

#include "harness/exec/Observation.h"
#include "harness/support/Random.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace lanefuzz {

using namespace interp;
using protocol::RunEnd;

/// Gives each program inputs of its own. Printing a program and reading it back keeps the seed.
static uint64_t seedFor(const llvm::Function &Kernel) {
  uint64_t Seed = 0;
  for (const llvm::Instruction &I : llvm::instructions(Kernel))
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(I))
      Seed =
          deriveSeed(Seed, llvm::getLoadStoreType(&I)->getPrimitiveSizeInBits().getKnownMinValue());
    else if (I.isBinaryOp())
      Seed = deriveSeed(Seed, I.getOpcode());
  return Seed;
}

static bool specifiesNothing(const Run &Reference) {
  bool Stores = false;
  for (const BufferImage &Image : Reference.Buffers)
    for (auto [Uses, Specified] : llvm::zip(Image.Uses, Image.Specified)) {
      if (Uses & BufferImage::Stored && Specified)
        return false;
      Stores |= Uses & BufferImage::Stored;
    }
  return Stores;
}

std::variant<std::vector<Trial>, Outcome> planTrials(const llvm::Function &Kernel,
                                                     const Witness *First) {
  std::vector<InputSet> Inputs;
  if (First)
    Inputs.push_back(First->Input);
  uint64_t Seed = First ? First->Input.Seed : seedFor(Kernel);
  for (InputStyle Style : InputStyles)
    if (!First || First->Input.Style != Style)
      Inputs.push_back({Seed, Style});

  std::vector<Trial> Trials;
  std::string Why;
  for (InputSet &Input : Inputs) {
    Run Reference = runKernel(Kernel, Input);
    if (Reference.How == Status::Finished)
      Trials.push_back({std::move(Input), std::move(Reference)});
    else if (Reference.How == Status::Unjudged)
      Why = Reference.Why;
    else
      return withoutReference(Reference);
  }
  if (Trials.empty())
    return onlyCompiled(NotRun::NoSingleResult, Why);
  if (llvm::all_of(Trials, [](const Trial &Each) { return specifiesNothing(Each.Reference); }))
    return onlyCompiled(NotRun::NoSingleResult, "all that it stores is poison or unspecified");
  return Trials;
}

namespace {

class KernelCheck {
public:
  KernelCheck(Executor &Child, const LinkedImage &Image, const llvm::Function &Kernel,
              DivergenceSet Tolerable)
      : Child(Child), Image(Image), Kernel(Kernel), Tolerable(Tolerable) {}

  Expected<Outcome> run(ArrayRef<Trial> Trials);

private:
  struct Attempt {
    const Trial *On;
    uint64_t Pattern;
  };

  Expected<std::vector<RunOutput>> execute(ArrayRef<Attempt> Attempts);
  bool explains(DivergenceSet Tolerated, const Trial &On, const Observation &Seen) const;
  Expected<bool> dependsOnRegisters(const Trial &On, const Observation &Seen);
  Expected<Outcome> report(const Trial &On, const Observation &Seen, const DivergenceInfo *Known);

  Executor &Child;
  const LinkedImage &Image;
  const llvm::Function &Kernel;
  DivergenceSet Tolerable;
};

} // namespace

Expected<std::vector<RunOutput>> KernelCheck::execute(ArrayRef<Attempt> Attempts) {
  std::vector<RunInput> Inputs;
  for (auto [On, Pattern] : Attempts) {
    RunInput &Input = Inputs.emplace_back(protocol::Call{
        Image.addressOf(Kernel.getName()), {}, Pattern, millisecondsFor(On->Reference.Steps)});
    llvm::fill(Input.Call.Arguments, Pattern);
    for (auto [Buffer, Contents] : llvm::enumerate(On->Reference.Buffers)) {
      int64_t Origin = originInSlot(Contents, On->Input.Style);
      Input.Call.Arguments[Buffer] = protocol::bufferAddress(Buffer, KernelBufferSize) + Origin;
      Input.Buffers.push_back({KernelBufferSize,
                               canaryOf(Buffer),
                               uint64_t(Origin + Contents.Begin),
                               {Contents.Initial.begin(), Contents.Initial.end()}});
    }
  }
  return Child.run(Image, Inputs);
}

static Observation observe(unsigned Index, const Trial &On, const RunOutput &Output) {
  Observation Seen{Index, On.Input.Style, Output.End};
  for (const GuardedBuffer &Buffer : Output.Buffers)
    llvm::copy(Buffer.Bytes,
               Seen.Slots.emplace_back(Buffer.Size, Buffer.Fill).begin() + Buffer.Offset);
  return Seen;
}

bool KernelCheck::explains(DivergenceSet Tolerated, const Trial &On,
                           const Observation &Seen) const {
  Run Lenient = runKernel(Kernel, On.Input, {Tolerated});
  // If it may touch other bytes than the run was laid out for, nothing can be held against it.
  auto SameLayout = [](const BufferImage &A, const BufferImage &B) {
    return A.Begin == B.Begin && A.Align == B.Align && A.Initial == B.Initial;
  };
  return Lenient.How != Status::Finished ||
         !llvm::all_of_zip(Lenient.Buffers, On.Reference.Buffers, SameLayout) ||
         !findMismatch(Lenient, Seen);
}

Expected<bool> KernelCheck::dependsOnRegisters(const Trial &On, const Observation &Seen) {
  LF_TRY(Ends, execute({{&On, 0}, {&On, ~uint64_t(0)}, {&On, ~registerPattern(Seen.Style)}}));
  for (auto [Index, End] : llvm::enumerate(Ends)) {
    Observation Again = observe(Index, On, End);
    if (Again.End.How != Seen.End.How || Again.Slots != Seen.Slots)
      return true;
  }
  return Ends.empty();
}

Expected<Outcome> KernelCheck::report(const Trial &On, const Observation &Seen,
                                      const DivergenceInfo *Known) {
  auto Shown =
      std::make_shared<Witness>(InputSet{On.Input.Seed, On.Input.Style}, Known ? 0 : Tolerable);
  Run Reference = runKernel(Kernel, On.Input, {Shown->Tolerated, /*RecordAccesses=*/true});
  for (auto [Buffer, Contents] : llvm::enumerate(Reference.Buffers))
    for (auto [I, Uses] : llvm::enumerate(Contents.Uses))
      if (Uses & BufferImage::Loaded)
        Shown->Input.Given[{Buffer, Contents.Begin + I}] = Contents.Initial[I];

  Mismatch Wrong = *findMismatch(Reference, Seen);
  auto [Title, Log] = describeMismatch(Wrong, Reference, Seen, Image);
  if (Seen.End.How == RunEnd::TimedOut) {
    Shown->Needs = Witness::TimeLimit | Witness::Registers;
  } else if (!Known) {
    LF_TRY(Depends, dependsOnRegisters(On, Seen));
    Shown->Needs = Depends ? unsigned(Witness::Registers) : 0;
    if (Depends)
      Log += "The result depends on what the registers or the stack held at entry: 0x" +
             llvm::utohexstr(registerPattern(Seen.Style), true) + ", repeated.\n";
  }
  if (Seen.End.How != RunEnd::Returned)
    Shown->Needs |= Witness::GuardPages;

  Outcome Result = wrongCode(Wrong.What, Known, std::move(Title), std::move(Log));
  Result.Input = std::move(Shown);
  return Result;
}

Expected<Outcome> KernelCheck::run(ArrayRef<Trial> Trials) {
  llvm::SmallVector<Attempt> Attempts;
  for (const Trial &Each : Trials)
    Attempts.push_back({&Each, registerPattern(Each.Input.Style)});
  LF_TRY(Ends, execute(Attempts));
  if (std::optional<Outcome> Unjudged = withoutResult(Ends, Image))
    return *Unjudged;

  std::optional<Observation> Diverging;
  for (auto [Index, End] : llvm::enumerate(Ends)) {
    const Trial &On = Trials[Index];
    Observation Seen = observe(Index, On, End);
    if (!findMismatch(On.Reference, Seen))
      continue;
    if (!explains(Tolerable, On, Seen))
      return report(On, Seen, nullptr);
    if (!Diverging)
      Diverging = Seen;
  }
  if (!Diverging)
    return Outcome();
  const Trial &On = Trials[Diverging->Index];
  return report(On, *Diverging, &blame(Tolerable, [&](DivergenceSet Tolerated) {
                  return explains(Tolerated, On, *Diverging);
                }));
}

Expected<Outcome> checkKernel(Executor &Child, const LinkedImage &Image,
                              const llvm::Function &Kernel, ArrayRef<Trial> Trials,
                              DivergenceSet Tolerable) {
  return KernelCheck(Child, Image, Kernel, Tolerable).run(Trials);
}

} // namespace lanefuzz
