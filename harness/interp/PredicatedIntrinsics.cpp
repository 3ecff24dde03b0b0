#include "harness/interp/PredicatedIntrinsics.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanefuzz::interp {

namespace ID = llvm::Intrinsic;
using llvm::Instruction;
using llvm::VPIntrinsic;

namespace {

class PredicatedCall {
public:
  explicit PredicatedCall(const Call &C);
  Lanes run();

private:
  Lanes access(const Lane &First, const Lane *Stride);
  Lanes access(LanesRef Pointers);
  Lanes reduce();
  Lanes lanewise();
  Lanes plain(ArrayRef<LanesRef> Operands);
  /// Value with poison in the lanes that are off.
  Lanes onlyEnabled(LanesRef Value) const {
    return generate(Value.size(), [&](size_t I) {
      return select(Enabled[I % Enabled.size()], Value[I], Lane::poison(Value[I].width()));
    });
  }
  bool stores() const { return C.type()->isVoidTy(); }
  llvm::Type *accessed() const { return (stores() ? C.type(0) : C.type())->getScalarType(); }

  const Call &C;
  const VPIntrinsic &Site;
  /// The explicit vector length.
  uint64_t Length;
  /// The mask, cut off at that length.
  Lanes Enabled;
};

} // namespace

PredicatedCall::PredicatedCall(const Call &C) : C(C), Site(llvm::cast<VPIntrinsic>(C.Site)) {
  auto ValueOf = [&](unsigned Position) { // Args has no entry for a comparison's predicate.
    return C.Args[Position - (llvm::isa<llvm::VPCmpIntrinsic>(Site) ? 1 : 0)];
  };
  const Lane &Given = ValueOf(*VPIntrinsic::getVectorLengthParamPos(Site.getIntrinsicID()))[0];
  Length = decisive(Given, "a vector length").getLimitedValue();
  LanesRef Mask = ValueOf(VPIntrinsic::getMaskParamPos(Site.getIntrinsicID()).value_or(0));
  if (Length > Mask.size())
    undefined("an explicit vector length is more than the vector's");
  Enabled = generate(Mask.size(), [&](size_t I) { return I < Length ? Mask[I] : Lane::of(1, 0); });
}

Lanes PredicatedCall::access(LanesRef Pointers) {
  if (!stores())
    return loadLanes(C, accessed(), Pointers, Enabled, filled(C.type(), Lane::poison));
  storeLanes(C, accessed(), Pointers, Enabled, C.Args[0]);
  return {};
}

Lanes PredicatedCall::access(const Lane &First, const Lane *Stride) {
  if (!First.Block)
    cannotJudge("a masked access has no valid address");
  // Without a stated alignment, code generation assumes that of the vector, or of a strided lane.
  llvm::Type *Whole = Stride ? accessed() : stores() ? C.type(0) : C.type();
  llvm::Align Align = Site.getPointerAlignment().value_or(C.M.Layout.getABITypeAlign(Whole));
  C.M.claimAlignment(First, Align);
  Lanes Pointers = consecutive(C, First, accessed(), Enabled.size());
  if (Stride) {
    uint64_t Step = decisive(*Stride, "an address").sextOrTrunc(64).getZExtValue();
    if (Step % std::min<uint64_t>(Align.value(), laneWidth(accessed()) / 8))
      cannotJudge("a stride leaves lanes misaligned");
    Pointers = generate(Enabled.size(), [&](size_t I) { return advanced(First, I * Step); });
  }
  return access(Pointers);
}

Lanes PredicatedCall::reduce() {
  Lanes Taken = {C.scalar(0)};
  for (auto [Each, Bit] : llvm::zip(C.Args[1], Enabled)) {
    if (!Bit.known())
      return {Lane::unknown(Each.width(), Poison::Maybe)};
    if (Bit.Bits.isOne())
      Taken.push_back(Each);
  }
  if (Taken.size() == 1 && C.type()->isFloatingPointTy()) {
    // Lanes that are off may take part as neutral values, which can change a NaN.
    std::optional<APFloat> Start = decodeFloat(Taken[0], formatOf(C.type()));
    if (!Start || Start->isNaN())
      return {Lane::unknown(Taken[0].width(), Taken[0].Taint)};
  }
  return callIntrinsic({C.M, C.Site, LanesRef(Taken)}, *Site.getFunctionalIntrinsicID());
}

/// The operation that has no mask and no length.
Lanes PredicatedCall::plain(ArrayRef<LanesRef> Operands) {
  if (const auto *Compare = llvm::dyn_cast<llvm::VPCmpIntrinsic>(&Site))
    return C.M.compare(Compare->getPredicate(), C.type(0), Operands[0], Operands[1]);
  if (std::optional<ID::ID> Same = Site.getFunctionalIntrinsicID())
    return callIntrinsic({C.M, C.Site, Operands}, *Same);
  unsigned Opcode = Site.getFunctionalOpcode().value_or(0);
  if (Instruction::isCast(Opcode))
    return C.M.cast(Opcode, C.type(0), C.type(), Operands[0]);
  if (Instruction::isBinaryOp(Opcode))
    return C.M.binary(Opcode, C.type(), Operands[0], Operands[1]);
  if (Opcode != Instruction::FNeg)
    notModelled(ID::getBaseName(Site.getIntrinsicID()));
  Lane Sign = Lane::of(APInt::getSignMask(laneWidth(C.type())));
  return generate(Enabled.size(),
                  [&](size_t I) { return integerBinary(Instruction::Xor, Operands[0][I], Sign); });
}

Lanes PredicatedCall::lanewise() {
  llvm::SmallVector<LanesRef, 3> Operands(C.Args.drop_back(2));
  Lanes Divisors;
  if (Instruction::isIntDivRem(Site.getFunctionalOpcode().value_or(0))) {
    Divisors = generate(Enabled.size(), [&](size_t I) {
      return select(Enabled[I], Operands[1][I], Lane::of(laneWidth(C.type()), 1));
    });
    Operands[1] = Divisors;
  }
  return onlyEnabled(plain(Operands));
}

Lanes PredicatedCall::run() {
  size_t Count = Enabled.size();
  unsigned Pointer = stores();
  switch (Site.getIntrinsicID()) {
  case ID::vp_merge:
  case ID::vp_select:
    return generate(Count, [&](size_t I) {
      return I >= Length && Site.getIntrinsicID() == ID::vp_select
                 ? Lane::poison(laneWidth(C.type()))
                 : select(Enabled[I], C.Args[1][I], C.Args[2][I]);
    });
  case ID::experimental_vp_reverse:
    return onlyEnabled(
        generate(Count, [&](size_t I) { return C.Args[0][I < Length ? Length - 1 - I : I]; }));
  case ID::vp_load:
  case ID::vp_store:
    return access(C.scalar(Pointer), nullptr);
  case ID::experimental_vp_strided_load:
  case ID::experimental_vp_strided_store:
    return access(C.scalar(Pointer), &C.scalar(Pointer + 1));
  case ID::vp_gather:
  case ID::vp_scatter:
    for (auto [Each, Bit] : llvm::zip(C.Args[Pointer], Enabled))
      if (Bit.knownZeros().isZero())
        C.M.claimAlignment(
            Each, Site.getPointerAlignment().value_or(C.M.Layout.getABITypeAlign(accessed())));
    return access(C.Args[Pointer]);
  default:
    if (!Site.getFunctionalOpcode() && !Site.getFunctionalIntrinsicID())
      notModelled(ID::getBaseName(Site.getIntrinsicID()));
    return llvm::isa<llvm::VPReductionIntrinsic>(Site) ? reduce() : lanewise();
  }
}

/// Whether nothing depends on more of V than the sum of its lanes.
static bool onlySummed(const llvm::Value &V, llvm::SmallPtrSetImpl<const llvm::Value *> &Seen) {
  return !Seen.insert(&V).second || llvm::all_of(V.users(), [&](const llvm::User *User) {
    const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(User);
    if (Call && Call->getIntrinsicID() == ID::vector_reduce_add)
      return true;
    bool KeepsSum = Call ? Call->getIntrinsicID() == ID::vector_partial_reduce_add
                         : llvm::isa<llvm::PHINode>(User) ||
                               llvm::Operator::getOpcode(User) == Instruction::Add;
    const auto *Sum = llvm::cast<Instruction>(User);
    return KeepsSum && !Sum->hasPoisonGeneratingAnnotations() && onlySummed(*Sum, Seen);
  });
}

/// Which lane each addend goes to is unspecified, so any choice serves where only the sum counts.
static Lanes partialSums(const Call &C) {
  Lanes Sums = C.Args[0].vec();
  for (auto [I, Addend] : llvm::enumerate(C.Args[1]))
    Sums[I % Sums.size()] = integerBinary(Instruction::Add, Sums[I % Sums.size()], Addend);
  if (llvm::SmallPtrSet<const llvm::Value *, 8> Seen; onlySummed(C.Site, Seen))
    return Sums;
  bool Tainted = llvm::any_of(Sums, [](const Lane &Each) { return Each.tainted(); });
  return Lanes(Sums.size(), Lane::unknown(Sums[0].width(), Tainted ? Poison::Maybe : Poison::No));
}

std::optional<Lanes> callPredicated(const Call &C, ID::ID Which) {
  if (Which == ID::vector_partial_reduce_add)
    return partialSums(C);
  return VPIntrinsic::isVPIntrinsic(Which) ? std::optional(PredicatedCall(C).run()) : std::nullopt;
}

} // namespace lanefuzz::interp
