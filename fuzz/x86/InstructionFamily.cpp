// The X86 instructions that have no intrinsic, because C's intrinsics for them are plain IR. Each
// is built on a type that fills a register, in every form.
#include "fuzz/gen/Common.h"
#include "fuzz/x86/InstructionForm.h"
#include "fuzz/x86/Tables.h"
#include "harness/x86/Intrinsics.h"

namespace lanefuzz {

using namespace llvm;

namespace {

using Operands = MutableArrayRef<Value *>;

unsigned registerBits(Builder &B) {
  bool HasZmm = B.has("evex512") && allowsFullWidth(B.function(), B.Shared.Features);
  return 128U << B.R.below(HasZmm ? 3 : B.has("avx") ? 2 : 1);
}

/// An element that the target computes with.
Type *nativeElement(Builder &B, unsigned Kinds) {
  if (Kinds & Ints && (!(Kinds & Floats) || B.R.percent(55)))
    return B.IR.getIntNTy(B.R.pick({8, 16, 32, 64}));
  if (B.has("avx10.2") && B.R.oneIn(3))
    return B.IR.getBFloatTy();
  if (B.has("avx512fp16") && B.R.oneIn(2))
    return B.IR.getHalfTy();
  return B.R.oneIn(2) ? B.IR.getFloatTy() : B.IR.getDoubleTy();
}

Type *registerType(Builder &B, unsigned Kinds) {
  Type *Element = nativeElement(B, Kinds);
  return vectorOf(Element, registerBits(B) / totalBits(Element));
}

Value *inForm(Builder &B, ArrayRef<Type *> Types, Type *Result,
              function_ref<Value *(Operands)> Compute) {
  InstructionForm Form(B);
  SmallVector<Value *, 4> Sources = Form.operands(Types, Result);
  return Form.finish(Compute(Sources));
}

/// An operation whose Count operands and result have one type. One on floats may be scalar.
Value *lanewise(Builder &B, unsigned Kinds, unsigned Count,
                function_ref<Value *(Operands)> Compute) {
  Type *T = registerType(B, Kinds);
  if (Kinds == Floats && B.R.oneIn(3)) {
    T = T->getScalarType();
    if (!B.R.oneIn(4))
      return InstructionForm(B).onLowLane(vectorOf(T, 128 / totalBits(T)), Count, Compute);
  }
  return inForm(B, SmallVector<Type *, 3>(Count, T), T, Compute);
}

Value *integerArithmetic(Builder &B) {
  using enum Instruction::BinaryOps;
  return lanewise(B, Ints, 2, [&](Operands V) {
    return B.IR.CreateBinOp(B.R.pick({Add, Sub, Mul}), V[0], V[1]);
  });
}

Value *logicInstruction(Builder &B) {
  using enum Instruction::BinaryOps;
  Type *T = registerType(B, Numbers);
  return inForm(B, {T, T}, T, [&](Operands V) {
    Value *Left = asIntegers(B, V[0]), *Right = asIntegers(B, V[1]);
    if (B.R.oneIn(4))
      return B.IR.CreateBitCast(B.IR.CreateAnd(B.IR.CreateNot(Left), Right), T);
    return B.IR.CreateBitCast(B.IR.CreateBinOp(B.R.pick({And, Or, Xor}), Left, Right), T);
  });
}

Value *limit(Builder &B) {
  using namespace Intrinsic;
  return lanewise(B, Ints, 2, [&](Operands V) {
    return B.call(B.R.pick({smin, smax, umin, umax, sadd_sat, uadd_sat, ssub_sat, usub_sat}), V);
  });
}

Value *countOrAbsolute(Builder &B) {
  return lanewise(B, Ints, 1, [&](Operands V) {
    if (B.R.oneIn(3))
      return B.call(Intrinsic::ctpop, V);
    return B.call(B.R.oneIn(2) ? Intrinsic::abs : Intrinsic::ctlz, {V[0], B.IR.getFalse()});
  });
}

Value *funnelShiftInstruction(Builder &B) {
  bool Rotates = B.R.oneIn(2), ByConstant = B.R.oneIn(2);
  return lanewise(B, Ints, 3 - Rotates - ByConstant, [&](Operands V) {
    Value *Amount = ByConstant ? number(V[0]->getType(), B.R.below(elementBits(V[0]))) : V.back();
    return B.call(B.R.oneIn(2) ? Intrinsic::fshl : Intrinsic::fshr,
                  {V[0], V[Rotates ? 0 : 1], Amount});
  });
}

Value *multiplyLowHalves(Builder &B) {
  Type *T = B.intType(64, registerBits(B) / 64);
  bool Signed = B.R.oneIn(2);
  return inForm(B, {T, T}, T, [&](Operands V) {
    for (Value *&Factor : V)
      Factor = Signed ? B.IR.CreateAShr(B.IR.CreateShl(Factor, 32), 32)
                      : B.IR.CreateAnd(Factor, UINT32_MAX);
    return B.IR.CreateMul(V[0], V[1]);
  });
}

Value *compareOrTest(Builder &B) {
  Type *T = registerType(B, Numbers);
  return inForm(B, {T, T}, B.intType(1, lanesOf(T)), [&](Operands V) {
    if (kindOf(T) != Ints || !B.R.oneIn(3))
      return B.IR.CreateCmp(drawPredicate(B.R, T), V[0], V[1]);
    Value *Common = B.IR.CreateAnd(V[0], V[1]);
    return B.R.oneIn(2) ? B.IR.CreateIsNull(Common) : B.IR.CreateIsNotNull(Common);
  });
}

Value *plainArithmetic(Builder &B) {
  using enum Instruction::BinaryOps;
  if (B.R.oneIn(5))
    return lanewise(B, Floats, 1, [&](Operands V) { return B.call(Intrinsic::sqrt, V); });
  return lanewise(B, Floats, 2, [&](Operands V) {
    return B.IR.CreateBinOp(B.R.pick({FAdd, FSub, FMul, FDiv}), V[0], V[1]);
  });
}

Value *fusedMultiplyAdd(Builder &B) {
  return lanewise(B, Floats, 3, [&](Operands V) {
    negateSome(B, V);
    return B.call(Intrinsic::fma, V);
  });
}

/// A conversion whose wider side fills a register.
Value *convertLanes(Builder &B) {
  Type *From = nativeElement(B, Numbers), *To = nativeElement(B, B.variant());
  bool Signed = B.R.oneIn(2), MayOverflow = kindOf(From) != Ints && kindOf(To) == Ints;
  if (From == To || From->isBFloatTy() || To->isBFloatTy() || (MayOverflow && !B.makesPoison()))
    return nullptr;
  unsigned Lanes = registerBits(B) / std::max(totalBits(From), totalBits(To));
  Type *Result = vectorOf(To, Lanes);
  return inForm(B, vectorOf(From, Lanes), Result, [&](Operands V) {
    return B.IR.CreateCast(CastInst::getCastOpcode(V[0], Signed, Result, Signed), V[0], Result);
  });
}

/// What a shuffle instruction's pattern depends on.
struct RegisterShape {
  /// Of the whole vector, and of each 128 bits of it.
  unsigned Lanes, Group;
  /// The instruction's immediate.
  unsigned Choice;

  unsigned start(unsigned I) const { return I - I % Group; }
  /// Two bits of the immediate.
  unsigned field(unsigned I) const { return Choice >> (I % 4 * 2) & 3; }
};

constexpr struct ShuffleInstruction {
  StringRef Name;
  unsigned Sources;
  /// Where lane I comes from.
  unsigned (*Lane)(RegisterShape L, unsigned I);
} Shuffles[] = {
    {"unpack", 2,
     [](RegisterShape L, unsigned I) {
       return L.start(I) + I % L.Group / 2 + L.Choice % 2 * L.Group / 2 + I % 2 * L.Lanes;
     }},
    {"shuffle-halves", 2,
     [](RegisterShape L, unsigned I) {
       return L.start(I) + L.field(I) % L.Group + (I % L.Group >= L.Group / 2) * L.Lanes;
     }},
    {"shuffle-fours", 1,
     [](RegisterShape L, unsigned I) { // Half of the words in a group stay where they are.
       return L.Group == 8 && I / 4 % 2 == L.Choice / 256 % 2 ? I
                                                              : (I - I % 4 + L.field(I)) % L.Lanes;
     }},
    {"shuffle-pairs", 1,
     [](RegisterShape L, unsigned I) { return I - I % 2 + (L.Choice >> I % 8 & 1); }},
    {"shuffle-groups", 2,
     [](RegisterShape L, unsigned I) {
       return (L.field(I / L.Group) * L.Group + I % L.Group) % L.Lanes +
              (I >= L.Lanes / 2) * L.Lanes;
     }},
    {"duplicate", 1, [](RegisterShape L, unsigned I) { return I - I % 2 + L.Choice % 2; }},
    {"align", 2, [](RegisterShape L, unsigned I) { return I + L.Choice % L.Lanes; }},
    {"align-groups", 2,
     [](RegisterShape L, unsigned I) {
       unsigned From = I % L.Group + L.Choice % L.Group;
       return L.start(I) + From % L.Group + From / L.Group * L.Lanes;
     }},
};

Value *shuffleBy(Builder &B, ArrayRef<Value *> Sources, unsigned Lanes,
                 function_ref<unsigned(unsigned)> Lane) {
  SmallVector<int, 64> Order;
  for (unsigned I = 0; I < Lanes; ++I)
    Order.push_back(static_cast<int>(Lane(I)));
  return Sources.size() == 1 ? B.IR.CreateShuffleVector(Sources[0], Order)
                             : B.IR.CreateShuffleVector(Sources[0], Sources[1], Order);
}

Value *shuffleInstruction(Builder &B) {
  const ShuffleInstruction &Row = Shuffles[B.variant()];
  Type *T = registerType(B, Numbers);
  RegisterShape L{lanesOf(T), 128 / T->getScalarSizeInBits(), unsigned(B.R.below(512))};
  return inForm(B, SmallVector<Type *, 2>(Row.Sources, T), T, [&](Operands V) {
    return shuffleBy(B, V, L.Lanes, [&](unsigned I) { return Row.Lane(L, I); });
  });
}

/// A move or blend under a mask, or a broadcast of a scalar, a lane or a part.
Value *repeat(Builder &B) {
  Type *T = registerType(B, Numbers), *Element = T->getScalarType();
  unsigned Part =
      std::clamp(B.R.pick({1U, 1U, 2U, 128 / totalBits(Element), lanesOf(T) / 2}), 1U, lanesOf(T));
  if (B.R.oneIn(5))
    Part = lanesOf(T);
  if (Part == 1 && B.R.oneIn(2))
    return inForm(B, Element, T, [&](Operands V) { return splat(B, V[0], lanesOf(T)); });
  unsigned Source = B.R.oneIn(2) ? Part : std::max(Part, 128 / totalBits(Element));
  return inForm(B, vectorOf(Element, Source), T, [&](Operands V) {
    return shuffleBy(B, V, lanesOf(T), [&](unsigned I) { return I % Part; });
  });
}

/// Extracts or inserts a half or a quarter.
Value *movePart(Builder &B) {
  Type *T = registerType(B, Numbers);
  unsigned Lanes = lanesOf(T), Part = Lanes / (totalBits(T) == 512 && B.R.oneIn(2) ? 4 : 2);
  unsigned First = B.R.below(Lanes / Part) * Part;
  Type *PartType = vectorOf(T->getScalarType(), Part);
  if (B.R.oneIn(2))
    return inForm(B, T, PartType, [&](Operands V) { return takeLanes(B, V[0], First, Part); });
  return inForm(B, {T, PartType}, T, [&](Operands V) {
    Value *Wide = shuffleBy(B, V[1], Lanes, [&](unsigned I) { return I % Part; });
    return shuffleBy(B, {V[0], Wide}, Lanes,
                     [&](unsigned I) { return I - First < Part ? Lanes + I - First : I; });
  });
}

} // namespace

std::vector<Operation> x86InstructionOperations() {
  std::vector<Operation> Rows = {
      {"intrinsic", 14, callModelledIntrinsic},
      {"vnni-bf16", 14, callVnniOrBf16Intrinsic, "avx512vnni|avx512bf16|avxvnni|avxneconvert"},
      {"integer", 3, integerArithmetic},
      {"logic", 4, logicInstruction},
      {"limit", 7, limit},
      {"count", 3, countOrAbsolute},
      {"funnel-shift", 7, funnelShiftInstruction},
      {"multiply-low-halves", 1, multiplyLowHalves},
      {"compare", 7, compareOrTest},
      {"float", 8, plainArithmetic},
      {"fused", 24, fusedMultiplyAdd, "fma|fma4"},
      {"to-integer", 7, convertLanes, "", Ints},
      {"to-float", 7, convertLanes, "", Floats},
      {"repeat", 5, repeat},
      {"part", 4, movePart, "avx"},
  };
  for (auto [Index, Shuffle] : enumerate(Shuffles))
    Rows.push_back({Shuffle.Name, 3, shuffleInstruction, "", unsigned(Index)});
  return Rows;
}

} // namespace lanefuzz
