// Calls of every vector intrinsic in the table of harness/x86/Intrinsics.h, in every form.
#include "fuzz/gen/Common.h"
#include "fuzz/x86/InstructionForm.h"
#include "fuzz/x86/Tables.h"
#include "harness/x86/Intrinsics.h"
#include "harness/x86/X86.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

using namespace llvm;

namespace {

/// An intrinsic belongs to the first group that lists a part of its name.
constexpr struct {
  StringRef Name, Parts;
} Groups[] = {
    {"vnni-bf16", "avx512.vpdp avx512bf16 vcvtneps2bf16"},
    {"mmx", "mmx 2pi pi2"},
    {"gather", "gather"},
    {"scatter", "scatter"},
    {"truncate", "pmov. pmovs pmovus"},
    {"convert-half", "fp16.mask.vcvt fp16.vcvt avx10.mask.vcvt avx10.vcvt"},
    {"convert", "cvt itofp"},
    {"crypto", "aes sha1 sha2 sha5 sm3 sm4 clmul gf2p8 key"},
    {"compare", "comi cmp test fpclass movmsk"},
    {"shift", "psll psra psrl vpsh"},
    {"permute", "perm shuf blend pack compress expand insert extr multishift"},
    {"fused", "vfmadd vfcmadd vfmul vfcmul"},
    {"dot", "dp madd mac sad mul.hr mulh"},
    {"memory", "load store ldu movrs bcst maskmov"},
    {"approximate", "rcp rsqrt getexp getmant reduce rndscale round. scalef fixupimm range"},
    {"arithmetic", ""},
};

bool hasPart(StringRef Name, StringRef Parts) {
  return any_of(split(Parts, ' '), [&](StringRef Part) { return Name.contains(Part); });
}

struct Choice {
  const X86Intrinsic *Row;
  Intrinsic::ID ID;
};

/// The intrinsics of each of Groups, and after them those that the interpreter models.
const std::vector<std::vector<Choice>> &choices() {
  static const auto Lists = [] {
    std::vector<std::vector<Choice>> ByGroup(std::size(Groups) + 1);
    for (const X86Intrinsic &Row : x86Intrinsics()) {
      bool OnFloats = Row.Name.contains("vfmadd.f");
      if ((!Row.Width && !OnFloats) || Row.Needs.starts_with("amx"))
        continue;
      auto *Group = find_if(Groups, [&](auto &G) { return hasPart(Row.Name, G.Parts); });
      ByGroup[Group - Groups].push_back({&Row, Row.id()});
      if (modelsX86Intrinsic(Row.Name))
        ByGroup.back().push_back({&Row, Row.id()});
    }
    return ByGroup;
  }();
  return Lists;
}

/// Builds one call.
class CallBuilder {
public:
  CallBuilder(Builder &B, const X86Intrinsic &Row)
      : B(B), Row(Row), Callee(*Row.declare(*B.function().getParent())), Form(B),
        Args(Callee.arg_size()) {}

  Value *build() {
    Type *Result = Callee.getReturnType();
    for (unsigned I = 0; I < Args.size(); ++I)
      Args[I] = fixedOperand(I);
    if (Result->isFloatingPointTy())
      return Form.onLowLane(vectorOf(Result, 128 / totalBits(Result)), 3,
                            [&](MutableArrayRef<Value *> Sources) { return call(Sources); });

    bool MasksItself = addOwnMask();
    SmallVector<Type *, 4> Types;
    for (unsigned I = 0; I < Args.size(); ++I)
      if (!Args[I])
        Types.push_back(typeOf(I));
    bool LowLane = hasPart(Row.Name, ".ss .sd .sh. sd2 ss2 sh2 .csh") || Row.Name.ends_with(".sh");
    bool Maskable = !MasksItself && Result->isVectorTy() && Row.Width != 64 && !LowLane;
    SmallVector<Value *, 4> Sources = Form.operands(Types, Maskable ? Result : nullptr, LowLane);
    return Form.finish(call(Sources));
  }

private:
  Type *typeOf(unsigned Operand) const { return Callee.getArg(Operand)->getType(); }
  bool isIndexed() const { return hasPart(Row.Name, "gather scatter"); }

  /// An operand that is the same in every form, or null.
  Value *fixedOperand(unsigned I) {
    OperandRole Role = Row.role(I);
    if (Role == OperandRole::Source || Role == OperandRole::Destination)
      return B.reserve(Role == OperandRole::Source ? Input : Output, MaxIndex * 8 + 64, 16).Pointer;
    if (Role != OperandRole::Value)
      return number(typeOf(I), immediate(Role));
    if (isIndexed() && I == 2)
      return below(B, typeOf(I), MaxIndex);
    if (I == 1 && hasPart(Row.Name, "pslli psrli psrai") && !B.R.oneIn(5))
      return number(typeOf(I), B.R.below(typeOf(0)->getScalarSizeInBits() + 2));
    return nullptr;
  }

  uint8_t immediate(OperandRole Role) {
    ArrayRef<uint8_t> Legal = legalValues(Role, B.Shared.Features);
    // Only the current rounding mode goes with a memory operand.
    return Role == OperandRole::Rounding && B.R.percent(60) ? Legal.front() : B.R.pick(Legal);
  }

  /// Fills in the mask and the pass-through of an intrinsic that has them as operands.
  bool addOwnMask() {
    if (!hasPart(Row.Name, ".mask. .maskz. rcp14 rsqrt14") && !isIndexed())
      return false;
    unsigned Mask = Args.size();
    for (unsigned I = 0; I < Args.size(); ++I)
      if (!Args[I] && (typeOf(I)->isIntegerTy() || kindOf(typeOf(I)) == Masks))
        Mask = I;
    if (Mask == Args.size())
      return true;
    using enum InstructionForm::Masking;
    Args[Mask] = Form.Mask == None ? Constant::getAllOnesValue(typeOf(Mask))
                 : B.R.oneIn(4)    ? B.constant(typeOf(Mask))
                                   : B.variable(typeOf(Mask));
    unsigned Through = isIndexed() ? 0 : Mask - 1;
    if (Mask >= 2 && !Args[Through] && typeOf(Through) == Callee.getReturnType() &&
        !hasPart(Row.Name, "madd fixupimm"))
      Args[Through] = Form.Mask == Zero ? Constant::getNullValue(typeOf(Through))
                                        : Form.inRegister(typeOf(Through));
    return true;
  }

  Value *call(MutableArrayRef<Value *> Sources) {
    if (Row.Name.contains("vfmadd") && !Row.Name.contains(".c"))
      negateSome(B, Sources);
    Value **Next = Sources.begin();
    for (Value *&Arg : Args)
      if (!Arg)
        Arg = *Next++;
    Value *Result = B.IR.CreateCall(&Callee, Args);
    auto *Parts = dyn_cast<StructType>(Result->getType());
    if (!Parts)
      return Result;
    for (unsigned I = 1; I < Parts->getNumElements(); ++I)
      B.keep(B.IR.CreateExtractValue(Result, I));
    return B.IR.CreateExtractValue(Result, 0);
  }

  /// Gathers and scatters stay below this index.
  static constexpr unsigned MaxIndex = 16;

  Builder &B;
  const X86Intrinsic &Row;
  Function &Callee;
  InstructionForm Form;
  SmallVector<Value *, 6> Args;
};

/// Any of the intrinsics that the target has is as likely as any other.
Value *callAny(Builder &B, ArrayRef<Choice> Choices) {
  for (unsigned Tries = 0; Tries < 16 && !Choices.empty(); ++Tries) {
    const Choice &Drawn = B.R.pick(Choices);
    if (B.canCall(Drawn.ID) &&
        canCall(*Drawn.Row, B.function(), B.Shared.Features, B.Shared.Known.Major))
      return CallBuilder(B, *Drawn.Row).build();
  }
  return nullptr;
}

Value *callFromGroup(Builder &B) { return callAny(B, choices()[B.variant()]); }

/// There are so many intrinsics that a campaign runs each form of each only if they come in
/// bunches.
Value *callSeveral(Builder &B) {
  Value *Last = nullptr;
  for (unsigned Left = 4; Left; --Left)
    if (Value *Result = callModelledIntrinsic(B))
      Last = kindOf(Result->getType()) ? B.store(Result) : Result;
  return Last;
}

} // namespace

Value *callVnniOrBf16Intrinsic(Builder &B) { return callAny(B, choices().front()); }
Value *callModelledIntrinsic(Builder &B) { return callAny(B, choices().back()); }

std::vector<Operation> x86BuiltinOperations() { return {{"several", 1, callSeveral}}; }

std::vector<Operation> x86IntrinsicOperations() {
  std::vector<Operation> Rows;
  for (auto [Index, Group] : enumerate(Groups)) {
    // These have one or two forms each, and the others about nine.
    unsigned PerWeight = hasPart(Group.Name, "mmx gather scatter memory") ? 24 : 6;
    Rows.push_back({Group.Name, unsigned(choices()[Index].size() / PerWeight + 1), callFromGroup,
                    "compile-only", unsigned(Index)});
  }
  return Rows;
}

} // namespace lanefuzz
