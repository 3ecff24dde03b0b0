// Target-independent intrinsics that work across lanes.
#include "harness/interp/Call.h"

namespace lanefuzz::interp {

namespace ID = llvm::Intrinsic;
using llvm::Instruction;

/// Folds the last argument from the left, starting with the first argument if there are two.
static Lanes fold(const Call &C, llvm::function_ref<Lane(const Lane &, const Lane &)> Combine) {
  C.M.charge(C.Args.back().size());
  Lanes Result = {C.scalar(0)};
  for (const Lane &Next : C.Args.back().drop_front(C.Args.size() == 1)) {
    Result[0] = Combine(Result[0], Next);
    C.M.Floats.allowForMoves(Result, C.type());
  }
  return Result;
}

template <unsigned Opcode> static Lanes reduceByInstruction(const Call &C) {
  return fold(C, [&](const Lane &A, const Lane &B) {
    return C.type()->isIntegerTy() ? integerBinary(Opcode, A, B)
                                   : C.M.binary(Opcode, C.type(), A, B)[0];
  });
}

template <ID::ID Which> static Lanes reduceByIntrinsic(const Call &C) {
  if (const IntegerIntrinsic *Row = findIntegerIntrinsic(Which))
    return fold(C, [&](const Lane &A, const Lane &B) { return Row->apply(A, B, B); });
  const FloatOperation &Op = *findFloatIntrinsic(Which);
  const fltSemantics &Format = formatOf(C.type());
  return fold(C, [&](const Lane &A, const Lane &B) {
    // The order is unspecified, and a signalling NaN may discard any lanes that it has met.
    std::optional<APFloat> Next = decodeFloat(B, Format);
    if (Op.Loose && Next && Next->isSignaling())
      return Lane::unknown(A.width(), A.Taint);
    return C.M.Floats.apply(Op, Format, {&A, &B});
  });
}

static Lanes reverse(const Call &C) { return {C.Args[0].rbegin(), C.Args[0].rend()}; }

static Lanes joined(const Call &C) {
  Lanes Both = C.Args[0].vec();
  llvm::append_range(Both, C.Args[1]);
  return Both;
}

template <bool Left> static Lanes splice(const Call &C) {
  size_t Count = C.Args[0].size(), Distance = C.number(2);
  if (Distance > Count)
    return filled(C.type(), Lane::poison);
  return LanesRef(joined(C)).slice(Left ? Distance : Count - Distance, Count).vec();
}

static Lanes insertVector(const Call &C) {
  Lanes Result = C.Args[0].vec();
  llvm::copy(C.Args[1], Result.begin() + C.number(2));
  return Result;
}

static Lanes extractVector(const Call &C) {
  return C.Args[0].slice(C.number(1), laneCount(C.type())).vec();
}

static Lanes interleave(const Call &C) {
  size_t Ways = C.Args.size();
  return generate(laneCount(C.type()), [&](size_t I) { return C.Args[I % Ways][I / Ways]; });
}

static Lanes deinterleave(const Call &C) {
  size_t Ways = C.type()->getStructNumElements(), Each = C.Args[0].size() / Ways;
  return generate(Ways * Each, [&](size_t I) { return C.Args[0][I % Each * Ways + I / Each]; });
}

static Lanes stepVector(const Call &C) {
  unsigned Width = laneWidth(C.type());
  return generate(laneCount(C.type()), [&](size_t I) {
    return llvm::isUIntN(Width, I) ? Lane::of(Width, I) : Lane::unknown(Width, Poison::Maybe);
  });
}

static Lanes activeLaneMask(const Call &C) {
  const Lane &Base = C.scalar(0), &Limit = C.scalar(1);
  return generate(laneCount(C.type()), [&](size_t I) {
    // A limit of zero, or a sum that wraps, is poison in some releases.
    if (!Base.known() || !Limit.known() || !Limit.Bits || (~Base.Bits).ult(I))
      return Lane::unknown(1, std::max({Base.Taint, Limit.Taint, Poison::Maybe}));
    return Lane::of(1, (Base.Bits + I).ult(Limit.Bits));
  });
}

/// How surely a result that depends on every lane of Mask is poison. None if it is all known.
static std::optional<Poison> doubtAbout(LanesRef Mask) {
  std::optional<Poison> Doubt;
  for (const Lane &Each : Mask)
    if (!Each.known())
      Doubt = std::max({Doubt.value_or(Poison::Maybe), Each.Taint});
  return Doubt;
}

Lanes compressLanes(LanesRef Value, LanesRef Mask, LanesRef Otherwise) {
  Lanes Result = Otherwise.vec();
  if (std::optional<Poison> Doubt = doubtAbout(Mask)) {
    if (llvm::any_of(Mask, [](const Lane &Bit) { return Bit.tainted(); }))
      cannotJudge("the mask of a compress may be poison");
    return Lanes(Value.size(), Lane::unknown(Value[0].width(), *Doubt));
  }
  auto Next = Result.begin();
  for (auto [Each, Bit] : llvm::zip(Value, Mask))
    if (Bit.Bits.isOne())
      *Next++ = Each;
  return Result;
}

static Lanes compress(const Call &C) { return compressLanes(C.Args[0], C.Args[1], C.Args[2]); }

static Lanes countTrailingZeroLanes(const Call &C) {
  unsigned Width = laneWidth(C.type());
  LanesRef Mask = C.Args[0];
  if (doubtAbout(Mask) || !llvm::isUIntN(Width, Mask.size()))
    return {Lane::unknown(Width, Poison::Maybe)};
  size_t Count = Mask.take_while([](const Lane &Each) { return !Each.Bits; }).size();
  return {Count == Mask.size() && C.number(1) ? Lane::poison(Width) : Lane::of(Width, Count)};
}

static Lanes lastActive(const Call &C) {
  if (doubtAbout(C.Args[1]))
    return {Lane::unknown(laneWidth(C.type()), Poison::Maybe)};
  for (size_t I = C.Args[1].size(); I-- > 0;)
    if (C.Args[1][I].Bits.isOne())
      return {C.Args[0][I]};
  return {C.scalar(2)};
}

/// For each active lane of the first argument, whether any lane of the second equals it.
static Lanes matchAny(const Call &C) {
  C.M.charge(C.Args[0].size() * C.Args[1].size());
  return generate(C.Args[0].size(), [&](size_t I) {
    Lane Found = Lane::of(1, 0);
    for (const Lane &Needle : C.Args[1])
      Found = integerBinary(Instruction::Or, Found,
                            integerCompare(llvm::CmpInst::ICMP_EQ, C.Args[0][I], Needle));
    return integerBinary(Instruction::And, Found, C.Args[2][I]);
  });
}

ArrayRef<IntrinsicRow> vectorIntrinsics() {
  static constexpr IntrinsicRow Table[] = {
      {ID::vector_reduce_add, reduceByInstruction<Instruction::Add>},
      {ID::vector_reduce_mul, reduceByInstruction<Instruction::Mul>},
      {ID::vector_reduce_and, reduceByInstruction<Instruction::And>},
      {ID::vector_reduce_or, reduceByInstruction<Instruction::Or>},
      {ID::vector_reduce_xor, reduceByInstruction<Instruction::Xor>},
      {ID::vector_reduce_fadd, reduceByInstruction<Instruction::FAdd>},
      {ID::vector_reduce_fmul, reduceByInstruction<Instruction::FMul>},
      {ID::vector_reduce_smin, reduceByIntrinsic<ID::smin>},
      {ID::vector_reduce_smax, reduceByIntrinsic<ID::smax>},
      {ID::vector_reduce_umin, reduceByIntrinsic<ID::umin>},
      {ID::vector_reduce_umax, reduceByIntrinsic<ID::umax>},
      {ID::vector_reduce_fmin, reduceByIntrinsic<ID::minnum>},
      {ID::vector_reduce_fmax, reduceByIntrinsic<ID::maxnum>},
      {ID::vector_reduce_fminimum, reduceByIntrinsic<ID::minimum>},
      {ID::vector_reduce_fmaximum, reduceByIntrinsic<ID::maximum>},
      {ID::vector_reverse, reverse},
      {ID::vector_splice_left, splice<true>},
      {ID::vector_splice_right, splice<false>},
      {ID::vector_insert, insertVector},
      {ID::vector_extract, extractVector},
      {ID::vector_interleave2, interleave},
      {ID::vector_interleave3, interleave},
      {ID::vector_interleave4, interleave},
      {ID::vector_interleave8, interleave},
      {ID::vector_deinterleave2, deinterleave},
      {ID::vector_deinterleave3, deinterleave},
      {ID::vector_deinterleave4, deinterleave},
      {ID::vector_deinterleave8, deinterleave},
      {ID::stepvector, stepVector},
      {ID::get_active_lane_mask, activeLaneMask},
      {ID::experimental_vector_compress, compress},
      {ID::experimental_vector_match, matchAny},
      {ID::experimental_cttz_elts, countTrailingZeroLanes},
      {ID::experimental_vector_extract_last_active, lastActive},
  };
  return Table;
}

} // namespace lanefuzz::interp
