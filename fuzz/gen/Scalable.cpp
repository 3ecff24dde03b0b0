#include "fuzz/gen/Scalable.h"

#include "fuzz/gen/Common.h"
#include "fuzz/gen/Defined.h"
#include "harness/ir/FixedLength.h"
#include "harness/model/Case.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

using namespace llvm;
using namespace llvm::PatternMatch;

Type *VectorBridge::scalableType(Type *T) {
  return isa<FixedVectorType>(T) ? ScalableVectorType::get(T->getScalarType(), lanesOf(T)) : T;
}

static unsigned leastLanes(Value *V) {
  return cast<VectorType>(V->getType())->getElementCount().getKnownMinValue();
}

/// Backends cannot take a fixed part of a scalable mask, so masks cross as integers.
Type *VectorBridge::carrierOf(Value *Mask) const {
  return withElement(Mask,
                     IR.getIntNTy(std::clamp(Arch.bitsPerVScale() / leastLanes(Mask), 8U, 64U)));
}

Value *VectorBridge::toScalable(Value *V) {
  if (!isa<FixedVectorType>(V->getType()))
    return V;
  Type *T = scalableType(V->getType());
  if (T->isIntOrIntVectorTy(1))
    return IR.CreateTrunc(toScalable(IR.CreateZExt(V, carrierOf(V))), T);
  Constant *Rest = T->isIntOrIntVectorTy() ? ConstantInt::get(T, 1) : Constant::getNullValue(T);
  return IR.CreateInsertVector(T, Rest, V, uint64_t(0));
}

Value *VectorBridge::toFixed(Value *V) {
  if (!isa<ScalableVectorType>(V->getType()))
    return V;
  Type *T = vectorOf(V->getType()->getScalarType(), leastLanes(V));
  if (T->isIntOrIntVectorTy(1))
    return IR.CreateTrunc(toFixed(IR.CreateZExt(V, carrierOf(V))), T);
  return IR.CreateExtractVector(T, V, uint64_t(0));
}

/// What V, a result of toScalable() or of toFixed(), was made from. Null if it is neither.
static Value *acrossBridge(Value *V) {
  Value *From = nullptr;
  if (V->getType()->isIntOrIntVectorTy(1)) {
    Value *Carried = match(V, m_Trunc(m_Value(From))) ? acrossBridge(From) : nullptr;
    bool IsMask = Carried && match(Carried, m_ZExt(m_Value(From))) && elementBits(From) == 1;
    return IsMask ? From : nullptr;
  }
  bool Moves =
      match(V, m_Intrinsic<Intrinsic::vector_insert>(m_Constant(), m_Value(From), m_Zero())) ||
      match(V, m_Intrinsic<Intrinsic::vector_extract>(m_Value(From), m_Zero()));
  return Moves && From->getType() != V->getType() && leastLanes(From) == leastLanes(V) ? From
                                                                                       : nullptr;
}

/// The offset of a pointer into one of the buffers, if it is a constant.
static std::optional<int64_t> offsetInBuffer(Value *Pointer, const DataLayout &Layout) {
  if (!Pointer->getType()->isPointerTy())
    return std::nullopt;
  APInt Offset(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = Pointer->stripAndAccumulateConstantOffsets(Layout, Offset, true);
  if (!isa<Argument>(Base) || !is_contained(BufferNames, Base->getName()))
    return std::nullopt;
  return Offset.getSExtValue();
}

/// The intrinsics that a backend has to take on scalable vectors. The others, such as llvm.sin and
/// llvm.vector.reduce.mul, are lowered lane by lane, and the vectorizers never emit them so.
static bool scales(Intrinsic::ID Which) {
  using namespace Intrinsic;
  static constexpr ID Listed[] = {Intrinsic::abs,
                                  smin,
                                  smax,
                                  umin,
                                  umax,
                                  sadd_sat,
                                  uadd_sat,
                                  ssub_sat,
                                  usub_sat,
                                  sshl_sat,
                                  ushl_sat,
                                  scmp,
                                  ucmp,
                                  ctpop,
                                  ctlz,
                                  cttz,
                                  bswap,
                                  bitreverse,
                                  fshl,
                                  fshr,
                                  Intrinsic::fabs,
                                  Intrinsic::copysign,
                                  Intrinsic::sqrt,
                                  Intrinsic::fma,
                                  fmuladd,
                                  Intrinsic::minnum,
                                  Intrinsic::maxnum,
                                  Intrinsic::minimum,
                                  Intrinsic::maximum,
                                  Intrinsic::floor,
                                  Intrinsic::ceil,
                                  Intrinsic::trunc,
                                  Intrinsic::rint,
                                  Intrinsic::nearbyint,
                                  Intrinsic::round,
                                  Intrinsic::roundeven,
                                  is_fpclass,
                                  fptosi_sat,
                                  fptoui_sat,
                                  vector_reduce_add,
                                  vector_reduce_and,
                                  vector_reduce_or,
                                  vector_reduce_xor,
                                  vector_reduce_smin,
                                  vector_reduce_smax,
                                  vector_reduce_umin,
                                  vector_reduce_umax,
                                  vector_reduce_fadd,
                                  vector_reduce_fmin,
                                  vector_reduce_fmax,
                                  vector_reduce_fminimum,
                                  vector_reduce_fmaximum,
                                  vector_partial_reduce_add,
                                  vector_reverse,
                                  vector_splice_left,
                                  vector_splice_right,
                                  vector_interleave2,
                                  stepvector,
                                  get_active_lane_mask,
                                  experimental_cttz_elts,
                                  experimental_vector_extract_last_active,
                                  masked_load,
                                  masked_store,
                                  masked_gather,
                                  masked_scatter};
  return VPIntrinsic::isVPIntrinsic(Which) || is_contained(Listed, Which);
}

namespace {

/// Converts one instruction at a time, with a bridge on either side. Where a result goes to another
/// converted instruction, the two bridges between them are then taken out.
class Scaler {
public:
  Scaler(Module &M, const Architecture &Arch, const StringSet<> &Features,
         const Capabilities &Known)
      : M(M), Arch(Arch), Features(Features), Known(Known), IR(M.getContext()) {}

  void run(Function &F);

private:
  bool scalesType(Type *T) const;
  bool scalesAccess(Instruction &I) const;
  bool scalesInstruction(Instruction &I) const;
  Value *constant(Use &Operand);
  Value *operand(Use &Operand);
  Value *shuffle(ShuffleVectorInst &Shuffle);
  Value *call(IntrinsicInst &Call);
  Value *convert(Instruction &I);

  Module &M;
  const Architecture &Arch;
  const StringSet<> &Features;
  const Capabilities &Known;
  IRBuilder<NoFolder> IR;
  VectorBridge Bridge{IR, Arch};
};

} // namespace

bool Scaler::scalesType(Type *T) const {
  if (!T->isVectorTy())
    return !T->isAggregateType();
  Type *Element = T->isPtrOrPtrVectorTy() ? Type::getInt64Ty(T->getContext()) : T->getScalarType();
  unsigned Bits = Element->getScalarSizeInBits(), Lanes = lanesOf(T);
  // A vector of one lane is valid only if a register can be as short as one 64-bit lane.
  bool HasOneLane = Arch.bitsPerVScale() == 64 &&
                    Arch.missingForScalable(*Type::getInt64Ty(T->getContext()), Features).empty();
  return isa<FixedVectorType>(T) && isPowerOf2_32(Lanes) && (Lanes > 1 || HasOneLane) &&
         Lanes <= 64 && is_contained({1U, 8U, 16U, 32U, 64U}, Bits) &&
         Arch.missingForScalable(*Element, Features).empty();
}

bool Scaler::scalesAccess(Instruction &I) const {
  Use *Pointer = find_if(I.operands(), [](Value *V) { return V->getType()->isPtrOrPtrVectorTy(); });
  Type *T = (I.getType()->isVoidTy() ? I.getOperand(0) : &I)->getType();
  if (Pointer == I.op_end() || !(kindOf(T) & Numbers))
    return false;
  if ((*Pointer)->getType()->isVectorTy()) // Each lane's index is bounded, however many there are.
    return isa<GetElementPtrInst>(*Pointer) && scalesInstruction(*cast<Instruction>(*Pointer));
  int64_t Bytes = bytesOf(T);
  if (auto *Call = dyn_cast<VPIntrinsic>(&I);
      Call && Call->getCalledFunction()->getName().contains("strided")) {
    auto *Stride = dyn_cast<ConstantInt>(Pointer[1]);
    if (!Stride || Stride->getValue().ugt(KernelBufferSize))
      return false;
    Bytes = std::max(Bytes, Stride->getSExtValue() * lanesOf(T));
  }
  std::optional<int64_t> Offset = offsetInBuffer(*Pointer, M.getDataLayout());
  return Offset && *Offset + MaxVScale * Bytes <= KernelBufferSize - KernelBufferOrigin;
}

bool Scaler::scalesInstruction(Instruction &I) const {
  SmallVector<Type *, 4> Types = {I.getType()};
  for (Value *Operand : I.operand_values())
    Types.push_back(Operand->getType());
  if (none_of(Types, IsaPred<FixedVectorType>) ||
      !all_of(Types, [&](Type *T) { return scalesType(T); }) || acrossBridge(&I) ||
      (isa<ZExtInst>(I) && Types[1]->isIntOrIntVectorTy(1) && any_of(I.users(), [](User *Next) {
         return isa<IntrinsicInst>(Next) && any_of(Next->users(), acrossBridge);
       })))
    return false;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return scales(Call->getIntrinsicID()) && (Call->doesNotAccessMemory() || scalesAccess(I));
  if (isa<LoadInst, StoreInst>(I))
    return scalesAccess(I);
  if (isa<BitCastInst>(I))
    return all_of(Types, [](Type *T) { return T->isVectorTy() && kindOf(T) != Masks; });
  if (auto *Phi = dyn_cast<PHINode>(&I)) // Each edge needs a place of its own for its bridge.
    return all_of(Phi->blocks(), [&](BasicBlock *From) { return count(Phi->blocks(), From) == 1; });
  return I.getOpcode() != Instruction::FRem &&
         isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, FreezeInst,
             ShuffleVectorInst, ExtractElementInst, InsertElementInst, GetElementPtrInst>(I);
}

/// A scalable constant is a splat. Other patterns are computed, or else lose all but one lane.
Value *Scaler::constant(Use &Operand) {
  auto *Old = cast<Constant>(Operand);
  auto *T = cast<VectorType>(VectorBridge::scalableType(Old->getType()));
  SmallVector<Constant *, 16> Lanes;
  for (unsigned I : seq(lanesOf(Old)))
    if (Constant *Lane = Old->getAggregateElement(I); Lane && !isa<UndefValue>(Lane))
      Lanes.push_back(Lane);
  if (Lanes.empty())
    return PoisonValue::get(T);
  Constant *First = ConstantVector::getSplat(T->getElementCount(), Lanes[0]);
  if (all_equal(Lanes) || !T->isIntOrIntVectorTy() || (canCauseUB(Operand) && elementBits(Old) > 1))
    return First;
  if (elementBits(Old) == 1) {
    Value *Count = IR.getInt64(count(Lanes, IR.getTrue()));
    return IR.CreateIntrinsic(T, Intrinsic::get_active_lane_mask, {IR.getInt64(0), Count});
  }
  if (!isa<ICmpInst, SelectInst, StoreInst>(Operand.getUser()))
    return First;
  APInt Step = Lanes[1]->getUniqueInteger() - Lanes[0]->getUniqueInteger();
  Value *Steps = IR.CreateStepVector(T);
  Steps = Step.isOne() ? Steps : IR.CreateMul(Steps, ConstantInt::get(T, Step));
  return First->isNullValue() ? Steps : IR.CreateAdd(Steps, First);
}

Value *Scaler::operand(Use &Operand) {
  return isa<Constant>(Operand) && Operand->getType()->isVectorTy() ? constant(Operand)
                                                                    : Bridge.toScalable(Operand);
}

/// The intrinsic that does the same, or something like it. Null if there is none.
Value *Scaler::shuffle(ShuffleVectorInst &Shuffle) {
  ArrayRef<int> Mask = Shuffle.getShuffleMask();
  auto *T = cast<VectorType>(VectorBridge::scalableType(Shuffle.getType()));
  if (Value *Scalar = getSplatValue(&Shuffle))
    return IR.CreateVectorSplat(T->getElementCount(), Scalar);
  if (isa<UndefValue>(Shuffle.getOperand(0)) || mayHavePoison(Shuffle.getOperand(0)))
    return nullptr;
  Value *Left = operand(Shuffle.getOperandUse(0));
  Value *Right = mayHavePoison(Shuffle.getOperand(1)) ? Left : operand(Shuffle.getOperandUse(1));
  unsigned From = lanesOf(Shuffle.getOperand(0)), To = Mask.size(), Start = std::max(Mask[0], 0);
  bool HasInterleave = Known.Intrinsics.contains("llvm.vector.interleave2");
  if (Shuffle.isReverse())
    return IR.CreateVectorReverse(Left);
  if (To == 2 * From && HasInterleave && !Shuffle.isConcat())
    return IR.CreateVectorInterleave({Left, Right});
  if (To == 2 * From)
    return IR.CreateInsertVector(
        T, IR.CreateInsertVector(T, PoisonValue::get(T), Left, uint64_t(0)), Right, From);
  if (2 * To == From && HasInterleave && To > 1 && Mask[1] != Mask[0] + 1)
    return IR.CreateExtractValue(
        IR.CreateIntrinsic(Intrinsic::vector_deinterleave2, {Left->getType()}, {Left}), Start % 2);
  if (To < From)
    return IR.CreateExtractVector(T, Left, alignDown(Start % From, To));
  if (To > From || To == 1)
    return nullptr;
  return IR.CreateIntrinsic(
      T, Start < From ? Intrinsic::vector_splice_left : Intrinsic::vector_splice_right,
      {Left, Right, IR.getInt32(std::max(Start % From, 1U))});
}

Value *Scaler::call(IntrinsicInst &Call) {
  auto Args = map_to_vector(Call.args(), [&](Use &Arg) { return operand(Arg); });
  if (auto Length = VPIntrinsic::getVectorLengthParamPos(Call.getIntrinsicID()))
    Args[*Length] = IR.CreateMul(Args[*Length], IR.CreateVScale(IR.getInt32Ty()));
  CallInst *New =
      IR.CreateIntrinsic(VectorBridge::scalableType(Call.getType()), Call.getIntrinsicID(), Args);
  New->setAttributes(Call.getAttributes());
  New->copyIRFlags(&Call);
  return New;
}

Value *Scaler::convert(Instruction &I) {
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return shuffle(*Shuffle);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return call(*Call);
  Instruction *New = I.clone();
  New->mutateType(VectorBridge::scalableType(I.getType()));
  // What made a flag hold may be among the lanes of a constant that are lost.
  if (!isa<FPMathOperator, GetElementPtrInst>(I))
    New->dropPoisonGeneratingFlags();
  for (Use &Operand : I.operands()) {
    if (auto *Phi = dyn_cast<PHINode>(&I))
      IR.SetInsertPoint(Phi->getIncomingBlock(Operand)->getTerminator());
    New->setOperand(Operand.getOperandNo(), operand(Operand));
  }
  IR.SetInsertPoint(&I);
  return IR.Insert(New);
}

/// Whether I starts a vector whose other lanes are poison, as a splat or a vector of scalars does.
static bool buildsVector(const Instruction &I) {
  return isa<InsertElementInst>(I) && mayHavePoison(I.getOperand(0));
}

void Scaler::run(Function &F) {
  SmallVector<Instruction *, 64> Chosen;
  for (Instruction &I : instructions(F))
    if (scalesInstruction(I) && !buildsVector(I))
      Chosen.push_back(&I);
  for (Instruction *I : Chosen) {
    IR.SetInsertPoint(I);
    Value *New = convert(*I);
    if (!New)
      continue;
    if (isa<PHINode>(I))
      IR.SetInsertPoint(I->getParent()->getFirstInsertionPt());
    if (!I->use_empty())
      I->replaceAllUsesWith(Bridge.toFixed(New));
    I->eraseFromParent();
  }
  for (Instruction &I : instructions(F))
    if (Value *Fixed = I.getType()->isScalableTy() ? acrossBridge(&I) : nullptr)
      if (Value *Original = acrossBridge(Fixed))
        I.replaceAllUsesWith(Original);
}

void makeScalable(Module &M, const Architecture &Arch, const StringSet<> &Features,
                  const Capabilities &Known) {
  Scaler Converter(M, Arch, Features, Known);
  for (Function *F : to_vector(make_pointer_range(M)))
    Converter.run(*F);
}

bool makeFixed(Module &M, const Architecture &Arch) {
  auto IsScaledAccess = [&](Instruction &I) {
    return isa<LoadInst, StoreInst>(I) && getLoadStoreType(&I)->isScalableTy() &&
           offsetInBuffer(getLoadStorePointerOperand(&I), M.getDataLayout());
  };
  if (!Arch.bitsPerVScale() ||
      none_of(M, [&](Function &F) { return any_of(instructions(F), IsScaledAccess); }) ||
      errorToBool(fixVectorLength(*CloneModule(M), 1)))
    return false;

  // The target's own intrinsics have no fixed form, so they get their types back.
  SmallVector<std::tuple<CallInst *, Intrinsic::ID, FunctionType *>> Kept;
  for (Function &F : M)
    if (F.isTargetIntrinsic() &&
        any_of(F.getFunctionType()->subtypes(), IsaPred<ScalableVectorType>))
      for (User *Call : F.users())
        Kept.emplace_back(cast<CallInst>(Call), F.getIntrinsicID(), F.getFunctionType());
  cantFail(fixVectorLength(M, 1));
  for (auto [Call, ID, Signature] : Kept) {
    Function *Fixed = Call->getCalledFunction();
    Fixed->setName("");
    IRBuilder<NoFolder> IR(Call);
    VectorBridge Bridge(IR, Arch);
    SmallVector<Value *> Args;
    for (auto [Arg, T] : zip(Call->args(), Signature->params()))
      Args.push_back(Arg->getType() == T    ? Arg.get()
                     : isa<UndefValue>(Arg) ? PoisonValue::get(T)
                                            : Bridge.toScalable(Arg));
    Value *New = Bridge.toFixed(IR.CreateIntrinsic(Signature->getReturnType(), ID, Args));
    if (New->getType() == Call->getType())
      Call->replaceAllUsesWith(New);
    if (Call->use_empty())
      Call->eraseFromParent();
    if (Fixed->use_empty())
      Fixed->eraseFromParent();
  }
  remangleIntrinsics(M);
  return true;
}

} // namespace lanefuzz
