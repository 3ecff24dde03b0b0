// The few functions of the C library that small test programs call.
#include "harness/interp/Call.h"

namespace lanefuzz::interp {

static Lanes allocate(const Call &C, uint64_t Size, bool Zeroed) {
  return {C.M.Mem.allocate({.What = Block::Heap,
                            .End = static_cast<int64_t>(Size),
                            .Align = 16,
                            .Contents = Zeroed ? std::optional<StringRef>("") : std::nullopt})};
}

static Lanes deallocate(const Call &C) {
  const Lane &Pointer = C.scalar(0);
  if (!Pointer.Block && decisive(Pointer, "free").isZero())
    return {};
  if (!Pointer.Block || !Pointer.Bits.isZero() ||
      C.M.Mem.block(Pointer.Block).What != Block::Heap || !C.M.Mem.block(Pointer.Block).Live)
    undefined("free of memory that is not allocated");
  C.M.Mem.release(Pointer.Block);
  return {};
}

static Lanes allocateAligned(const Call &C) {
  uint64_t Align = C.number(0);
  if (!llvm::isPowerOf2_64(Align) || Align > 4096)
    cannotJudge("aligned_alloc may refuse this alignment");
  Lanes Pointer = allocate(C, C.number(1), false);
  C.M.Mem.block(Pointer[0].Block).Align = Align;
  return Pointer;
}

static Lanes reallocate(const Call &C) {
  uint64_t Size = C.number(1);
  if (Size == 0)
    cannotJudge("realloc to no bytes may or may not free");
  Lanes Pointer = allocate(C, Size, false);
  if (const Lane &Old = C.scalar(0); Old.Block) {
    uint64_t Kept = std::min<uint64_t>(Size, C.M.Mem.block(Old.Block).End);
    C.M.charge(Kept / 4);
    C.M.Mem.copy(Pointer[0], Old, Kept, llvm::Type::getInt8Ty(C.Site.getContext()));
  }
  deallocate(C);
  return Pointer;
}

static uint8_t byteAt(const Call &C, const Lane &Pointer, uint64_t Offset) {
  C.M.charge(1);
  Lane Byte = C.M.Mem.load(advanced(Pointer, Offset), llvm::Type::getInt8Ty(C.Site.getContext()),
                           Offset)[0];
  if (!Byte.known())
    cannotJudge("a library function reads unspecified bytes");
  return Byte.Bits.getZExtValue();
}

/// Only the sign of a difference is specified, and for bcmp only that there is one. Known bits
/// cannot say "positive". But where the result is only compared with zero, any such number will do.
static Lanes difference(const Call &C, int Sign, bool Ordered) {
  auto TestsSign = [&](const llvm::User *Use) {
    const auto *Compare = llvm::dyn_cast<llvm::ICmpInst>(Use);
    const auto *With = Compare ? llvm::dyn_cast<llvm::ConstantInt>(Use->getOperand(1)) : nullptr;
    if (!With || Compare->hasSameSign())
      return false;
    auto Holds = [&](int64_t Value) {
      return llvm::ICmpInst::compare(APInt(32, Value, true), With->getValue(),
                                     Compare->getPredicate());
    };
    return With->getValue().abs().ule(1) && Holds(1) == Holds(2) && Holds(-1) == Holds(-2) &&
           (Ordered || Holds(1) == Holds(-1));
  };
  C.M.charge(C.Site.getNumUses() / 8);
  if (Sign == 0 || llvm::all_of(C.Site.users(), TestsSign))
    return {Lane::of(32, Sign < 0 ? -1 : Sign > 0)};
  return {{APInt(32, uint64_t(Sign < 0) << 31),
           Ordered ? APInt::getSignedMaxValue(32) : APInt::getAllOnes(32)}};
}

template <bool Ordered> static Lanes compareBytes(const Call &C) {
  uint64_t Size = C.number(2);
  for (unsigned Arg = 0; Size && Arg < 2; ++Arg)
    C.M.Mem.claimBytes(C.scalar(Arg), Size);
  // Every byte is read, as code that compares whole words reads it.
  int Sign = 0;
  for (uint64_t I = 0; I < Size; ++I) {
    int First = byteAt(C, C.scalar(0), I), Second = byteAt(C, C.scalar(1), I);
    Sign = Sign ? Sign : First - Second;
  }
  return difference(C, Sign, Ordered);
}

std::string readString(const Call &C, const Lane &Pointer, uint64_t Limit) {
  std::string Text;
  while (Text.size() < Limit) {
    uint8_t Next = byteAt(C, Pointer, Text.size());
    if (!Next)
      break;
    Text += static_cast<char>(Next);
  }
  return Text;
}

static Lanes stringLength(const Call &C) {
  return {Lane::of(64, readString(C, C.scalar(0)).size())};
}

static Lanes compareStrings(const Call &C) {
  std::string First = readString(C, C.scalar(0));
  return difference(C, First.compare(readString(C, C.scalar(1))), /*Ordered=*/true);
}

static Lanes quit(const Call &C) { throw ProgramExit{C.scalar(0)}; }
static Lanes fail(const Call &) { cannotJudge("the program aborts"); }

template <llvm::Intrinsic::ID Which> static Lanes like(const Call &C) {
  return callIntrinsic(C, Which);
}

static Lanes floatRemainder(const Call &C) {
  return C.M.binary(llvm::Instruction::FRem, C.type(), C.Args[0], C.Args[1]);
}

static Lanes splitExponentInMemory(const Call &C) {
  Lanes Parts = callIntrinsic(C, llvm::Intrinsic::frexp);
  C.M.Mem.store(C.scalar(1), llvm::Type::getInt32Ty(C.Site.getContext()), Parts[1]);
  return {Parts[0]};
}

static Lanes findByte(const Call &C) {
  for (uint64_t I = 0; I < C.number(2); ++I)
    if (byteAt(C, C.scalar(0), I) == static_cast<uint8_t>(C.number(1)))
      return {advanced(C.scalar(0), I)};
  return {Lane::of(64, 0)};
}

/// One letter a type: the result, then the parameters.
static std::string prototypeOf(const llvm::FunctionType &Ty) {
  std::string Letters;
  for (const llvm::Type *Part : Ty.subtypes())
    Letters += Part->isVoidTy()        ? 'v'
               : Part->isPointerTy()   ? 'p'
               : Part->isIntegerTy(32) ? 'i'
               : Part->isIntegerTy(64) ? 'l'
               : Part->isFloatTy()     ? 'f'
               : Part->isDoubleTy()    ? 'd'
                                       : '?';
  return Letters;
}

namespace {
struct LibraryFunction {
  StringRef Name;
  StringRef Prototype;
  Model Run;
};
} // namespace

static const LibraryFunction *findLibraryFunction(StringRef Name) {
  namespace ID = llvm::Intrinsic;
  static constexpr LibraryFunction Table[] = {
      {"malloc", "pl", [](const Call &C) { return allocate(C, C.number(0), false); }},
      {"calloc", "pll",
       [](const Call &C) {
         return allocate(C, llvm::SaturatingMultiply(C.number(0), C.number(1)), true);
       }},
      {"aligned_alloc", "pll", allocateAligned},
      {"realloc", "ppl", reallocate},
      {"free", "vp", deallocate},
      {"memcpy", "pppl", [](const Call &C) { return copyMemory(C, false); }},
      {"memmove", "pppl", [](const Call &C) { return copyMemory(C, true); }},
      {"memset", "ppil", fillMemory},
      {"memcmp", "ippl", compareBytes<true>},
      {"bcmp", "ippl", compareBytes<false>},
      {"memchr", "ppil", findByte},
      {"strlen", "lp", stringLength},
      {"strcmp", "ipp", compareStrings},
      {"sqrt", "dd", like<ID::sqrt>},
      {"sqrtf", "ff", like<ID::sqrt>},
      {"floor", "dd", like<ID::floor>},
      {"floorf", "ff", like<ID::floor>},
      {"ceil", "dd", like<ID::ceil>},
      {"ceilf", "ff", like<ID::ceil>},
      {"trunc", "dd", like<ID::trunc>},
      {"truncf", "ff", like<ID::trunc>},
      {"round", "dd", like<ID::round>},
      {"roundf", "ff", like<ID::round>},
      {"roundeven", "dd", like<ID::roundeven>},
      {"roundevenf", "ff", like<ID::roundeven>},
      {"rint", "dd", like<ID::rint>},
      {"rintf", "ff", like<ID::rint>},
      {"nearbyint", "dd", like<ID::nearbyint>},
      {"nearbyintf", "ff", like<ID::nearbyint>},
      {"fmin", "ddd", like<ID::minnum>},
      {"fminf", "fff", like<ID::minnum>},
      {"fmax", "ddd", like<ID::maxnum>},
      {"fmaxf", "fff", like<ID::maxnum>},
      {"fma", "dddd", like<ID::fma>},
      {"fmaf", "ffff", like<ID::fma>},
      {"fmod", "ddd", floatRemainder},
      {"fmodf", "fff", floatRemainder},
      {"ldexp", "ddi", like<ID::ldexp>},
      {"ldexpf", "ffi", like<ID::ldexp>},
      {"frexp", "ddp", splitExponentInMemory},
      {"frexpf", "ffp", splitExponentInMemory},
      {"lrint", "ld", like<ID::lrint>},
      {"lrintf", "lf", like<ID::lrint>},
      {"llrint", "ld", like<ID::llrint>},
      {"llrintf", "lf", like<ID::llrint>},
      {"lround", "ld", like<ID::lround>},
      {"lroundf", "lf", like<ID::lround>},
      {"llround", "ld", like<ID::llround>},
      {"llroundf", "lf", like<ID::llround>},
      {"printf", "ip", printFormatted},
      {"puts", "ip", printLine},
      {"putchar", "ii", printCharacter},
      {"exit", "vi", quit},
      {"_exit", "vi", quit},
      {"abort", "v", fail},
      {"__assert_fail", "vppip", fail},
  };
  const auto *Row =
      llvm::find_if(Table, [&](const LibraryFunction &Each) { return Each.Name == Name; });
  return Row == std::end(Table) ? nullptr : Row;
}

bool isLibraryFunction(StringRef Name) { return findLibraryFunction(Name) != nullptr; }

Lanes callLibrary(const Call &C, StringRef Name) {
  if (const LibraryFunction *Row = findLibraryFunction(Name);
      Row && Row->Prototype == prototypeOf(*C.Site.getFunctionType()))
    return Row->Run(C);
  // Such as a panic after a failed bounds check. The input is one that the function rejects.
  if (C.Site.doesNotReturn())
    cannotJudge("it calls @" + Name + ", which does not return");
  notModelled("the external @" + Name);
}

} // namespace lanefuzz::interp
