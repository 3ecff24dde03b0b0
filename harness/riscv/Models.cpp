// Models of the vector intrinsics, from the specification of the "V" extension.
//
// An intrinsic's operands are: the values for lanes that it does not write, unless its result is a
// scalar or an unmasked mask; its sources; the mask, if its name ends in ".mask"; a rounding mode,
// if it rounds; the vector length; and the policy, if it is masked or its first operand is a
// source.
#include "harness/interp/LaneModels.h"
#include "harness/riscv/RISCV.h"

namespace lanefuzz::interp {
namespace {

class Operands : public LaneOperands {
public:
  using LaneOperands::LaneOperands;

  /// Lane I of the first and the second source.
  Wide a(size_t I) { return n(First, I); }
  Wide b(size_t I) { return n(First + 1, I); }
  bool isOn(size_t I) { return !Mask || u(*Mask, I); }
  unsigned shift(size_t I) { return u(First + 1, I) % width(First); }

  unsigned First = 1;
  std::optional<unsigned> Mask;
  size_t Length = 0;
  unsigned Rounding = 0;
};

enum Trait : unsigned {
  Signed = 1,
  /// It reads its first operand as a source, and so has a policy even without a mask.
  Accumulates = 2,
  /// It has an operand for the rounding of fixed-point numbers, or of floats.
  RoundsFixed = 4,
  RoundsFloat = 8,
};

struct ModelRow {
  StringRef Names;
  unsigned Traits;
  Wide (*Compute)(Operands &, size_t);
};

/// Value, shifted right by Bits under the rounding mode in vxrm.
Wide roundOff(Operands &O, Wide Value, unsigned Bits) {
  if (Bits == 0)
    return Value;
  bool Last = Value >> Bits & 1, Half = Value >> (Bits - 1) & 1;
  bool Rest = Value & ((Wide(1) << (Bits - 1)) - 1);
  const bool Increments[] = {Half, Half && (Rest || Last), false, !Last && (Half || Rest)};
  return (Value >> Bits) + Increments[O.Rounding % 4];
}

Wide product(Wide A, Wide B) { return uint64_t(A) * uint64_t(B); }

/// How many of the lanes before End are on, and set in the first source.
Wide countSet(Operands &O, size_t End) {
  Wide Count = 0;
  for (size_t K = 0; K < End; ++K)
    Count += O.isOn(K) && O.u(O.First, K);
  return Count;
}

Wide findFirst(Operands &O, size_t End) {
  for (size_t K = 0; K < End; ++K)
    if (O.isOn(K) && O.u(O.First, K))
      return K;
  return -1;
}

Wide compress(Operands &O, size_t I) {
  for (size_t K = 0, Left = I; K < O.Length; ++K)
    if (O.u(2, K) && Left-- == 0)
      return O.u(1, K);
  return O.u(0, I);
}

Wide laneOrZero(Operands &O, Wide Index) { return Index < O.Count ? O.u(1, Index) : 0; }

#define LANE(Names, Traits, ...)                                                                   \
  {Names, Traits, [](Operands &O, [[maybe_unused]] size_t I) -> Wide { return __VA_ARGS__; }}
/// A signed and an unsigned form, whose name ends in "u".
#define BOTH(Name, Traits, ...)                                                                    \
  LANE(Name, (Traits) | Signed, __VA_ARGS__), LANE(Name "u", Traits, __VA_ARGS__)
constexpr ModelRow Rows[] = {
    LANE("vadd", 0, O.a(I) + O.b(I)),
    LANE("vsub", 0, O.a(I) - O.b(I)),
    LANE("vrsub", 0, O.b(I) - O.a(I)),
    LANE("vmul", 0, product(O.a(I), O.b(I))),
    LANE("vand vmand", 0, O.a(I) & O.b(I)),
    LANE("vor vmor", 0, O.a(I) | O.b(I)),
    LANE("vxor vmxor", 0, O.a(I) ^ O.b(I)),
    LANE("vandn vmandn", 0, O.a(I) & ~O.b(I)),
    LANE("vmorn", 0, O.a(I) | ~O.b(I)),
    LANE("vmnand", 0, ~(O.a(I) & O.b(I))),
    LANE("vmnor", 0, ~(O.a(I) | O.b(I))),
    LANE("vmxnor", 0, ~(O.a(I) ^ O.b(I))),
    LANE("vsll", 0, uint64_t(O.a(I)) << O.shift(I)),
    LANE("vsrl vnsrl", 0, O.a(I) >> O.shift(I)),
    LANE("vsra vnsra", Signed, O.a(I) >> O.shift(I)),
    BOTH("vmin", 0, std::min(O.a(I), O.b(I))),
    BOTH("vmax", 0, std::max(O.a(I), O.b(I))),
    BOTH("vmulh", 0, O.multiplyHigh(O.a(I), O.b(I))),
    BOTH("vdiv", 0, O.b(I) ? O.a(I) / O.b(I) : -1),
    BOTH("vrem", 0, O.b(I) ? O.a(I) % O.b(I) : O.a(I)),
    BOTH("vsadd", 0, O.saturate(O.a(I) + O.b(I))),
    BOTH("vssub", 0, O.saturate(O.a(I) - O.b(I))),
    BOTH("vaadd", RoundsFixed, roundOff(O, O.a(I) + O.b(I), 1)),
    BOTH("vasub", RoundsFixed, roundOff(O, O.a(I) - O.b(I), 1)),
    BOTH("vnclip", RoundsFixed, O.saturate(roundOff(O, O.a(I), O.shift(I)))),
    LANE("vsmul", Signed | RoundsFixed, O.saturate(roundOff(O, O.a(I) * O.b(I), O.Width - 1))),
    BOTH("vwadd", 0, O.a(I) + O.b(I)),
    BOTH("vwsub", 0, O.a(I) - O.b(I)),
    BOTH("vwmul", 0, O.a(I) * O.b(I)),
    LANE("vwmulsu", 0, O.s(1, I) * O.u(2, I)),
    LANE("vmacc", Accumulates, O.u(0, I) + product(O.a(I), O.b(I))),
    BOTH("vwmacc", Accumulates, O.u(0, I) + O.a(I) * O.b(I)),
    LANE("vwmaccsu", Accumulates, O.u(0, I) + O.s(1, I) * O.u(2, I)),
    LANE("vsext", Signed, O.a(I)),
    LANE("vzext vmv.v.v vmv.v.x", 0, O.a(I)),

    LANE("vmseq", 0, O.a(I) == O.b(I)),
    LANE("vmsne", 0, O.a(I) != O.b(I)),
    BOTH("vmslt", 0, O.a(I) < O.b(I)),
    BOTH("vmsle", 0, O.a(I) <= O.b(I)),
    BOTH("vmsgt", 0, O.a(I) > O.b(I)),
    BOTH("vmsge", 0, O.a(I) >= O.b(I)),
    LANE("vmfeq", 0, O.f(O.First, I) == O.f(O.First + 1, I)),
    LANE("vmflt", 0, O.f(O.First, I) < O.f(O.First + 1, I)),
    LANE("vcpop", 0, countSet(O, O.Length)),
    LANE("vfirst", 0, findFirst(O, O.Length)),
    LANE("vmsbf", 0, findFirst(O, I + 1) < 0),
    LANE("vmsif", 0, findFirst(O, I) < 0),
    LANE("vmsof", 0, findFirst(O, I + 1) == Wide(I)),
    LANE("viota", 0, countSet(O, I)),
    LANE("vid", 0, (static_cast<void>(O), I)),
    LANE("vmerge", 0, O.u(O.u(3, I) ? 2 : 1, I)),
    {"vcompress", 0, compress},
    LANE("vslideup", Accumulates, Wide(I) < O.u(2) ? O.u(0, I) : O.u(1, I - O.u(2))),
    LANE("vslidedown", Accumulates, laneOrZero(O, I + O.u(2))),
    LANE("vslide1up", 0, I ? O.u(1, I - 1) : O.u(2)),
    LANE("vslide1down", 0, I + 1 < O.Length ? O.u(1, I + 1) : O.u(2)),
    LANE("vrgather.vv vrgather.vx", 0, laneOrZero(O, O.u(2, I))),

    LANE("vfadd vfwadd", RoundsFloat, O.result(O.f(1, I) + O.f(2, I))),
    LANE("vfsub vfwsub", RoundsFloat, O.result(O.f(1, I) - O.f(2, I))),
    LANE("vfmul vfwmul", RoundsFloat, O.result(O.f(1, I) * O.f(2, I))),
    LANE("vfmacc vfwmacc vfwmaccbf16", Accumulates | RoundsFloat,
         O.result(fused(O.f(0, I), O.f(1, I), O.f(2, I)))),
    LANE("vfwcvt.f.f.v vfwcvtbf16.f.f.v", 0, O.result(O.f(1, I))),
    LANE("vfncvt.f.f.w vfncvtbf16.f.f.w", RoundsFloat, O.result(O.f(1, I))),
};
#undef BOTH
#undef LANE

/// Null if there is none.
const ModelRow *findModel(llvm::Intrinsic::ID ID) {
  static const auto Models = indexByName<ModelRow>(Rows);
  StringRef Name = llvm::Intrinsic::getBaseName(ID);
  Name.consume_front("llvm.riscv.");
  Name.consume_back(".mask");
  return Models.lookup(Name);
}

class RISCVModels final : public TargetModels {
public:
  bool has(llvm::Intrinsic::ID ID) const override { return findModel(ID); }

  Lanes call(const Call &C) const override {
    constexpr unsigned TailAgnostic = 1, MaskAgnostic = 2, ToNearest = 0, Dynamic = 7;
    const ModelRow &Row = *findModel(C.Site.getIntrinsicID());
    bool Masked = llvm::Intrinsic::getBaseName(C.Site.getIntrinsicID()).ends_with(".mask");
    bool IsScalar = !C.type()->isVectorTy(), IsMask = C.type()->isIntOrIntVectorTy(1);
    Operands O(C);
    O.Signed = Row.Traits & Signed;
    O.First = !IsScalar && (Masked || !IsMask);

    unsigned Next = O.arguments();
    // The tail of a mask is always agnostic.
    uint64_t Policy = IsMask                                              ? TailAgnostic
                      : !IsScalar && (Masked || Row.Traits & Accumulates) ? C.number(--Next)
                                                                          : 0;
    uint64_t Asked = C.number(--Next), Most = IsScalar ? O.count(0) : O.Count;
    if (Asked > Most && Asked < 2 * Most)
      cannotJudge("the machine chooses the vector length for a count of less than two vectors");
    O.Length = std::min(Asked, Most);
    if (Row.Traits & (RoundsFixed | RoundsFloat))
      O.Rounding = C.number(--Next);
    if (Row.Traits & RoundsFloat && O.Rounding != ToNearest && O.Rounding != Dynamic)
      notModelled("other rounding modes than to nearest");
    if (Masked)
      O.Mask = --Next;

    return O.evaluate([&](size_t I) {
      if (IsScalar || (I < O.Length && O.isOn(I)))
        return Row.Compute(O, I);
      return Policy & (I < O.Length ? MaskAgnostic : TailAgnostic) ? O.unspecified() : O.u(0, I);
    });
  }
};

} // namespace
} // namespace lanefuzz::interp

const lanefuzz::interp::TargetModels &lanefuzz::riscvModels() {
  static const interp::RISCVModels Instance;
  return Instance;
}
