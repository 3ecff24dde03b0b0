#include "harness/interp/Interpreter.h"

#include "harness/interp/Machine.h"
#include "harness/model/Case.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz::interp {

static constexpr uint64_t KernelBudget = 500'000;
static constexpr uint64_t MainBudget = 10'000'000;

std::string operationName(const llvm::Instruction &I) {
  if (const auto *Intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&I))
    if (Intrinsic->getIntrinsicID() != llvm::Intrinsic::not_intrinsic)
      return llvm::Intrinsic::getBaseName(Intrinsic->getIntrinsicID()).str();
  return I.getOpcodeName();
}

static std::string describePlace(const llvm::Instruction &I) {
  std::string Text;
  llvm::raw_string_ostream(Text) << I;
  StringRef Line = StringRef(Text).trim().split('\n').first.take_front(160);
  return (" in @" + I.getFunction()->getName() + ": " + Line).str();
}

/// Runs Body, and turns a Halt into the status of the result.
static Run supervised(const llvm::Module &M, Machine &VM, llvm::function_ref<void(Run &)> Body) {
  Run Result;
  try {
    if (!VM.Layout.isLittleEndian() || VM.Layout.getPointerSizeInBits() != 64)
      notModelled("this data layout");
    if (M.getNamedGlobal("llvm.global_ctors") || M.getNamedGlobal("llvm.global_dtors"))
      notModelled("global constructors and destructors");
    Body(Result);
  } catch (const Halt &Ended) {
    Result.How = Ended.How;
    Result.Why = Ended.Why;
    if (Ended.How == Status::Undefined && VM.Current)
      Result.Why += describePlace(*VM.Current);
  }
  Result.Steps = VM.Steps;
  return Result;
}

Run runKernel(const llvm::Function &Kernel, const InputSet &Input, const RunOptions &Options) {
  Machine VM(*Kernel.getParent(), Input, Options.Tolerated, KernelBudget);
  VM.Watch = Options.Watch;
  return supervised(*Kernel.getParent(), VM, [&](Run &Result) {
    if (Options.RecordAccesses)
      VM.Mem.Observer = [&](Access Seen) {
        Seen.By = VM.Current;
        Result.Accesses.push_back(Seen);
      };
    Lanes Pointers;
    for (const llvm::Argument &Parameter : Kernel.args())
      Pointers.push_back(
          VM.Mem.allocate({.What = Block::Buffer,
                           .Begin = -int64_t(KernelBufferOrigin),
                           .End = KernelBufferSize - KernelBufferOrigin,
                           .Align = 64,
                           .Readable = !Parameter.hasAttribute(llvm::Attribute::ReadNone) &&
                                       !Parameter.hasAttribute(llvm::Attribute::WriteOnly),
                           .Writable = !Parameter.onlyReadsMemory()}));
    try {
      VM.run(Kernel, llvm::SmallVector<LanesRef>(Pointers.begin(), Pointers.end()));
    } catch (const ProgramExit &) {
      notModelled("a kernel that exits");
    }
    for (unsigned I = 0; I < Pointers.size(); ++I)
      Result.Buffers.push_back(VM.Mem.image(I));
  });
}

static Run runMainIn(BlockOrder Order, const llvm::Function &Main, const RunOptions &Options,
                     bool &UsedOrder) {
  InputSet None;
  Machine VM(*Main.getParent(), None, Options.Tolerated, MainBudget);
  VM.Order = Order;
  Run Finished = supervised(*Main.getParent(), VM, [&](Run &Result) {
    Lanes Args; // argc is 1; what argv points at is not modelled.
    for (const llvm::Argument &Parameter : Main.args())
      Args.push_back(Parameter.getType()->isIntegerTy(32) ? Lane::of(32, 1) : Lane::unknown(64));
    Lane Code;
    try {
      Code = VM.run(Main, llvm::SmallVector<LanesRef>(Args.begin(), Args.end())).front();
    } catch (const ProgramExit &Exit) {
      Code = Exit.Code;
    }
    if (Code.Taint == Poison::Yes)
      undefined("the exit status is poison");
    Result.Exit = Code.knownOnes().getZExtValue();
    Result.ExitSpecified = ~Code.Unknown.getZExtValue();
  });
  UsedOrder = VM.UsedOrder;
  return Finished;
}

Run runMain(const llvm::Function &Main, const RunOptions &Options) {
  bool UsedOrder = false;
  Run First = runMainIn(BlockOrder::Rising, Main, Options, UsedOrder);
  if (!UsedOrder || First.How != Status::Finished)
    return First;
  Run Second = runMainIn(BlockOrder::Falling, Main, Options, UsedOrder);
  if (Second.How == Status::Finished &&
      (Second.Exit != First.Exit || Second.ExitSpecified != First.ExitSpecified))
    return {Status::Unjudged, "its result depends on where objects lie in memory"};
  return Second;
}

} // namespace lanefuzz::interp
