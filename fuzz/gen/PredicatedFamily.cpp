#include "fuzz/gen/PredicatedFamily.h"

#include "fuzz/gen/Common.h"
#include "fuzz/gen/TargetTables.h"

namespace lanefuzz {

using namespace llvm;
using namespace llvm::Intrinsic;

namespace {

/// The mask and the length that a few operations share.
class Predicate {
public:
  Predicate(Builder &B, unsigned Lanes)
      : B(B), Mask(B.R.percent(40) ? ConstantInt::getTrue(B.intType(1, Lanes)) : B.mask(Lanes)),
        Length(below(B, B.IR.getInt32Ty(), uint64_t(Lanes) + 1)) {}

  /// One of the intrinsics that the release has, or null.
  Value *call(ArrayRef<ID> Choices, Type *Result, ArrayRef<Value *> Operands) const {
    const ID *Chosen = B.R.pickWeighted(Choices, [&](ID One) { return B.canCall(One); });
    if (!Chosen || !isNative(Result) ||
        !all_of(Operands, [&](Value *V) { return V && isNative(V->getType()); }))
      return nullptr;
    SmallVector<Value *, 5> Args(Operands);
    append_values(Args, Mask, Length);
    return B.call(*Chosen, Result, Args);
  }

  /// V, with something else in the lanes that are off. Those are poison in V.
  Value *merge(Value *V) const {
    if (!V || !isNative(V->getType()))
      return nullptr;
    return B.call(vp_merge, V->getType(),
                  {Mask, V, B.R.oneIn(3) ? zeroLike(V) : B.like(V), Length});
  }

  /// LLVM cannot take these intrinsics apart into scalars, so they need a vector that it can keep.
  bool isNative(Type *T) const {
    const Architecture &Arch = B.Shared.Tables.Arch;
    Type *Element = T->isPtrOrPtrVectorTy() ? B.IR.getInt64Ty() : T->getScalarType();
    return !T->isVectorTy() || (lanesOf(T) > 1 && Element->getScalarSizeInBits() <= 64 &&
                                Arch.missingForScalable(*Element, B.Shared.Features).empty());
  }

  Builder &B;
  Value *Mask, *Length;
};

} // namespace

static Value *binaryUnder(const Predicate &P, Value *Left, Value *Right) {
  Type *T = Left->getType();
  if (kindOf(T) & Floats)
    return P.call({vp_fadd, vp_fsub, vp_fmul, vp_fdiv, vp_minnum, vp_maximum, vp_copysign}, T,
                  {Left, Right});
  if (kindOf(T) == Masks)
    return P.call({vp_and, vp_or, vp_xor, vp_add, vp_mul}, T, {Left, Right});
  return P.call({vp_add, vp_sub, vp_mul, vp_and, vp_or, vp_xor, vp_smin, vp_umax, vp_sadd_sat,
                 vp_uadd_sat, vp_ssub_sat, vp_usub_sat},
                T, {Left, Right});
}

static Value *predicatedBinary(Builder &B) {
  Value *V = B.vector(AnyElement);
  Predicate P(B, lanesOf(V));
  for (unsigned Left = B.R.between(1, 2); V && Left; --Left)
    V = binaryUnder(P, V, B.like(V));
  return P.merge(V);
}

static Value *shiftOrDivide(Builder &B) {
  Value *V = B.vector(Ints);
  Type *T = V->getType();
  Predicate P(B, lanesOf(V));
  Value *Small = below(B, T, elementBits(V));
  if (B.R.oneIn(4) && elementBits(V) >= 8)
    return P.merge(
        P.call({vp_sdiv, vp_udiv, vp_srem, vp_urem}, T, {V, B.IR.CreateOr(Small, number(T, 1))}));
  return P.merge(B.R.oneIn(4) ? P.call({vp_fshl, vp_fshr}, T, {V, B.like(V), Small})
                              : P.call({vp_shl, vp_lshr, vp_ashr}, T, {V, Small}));
}

static Value *unary(Builder &B) {
  Value *V = B.vector(Numbers);
  Type *T = V->getType();
  Predicate P(B, lanesOf(V));
  if (kindOf(T) & Floats)
    return P.merge(P.call(
        {vp_fneg, vp_fabs, vp_sqrt, vp_floor, vp_ceil, vp_round, vp_roundeven, vp_rint}, T, {V}));
  return P.merge(B.R.oneIn(2) ? P.call({vp_ctpop, vp_bitreverse}, T, {V})
                              : P.call({vp_abs, vp_ctlz, vp_cttz}, T, {V, B.IR.getFalse()}));
}

/// V with another element, or null if no one intrinsic gives that.
static Value *convertUnder(const Predicate &P, Value *V, Type *Element) {
  Type *To = withElement(V, Element);
  unsigned Before = elementBits(V), After = Element->getScalarSizeInBits();
  bool FromFloat = kindOf(V->getType()) & Floats;
  if (!FromFloat && Element->isFloatingPointTy())
    return Before > 64 ? nullptr : P.call({vp_sitofp, vp_uitofp}, To, {V});
  if (Before == After || FromFloat != Element->isFloatingPointTy())
    return nullptr;
  if (FromFloat)
    return P.call({Before < After ? vp_fpext : vp_fptrunc}, To, {V});
  return Before < After ? P.call({vp_sext, vp_zext}, To, {V}) : P.call({vp_trunc}, To, {V});
}

static Value *conversion(Builder &B) {
  Value *V = B.vector(AnyElement);
  Type *Element = B.element(AnyElement);
  Predicate P(B, lanesOf(V));
  Value *Converted = convertUnder(P, V, Element);
  // Two extensions and their sum or product become one widening instruction.
  if (Converted && B.R.oneIn(2))
    Converted = binaryUnder(P, Converted, convertUnder(P, B.like(V), Element));
  return P.merge(Converted);
}

static Value *multiplyAdd(Builder &B) {
  Value *V = B.vector(Floats);
  Predicate P(B, lanesOf(V));
  Value *First = B.R.oneIn(3) ? P.call({vp_fneg}, V->getType(), {V}) : V;
  return P.merge(P.call({vp_fma}, V->getType(), {First, B.like(V), B.like(V)}));
}

static Value *comparison(Builder &B) {
  Value *V = B.vector(Numbers);
  Predicate P(B, lanesOf(V));
  LLVMContext &Context = V->getContext();
  Value *How = MetadataAsValue::get(
      Context, MDString::get(Context, CmpInst::getPredicateName(drawPredicate(B.R, V->getType()))));
  return P.merge(P.call({kindOf(V->getType()) & Floats ? vp_fcmp : vp_icmp}, P.Mask->getType(),
                        {V, B.like(V), How}));
}

static Value *reduction(Builder &B) {
  Value *V = B.vector(AnyElement);
  Type *Element = V->getType()->getScalarType();
  Predicate P(B, lanesOf(V));
  Value *Start = B.get(Element);
  if (Element->isFloatingPointTy())
    return P.call({vp_reduce_fadd, vp_reduce_fmax, vp_reduce_fmin}, Element, {Start, V});
  return P.call({vp_reduce_add, vp_reduce_and, vp_reduce_or, vp_reduce_xor, vp_reduce_smax,
                 vp_reduce_smin, vp_reduce_umax, vp_reduce_umin},
                Element, {Start, V});
}

static Value *mergeLanes(Builder &B) {
  Value *V = B.vector(AnyElement);
  return Predicate(B, lanesOf(V)).merge(V);
}

static Value *reverseLanes(Builder &B) {
  Value *V = B.vector(AnyElement);
  Predicate P(B, lanesOf(V));
  return P.merge(P.call({experimental_vp_reverse}, V->getType(), {V}));
}

/// A load, or with a variant of 1 a store: of consecutive lanes, strided, or through pointers.
static Value *access(Builder &B) {
  bool Stores = B.variant();
  Value *Stored = Stores ? B.vector(Numbers) : nullptr;
  Type *T = Stores ? Stored->getType() : B.vectorType(Numbers);
  if (!isAddressable(T) || bytesOf(T) > Builder::MaxAccess / 4)
    return nullptr;
  unsigned Size = bytesOf(T->getScalarType()), Form = B.R.pick({0, 0, 1, 2});
  BufferRole Which = Stores ? Output : Input;
  SmallVector<Value *, 3> Args(Stores, Stored);
  if (Form == 0) {
    Args.push_back(B.reserveEdge(Which, bytesOf(T), Size).Pointer);
  } else if (Form == 1) {
    unsigned Step = B.R.between(Stores ? 1 : 0, 3);
    Args.push_back(B.reserve(Which, bytesOf(T) * std::max(Step, 1U), Size).Pointer);
    Args.push_back(B.IR.getInt64(uint64_t(Step) * Size));
  } else {
    Args.push_back(lanePointers(B, Which, T));
  }
  constexpr ID Forms[2][3] = {{vp_load, experimental_vp_strided_load, vp_gather},
                              {vp_store, experimental_vp_strided_store, vp_scatter}};
  Predicate P(B, lanesOf(T));
  auto *Call =
      cast_or_null<CallInst>(P.call(Forms[Stores][Form], Stores ? B.IR.getVoidTy() : T, Args));
  if (Call)
    Call->addParamAttr(Stores, Attribute::getWithAlignment(T->getContext(), Align(Size)));
  return Stores ? Call : P.merge(Call);
}

std::vector<Operation> predicatedOperations() {
  constexpr StringRef Needs = "18+,vector-length";
  return {
      {"binary", 14, predicatedBinary, Needs},
      {"shift-or-divide", 5, shiftOrDivide, Needs},
      {"unary", 6, unary, Needs},
      {"convert", 12, conversion, Needs},
      {"multiply-add", 3, multiplyAdd, Needs},
      {"compare", 6, comparison, Needs},
      {"reduce", 6, reduction, Needs},
      {"merge", 6, mergeLanes, Needs},
      {"reverse", 3, reverseLanes, Needs},
      {"load", 8, access, Needs, 0},
      {"store", 8, access, Needs, 1},
  };
}

} // namespace lanefuzz
