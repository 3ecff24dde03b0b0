#include "fuzz/neighbors/Steps.h"

#include "fuzz/gen/Common.h"
#include "fuzz/gen/TargetTables.h"
#include "fuzz/mutate/Editor.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

namespace lanefuzz {

using namespace llvm;

namespace {

/// It inserts before the instruction that is being changed, and folds nothing away.
using Inserter = IRBuilder<NoFolder>;

/// The constant with each lane that Change returns, given the lane and its position.
Constant *mapLanes(Constant *Whole, function_ref<Constant *(Constant *, unsigned)> Change) {
  if (!Whole->getType()->isVectorTy())
    return Change(Whole, 0);
  SmallVector<Constant *, 64> Lanes;
  for (unsigned I = 0; I < lanesOf(Whole); ++I)
    Lanes.push_back(Change(Whole->getAggregateElement(I), I));
  return ConstantVector::get(Lanes);
}

/// The values next to a number. Those that are related to it come first.
SmallVector<Constant *, 8> nearbyNumbers(Constant *Number, bool IsShiftAmount) {
  Type *T = Number->getType();
  if (auto *Float = dyn_cast<ConstantFP>(Number)) {
    APFloat Next = Float->getValue();
    Next.next(/*nextDown=*/false);
    return {ConstantFP::get(T, Next),
            ConstantFP::get(T, -Float->getValue()),
            ConstantFP::get(T, scalbn(Float->getValue(), 1, APFloat::rmNearestTiesToEven)),
            ConstantFP::getZero(T),
            ConstantFP::getInfinity(T),
            ConstantFP::getQNaN(T)};
  }
  auto *Integer = dyn_cast<ConstantInt>(Number);
  unsigned Bits = T->getScalarSizeInBits();
  SmallVector<Constant *, 8> Near;
  if (!Integer || Bits == 1)
    return {IsShiftAmount ? 5U : 8U, Integer ? ConstantInt::get(T, ~Integer->getValue()) : Number};
  const APInt &V = Integer->getValue();
  if (IsShiftAmount)
    for (uint64_t Amount : {V.getLimitedValue(Bits) + 1, V.getLimitedValue(Bits) + Bits - 1,
                            V.getLimitedValue(Bits) + Bits / 2, uint64_t(1), uint64_t(Bits - 1)})
      Near.push_back(ConstantInt::get(T, Amount % Bits));
  else
    for (const APInt &Each : {V + 1, V - 1, V.shl(1), V.lshr(1), -V, ~V,
                              V ^ APInt::getSignMask(Bits), APInt::getSignMask(Bits)})
      Near.push_back(ConstantInt::get(T, Each));
  return Near;
}

/// The intrinsics that have I's signature and a meaning near to it.
ArrayRef<Intrinsic::ID> relatedIntrinsics(Intrinsic::ID ID) {
  using namespace Intrinsic;
  static const std::vector<std::vector<Intrinsic::ID>> Groups = {
      {smin, smax, umin, umax},
      {sadd_sat, uadd_sat, ssub_sat, usub_sat},
      {sadd_with_overflow, uadd_with_overflow, ssub_with_overflow, usub_with_overflow},
      {smul_with_overflow, umul_with_overflow},
      {fshl, fshr},
      {ctlz, cttz},
      {Intrinsic::minnum, Intrinsic::maxnum},
      {Intrinsic::minimum, Intrinsic::maximum},
      {Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc, Intrinsic::rint},
      {fptosi_sat, fptoui_sat},
      {vector_reduce_add, vector_reduce_and, vector_reduce_or, vector_reduce_xor},
      {vector_reduce_smin, vector_reduce_smax, vector_reduce_umin, vector_reduce_umax}};
  for (const std::vector<Intrinsic::ID> &Group : Groups)
    if (is_contained(Group, ID))
      return Group;
  return {};
}

/// Makes the users of I use Make(I) instead, which is built right after I.
void wrapResult(Instruction &I, function_ref<Value *(Inserter &)> Make) {
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  Inserter IR(I.getNextNode());
  Value *New = Make(IR);
  for (Use *Each : Uses)
    Each->set(New);
}

class StepLister {
public:
  StepLister(const Architecture &Arch, const StringSet<> &Features)
      : Arch(Arch), Features(Features) {}

  void visit(const Instruction &I) {
    At = &I;
    for (const Use &Operand : operandsOf(I))
      isa<Constant>(Operand) ? changeConstant(Operand) : changeVariable(Operand);
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
      changeMask(*Shuffle);
    changeOperation(I);
    swapOperands(I);
    if (kindOf(I.getType()) == Ints && !I.use_empty())
      putInConversions(I);
    if (kindOf(I.getType()) && I.hasOneUse() && isComputation(*cast<Instruction>(I.user_back())))
      add(StepKind::SecondUse, [](Instruction &Copy) { addUse(Copy, Copy); });
  }

  std::vector<NeighborStep> Steps;

private:
  static SmallVector<std::reference_wrapper<const Use>, 4> operandsOf(const Instruction &I) {
    SmallVector<std::reference_wrapper<const Use>, 4> Numbers;
    for (const Use &Operand : I.operands())
      if (kindOf(Operand->getType()) && !isa<UndefValue, ConstantExpr>(Operand))
        Numbers.emplace_back(Operand);
    return Numbers;
  }

  static bool isImmediate(const Use &Operand) {
    const auto *Call = dyn_cast<CallBase>(Operand.getUser());
    return Call && Call->paramHasAttr(Operand.getOperandNo(), Attribute::ImmArg);
  }

  void add(StepKind Kind, std::function<void(Instruction &)> Apply) {
    Steps.push_back({Kind, At, std::move(Apply)});
  }

  void setOperand(StepKind Kind, const Use &Operand, ArrayRef<Constant *> Values) {
    for (Constant *New : SmallSetVector<Constant *, 16>(Values.begin(), Values.end()))
      if (New != Operand.get())
        add(Kind, [Position = Operand.getOperandNo(), New](Instruction &I) {
          I.setOperand(Position, New);
        });
  }

  /// A legal value that differs from the old one in one bit.
  void changeImmediate(const Use &Operand) {
    const auto *Old = dyn_cast<ConstantInt>(Operand);
    if (!Old)
      return;
    SmallVector<Constant *, 8> Near;
    if (Old->getBitWidth() == 1)
      Near.push_back(ConstantInt::get(Old->getType(), Old->isZero()));
    for (uint8_t Legal : Arch.legalImmediates(cast<CallBase>(At)->getIntrinsicID(),
                                              Operand.getOperandNo(), Features))
      if (has_single_bit(uint8_t(Legal ^ Old->getZExtValue())))
        Near.push_back(number(Old->getType(), Legal));
    setOperand(StepKind::Constant, Operand, Near);
  }

  void changeConstant(const Use &Operand) {
    if (isImmediate(Operand))
      return changeImmediate(Operand);
    auto *Old = cast<Constant>(Operand);
    unsigned Position = Operand.getOperandNo(), Last = lanesOf(Old) - 1;
    if (isa<ExtractElementInst, InsertElementInst>(At) && Position + 1 == At->getNumOperands()) {
      int64_t Lanes = lanesOf(At->getOperand(0)),
              Index = cast<ConstantInt>(Old)->getLimitedValue(Lanes);
      auto Lane = [&](int64_t Number) { return number(Old->getType(), Number % Lanes); };
      return setOperand(StepKind::Constant, Operand,
                        {Lane(0), Lane(Index + 1), Lane(Index + Lanes / 2), Lane(Lanes - 1)});
    }
    bool IsShift = At->isShift() && Position == 1;
    Constant *First = Last || Old->getType()->isVectorTy() ? Old->getAggregateElement(0U) : Old;
    SmallVector<Constant *, 16> Near;
    for (size_t Which : seq(nearbyNumbers(First, IsShift).size()))
      Near.push_back(mapLanes(Old, [&](Constant *Lane, unsigned) {
        SmallVector<Constant *, 8> Choices = nearbyNumbers(Lane, IsShift);
        return Choices[Which % Choices.size()];
      }));
    auto WithLane = [&](unsigned Which, function_ref<Constant *(Constant *)> New) {
      return mapLanes(Old,
                      [&](Constant *Lane, unsigned I) { return I == Which ? New(Lane) : Lane; });
    };
    auto Next = [&](Constant *Lane) { return nearbyNumbers(Lane, IsShift).front(); };
    append_values(Near, WithLane(0, Next), WithLane(Last, Next));
    setOperand(StepKind::Constant, Operand, Near);
    if (Last && !At->isIntDivRem())
      setOperand(StepKind::PoisonLane, Operand,
                 {WithLane(0, [](Constant *Lane) { return PoisonValue::get(Lane->getType()); }),
                  WithLane(Last, [](Constant *Lane) { return UndefValue::get(Lane->getType()); })});
  }

  void changeMask(const ShuffleVectorInst &Shuffle) {
    if (!isa<FixedVectorType>(Shuffle.getType()))
      return;
    ArrayRef<int> Mask = Shuffle.getShuffleMask();
    int Size = lanesOf(Shuffle.getOperand(0)),
        Limit = isa<UndefValue>(Shuffle.getOperand(1)) ? Size : 2 * Size;
    auto Set = [&](StepKind Kind, size_t Lane, int Source) {
      if (Source != Mask[Lane])
        add(Kind, [=](Instruction &I) {
          SmallVector<int, 64> New(cast<ShuffleVectorInst>(I).getShuffleMask());
          New[Lane] = Source;
          cast<ShuffleVectorInst>(I).setShuffleMask(New);
        });
    };
    SmallSetVector<size_t, 4> Lanes;
    Lanes.insert_range(std::array{size_t(0), 1 % Mask.size(), Mask.size() / 2, Mask.size() - 1});
    for (size_t Lane : Lanes) {
      // The next lane, the same lane of the other half, and that of the other operand.
      for (int Distance : {1, Size / 2, Size})
        Set(StepKind::Constant, Lane, (std::max(Mask[Lane], 0) + Distance) % Limit);
      Set(StepKind::PoisonLane, Lane, PoisonMaskElem);
    }
  }

  /// The nearest value before I, of the operand's type, that is not already an operand of I.
  static Value *otherValue(const Instruction &I, Type *T) {
    auto Fits = [&](const Value &V) {
      return V.getType() == T && !is_contained(I.operand_values(), &V);
    };
    for (const Instruction *Before = I.getPrevNode(); Before; Before = Before->getPrevNode())
      if (Fits(*Before))
        return const_cast<Instruction *>(Before);
    for (const Argument &Arg : I.getFunction()->args())
      if (Fits(Arg))
        return const_cast<Argument *>(&Arg);
    return nullptr;
  }

  /// Stores V, at the end of Near's block, to a global of its own.
  static void addUse(Value &V, Instruction &Near) {
    Type *T = V.getType();
    auto *Sink = new GlobalVariable(*Near.getModule(), T, false, GlobalValue::ExternalLinkage,
                                    Constant::getNullValue(T), "second.use");
    Sink->setDSOLocal(true);
    Inserter(Near.getParent()->getTerminator()).CreateStore(&V, Sink);
  }

  /// Passes an operand through a stack slot. A volatile store is not forwarded to the load.
  static void reloadOperand(Instruction &I, unsigned Position) {
    Value *V = I.getOperand(Position);
    Value *Slot = Inserter(&*I.getFunction()->getEntryBlock().begin()).CreateAlloca(V->getType());
    Inserter IR(&I);
    IR.CreateStore(V, Slot, /*isVolatile=*/true);
    I.setOperand(Position, IR.CreateLoad(V->getType(), Slot));
  }

  void changeVariable(const Use &Operand) {
    unsigned Position = Operand.getOperandNo();
    Type *T = Operand->getType();
    if (otherValue(*At, T))
      add(StepKind::Operand, [=](Instruction &I) { I.setOperand(Position, otherValue(I, T)); });
    if (isa<LoadInst>(Operand)) { // With a second use, the load is no longer folded.
      if (Operand->hasOneUse())
        add(StepKind::SecondUse, [=](Instruction &I) { addUse(*I.getOperand(Position), I); });
    } else if (kindOf(T) != Masks) {
      add(StepKind::Memory, [=](Instruction &I) { reloadOperand(I, Position); });
    }
    const TargetTables *Tables = targetTablesFor(Arch);
    if (!Tables || std::exchange(LastSpilled, At) == At)
      return;
    add(StepKind::Memory, [Registers =
                               Tables->Clobbers(Features, !T->isIntegerTy())](Instruction &I) {
      Inserter IR(&I);
      IR.CreateCall(InlineAsm::get(FunctionType::get(IR.getVoidTy(), false), "", Registers, true));
    });
  }

  void changeOperation(const Instruction &I) {
    if (const auto *Compare = dyn_cast<CmpInst>(&I))
      for (CmpInst::Predicate Other :
           isa<FCmpInst>(I) ? FCmpInst::predicates() : ICmpInst::predicates())
        if (Other != Compare->getPredicate() && Other != CmpInst::FCMP_FALSE &&
            Other != CmpInst::FCMP_TRUE)
          add(StepKind::Operation,
              [=](Instruction &Copy) { cast<CmpInst>(Copy).setPredicate(Other); });
    for (unsigned Opcode : relatedOpcodes(I))
      if (Opcode != I.getOpcode())
        add(StepKind::Operation, [=](Instruction &Copy) { replaceOpcode(Copy, Opcode); });
    if (I.hasPoisonGeneratingFlags())
      add(StepKind::Operation, [](Instruction &Copy) { Copy.dropPoisonGeneratingFlags(); });
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    Intrinsic::ID Own = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
    for (Intrinsic::ID ID : relatedIntrinsics(Own))
      if (ID != Own)
        add(StepKind::Operation, [=](Instruction &Copy) {
          SmallVector<Value *, 3> Args(cast<CallInst>(Copy).args());
          Copy.replaceAllUsesWith(Inserter(&Copy).CreateIntrinsic(Copy.getType(), ID, Args));
        });
  }

  void swapOperands(const Instruction &I) {
    auto Operands = operandsOf(I);
    for (auto [Index, First] : enumerate(Operands))
      for (const Use &Second : drop_begin(Operands, Index + 1))
        if (const Use &Left = First; Left.get() != Second.get() &&
                                     Left->getType() == Second->getType() && !isImmediate(Left) &&
                                     !isImmediate(Second))
          add(StepKind::Operand,
              [A = Left.getOperandNo(), B = Second.getOperandNo()](Instruction &Copy) {
                Copy.getOperandUse(A).swap(Copy.getOperandUse(B));
              });
  }

  /// The result keeps only its low half, or the operation is done in another width.
  void putInConversions(const Instruction &I) {
    Type *T = I.getType();
    unsigned Bits = T->getScalarSizeInBits();
    for (bool Signed : {false, true})
      for (unsigned Width : {Bits / 2, Bits * 2}) {
        if (Width < 8 || Width > (T->isVectorTy() ? 64U : 128U))
          continue;
        Type *Other = T->getWithNewBitWidth(Width);
        if (Width < Bits)
          add(StepKind::Conversion, [=](Instruction &Copy) {
            wrapResult(Copy, [&](Inserter &IR) {
              return IR.CreateIntCast(IR.CreateTrunc(&Copy, Other), T, Signed);
            });
          });
        if (isa<BinaryOperator>(I) && !I.isIntDivRem())
          add(StepKind::Conversion, [=](Instruction &Copy) {
            IRBuilder<> IR(&Copy);
            Value *Left = IR.CreateIntCast(Copy.getOperand(0), Other, Signed);
            Value *Right = IR.CreateIntCast(Copy.getOperand(1), Other, Signed);
            Copy.replaceAllUsesWith(IR.CreateIntCast(
                IR.CreateBinOp(cast<BinaryOperator>(Copy).getOpcode(), Left, Right), T, Signed));
          });
      }
  }

  const Architecture &Arch;
  const StringSet<> &Features;
  const Instruction *At = nullptr, *LastSpilled = nullptr;
};

} // namespace

/// What decides when F's loops end. A change there mostly gives a loop that is endless or leaves
/// its buffers, which takes long to find out and tests nothing.
static SmallSetVector<const Instruction *, 16> findLoopControl(const Function &F) {
  SmallSetVector<const Instruction *, 16> Control;
  LoopInfo Loops{DominatorTree(const_cast<Function &>(F))};
  for (const BasicBlock &Block : F)
    if (const Loop *Around = Loops.getLoopFor(&Block); Around && Around->isLoopExiting(&Block))
      Control.insert(Block.getTerminator());
  for (size_t Next = 0; Next < Control.size(); ++Next)
    for (const Value *Operand : Control[Next]->operands())
      if (const auto *Source = dyn_cast<Instruction>(Operand))
        Control.insert(Source);
  return Control;
}

std::vector<NeighborStep> listSteps(const Function &F, const Architecture &Arch,
                                    const StringSet<> &Features) {
  StepLister Lister(Arch, Features);
  SmallSetVector<const Instruction *, 16> LoopControl = findLoopControl(F);
  for (const Instruction &I : instructions(F))
    if (isComputation(I) && !LoopControl.contains(&I))
      Lister.visit(I);
  return std::move(Lister.Steps);
}

} // namespace lanefuzz
