// The start and the end of a run.
#include "harness/interp/Interpreter.h"

#include "harness/interp/Machine.h"
#include "harness/model/Case.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz::interp {

std::string operationName(const llvm::Instruction &I) {
  if (const auto *Intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&I))
    if (Intrinsic->getIntrinsicID() != llvm::Intrinsic::not_intrinsic)
      return llvm::Intrinsic::getBaseName(Intrinsic->getIntrinsicID()).str();
  return I.getOpcodeName();
}

std::string describeEnd(const Run &Ended) {
  if (Ended.How != Status::Undefined || !Ended.Where)
    return Ended.Why;
  std::string Text;
  llvm::raw_string_ostream(Text) << *Ended.Where;
  StringRef Line = StringRef(Text).trim().split('\n').first.take_front(160);
  return (Ended.Why + " in @" + Ended.Where->getFunction()->getName() + ": " + Line).str();
}

InputSet withValuesGiven(InputSet Input, const Run &Seen) {
  Input.Given.clear();
  Input.Pointers.clear();
  Input.Hints.reset();
  // Where two inputs overlap, the bytes are those of the one that was read first.
  for (const InputScalar &Each : llvm::reverse(Seen.Inputs))
    if (!Each.Ty->isPointerTy())
      Input.give(Each.Place, Each.Value);
    else if (Each.Target != InputPlace(bufferOfPointer(Each.Place), 0) ||
             Each.Place.first >= valueOfArgument(MaxArguments) || Each.Place.second != 0)
      Input.Pointers[Each.Place] = Each.Target;
  return Input;
}

Machine::Machine(Interpreter &Owner, const InputSet &Input, const RunOptions &Options,
                 BlockOrder Order)
    : Layout(Owner.Entry.getDataLayout()), Mem(Layout, Input, Result), Floats(Options.Tolerated),
      Owner(Owner), Cache(*Owner.Cache), Input(Input), Options(Options), Order(Order),
      StepLimit(Input.StepLimit                 ? Input.StepLimit
                : Owner.Kind == EntryKind::Main ? MainSteps
                                                : FunctionSteps) {
  Mem.OnAccess = [this](const BlockAccess &Seen) { noteAccess(Seen); };
  if (Options.RecordAccesses)
    Mem.Recorded = &Result.Accesses;
}

void Machine::enterKernel() {
  Mem.BufferRange = {-int64_t(KernelBufferOrigin), KernelBufferSize - KernelBufferOrigin};
  Lanes Pointers;
  for (const llvm::Argument &Parameter : Owner.Entry.args()) {
    Mem.Accessor = &Parameter;
    Pointers.push_back(
        Mem.inputPointer({valueOfArgument(Parameter.getArgNo()), 0}, Parameter.getType()));
    Result.Arguments.push_back(Mem.objectPointer(Pointers.back()));
  }
  run(Owner.Entry, llvm::SmallVector<LanesRef>(Pointers.begin(), Pointers.end()));
}

void Machine::enterMain() {
  Lanes Args; // argc is 1; what argv points at is not modelled.
  for (const llvm::Argument &Parameter : Owner.Entry.args())
    Args.push_back(Parameter.getType()->isIntegerTy() ? Lane::of(laneWidth(Parameter.getType()), 1)
                                                      : Lane::unknown(64));
  Lane Code;
  try {
    Code = run(Owner.Entry, llvm::SmallVector<LanesRef>(Args.begin(), Args.end())).front();
  } catch (const ProgramExit &Exit) {
    Code = Exit.Code;
  }
  if (Code.Taint == Poison::Yes)
    undefined("the exit status is poison");
  Result.Exit = Code.knownOnes().zextOrTrunc(8).getZExtValue();
  Result.ExitSpecified = (~Code.Unknown).zextOrTrunc(8).getZExtValue();
}

/// Does what the caller that harness/exec compiles does.
void Machine::enterFunction() {
  const llvm::Function &F = Owner.Entry;
  if (!Owner.Frame.Size)
    Owner.Frame = layOutFrame(F);
  Lane Start = Mem.allocate({.What = Block::Frame, .End = Owner.Frame.Size});
  std::vector<Lanes> Args;
  for (auto [Parameter, Where] : llvm::zip(F.args(), Owner.Frame.Arguments)) {
    if (Parameter.hasInAllocaAttr() || Parameter.hasPreallocatedAttr() ||
        Parameter.hasSwiftErrorAttr())
      notModelled("inalloca, preallocated and swifterror arguments");
    Mem.Accessor = &Parameter;
    Mem.InputRange = Parameter.getRange();
    Lanes &Value = Args.emplace_back();
    for (const FrameField &Field : Where.Fields)
      llvm::append_range(Value, Mem.loadArgument(Start, Field, Owner.Frame.placeOf(Field.Offset)));
    Mem.InputRange.reset();
    charge(Value.size());
    if (llvm::Type *Copied = Parameter.getParamByValType(); Copied && Value[0].Block) {
      // The caller copies bytes, so the members get their values here, while their types are known.
      if (Layout.getTypeAllocSize(Copied) <= 1024)
        Mem.load(Value[0], Copied);
      claimAlignment(Value[0], Parameter.getParamAlign().value_or(Layout.getABITypeAlign(Copied)));
    }
  }
  Lanes Returned = run(F, llvm::SmallVector<LanesRef>(Args.begin(), Args.end()));
  Floats.allowForMoves(Returned, F.getReturnType());
  LanesRef Rest = Returned;
  for (const FrameField &Field : Owner.Frame.Result.Fields) {
    LanesRef Part = Rest.take_front(laneCount(Field.Ty));
    Rest = Rest.drop_front(Part.size());
    Mem.store(advanced(Start, Field.Offset), Field.Stored, generate(Part.size(), [&](size_t I) {
                return integerCast(llvm::Instruction::ZExt, Part[I], laneWidth(Field.Stored));
              }));
  }
}

Run Machine::runEntry() {
  const llvm::Module &M = *Owner.Entry.getParent();
  try {
    if (!Layout.isLittleEndian() || Layout.getPointerSizeInBits() != 64)
      notModelled("this data layout");
    if (M.getNamedGlobal("llvm.global_ctors") || M.getNamedGlobal("llvm.global_dtors"))
      if (Owner.Kind != EntryKind::Function)
        notModelled("global constructors and destructors");
    if (Owner.Kind == EntryKind::Kernel)
      enterKernel();
    else if (Owner.Kind == EntryKind::Main)
      enterMain();
    else
      enterFunction();
    Memory::Leftovers Left = Mem.makeImages();
    // Nothing can follow an address that main leaves behind.
    if (Left.Addresses && Owner.Kind != EntryKind::Main)
      Result.Uncompared = "it returns or stores the address of a global or of the heap";
    if (Left.MaybePoison && Approximated)
      Result.Uncompared = "fast-math flags leave part of its result open";
    if (Result.PrintedMore)
      Result.Uncompared = "it prints an address or another unspecified value";
  } catch (const ProgramExit &) {
    Result.How = Status::Unjudged;
    Result.Why = "the function ends the program";
  } catch (const Halt &Ended) {
    Result.How = Ended.How;
    Result.Why = Ended.Why;
    Result.Where = Current;
    if (Ended.How == Status::OverLimit || Mem.WentOutOfBounds)
      blameLargeInputs();
  }
  return std::move(Result);
}

Interpreter::Interpreter(const llvm::Function &Entry)
    : Entry(Entry), Kind(entryKindOf(Entry)), Cache(std::make_unique<ModuleCache>()) {}

Interpreter::~Interpreter() = default;

static bool sameResults(const Run &A, const Run &B) {
  auto Same = [](const ObjectImage &X, const ObjectImage &Y) {
    return X.Begin == Y.Begin && X.Final == Y.Final && X.Specified == Y.Specified;
  };
  return A.Exit == B.Exit && A.ExitSpecified == B.ExitSpecified && A.Printed == B.Printed &&
         llvm::all_of_zip(A.Objects, B.Objects, Same);
}

Run Interpreter::run(const InputSet &Input, const RunOptions &Options) {
  Machine Rising(*this, Input, Options, BlockOrder::Rising);
  Run First = Rising.runEntry();
  if (!Rising.usedOrder() || First.How != Status::Finished)
    return First;
  Run Second = Machine(*this, Input, {Options.Tolerated}, BlockOrder::Falling).runEntry();
  if (Second.How != Status::Finished)
    return Second;
  First.Steps += Second.Steps;
  if (!sameResults(First, Second))
    return {.How = Status::Unjudged,
            .Why = "its result depends on where objects lie in memory",
            .Steps = First.Steps};
  return First;
}

} // namespace lanefuzz::interp
