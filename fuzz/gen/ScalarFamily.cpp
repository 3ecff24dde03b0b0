// Scalar code: the idioms of IdiomFamily.cpp in general registers, and what only scalar code has,
// such as addressing modes, read-modify-write instructions, merged accesses and switches.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/Idiom.h"

namespace lanefuzz {

using namespace llvm;

static IntegerType *registerType(Builder &B) {
  return B.IR.getIntNTy(B.R.pick({8, 16, 32, 32, 64, 64}));
}

static Value *byteAt(Builder &B, Value *Base, unsigned Offset) {
  return B.IR.CreateConstGEP1_32(B.IR.getInt8Ty(), Base, Offset);
}

/// Mostly Number, and now and then a neighbour of it, which a matcher has to notice.
static unsigned nearly(Builder &B, unsigned Number, unsigned Step) {
  return B.R.oneIn(12) ? Number + Step : Number;
}

/// An operation whose operand and result are the same memory, perhaps with its flags in use.
static Value *readModifyWrite(Builder &B) {
  Type *T = B.R.oneIn(8) ? B.IR.getInt128Ty() : registerType(B);
  auto [Pointer, Alignment] = B.reserve(Scratch, bytesOf(T));
  Value *Old = B.IR.CreateAlignedLoad(T, Pointer, Alignment), *New = nullptr;
  unsigned Bits = totalBits(T), Shift = 8 * B.R.below(Bits / 8);
  APInt Field = APInt::getLowBitsSet(Bits, std::min(Bits, B.R.pick({3U, 8U, 16U, 32U}))).shl(Shift);
  switch (B.R.below(5)) {
  case 0: { // A bit field is assigned.
    Value *Kept = B.IR.CreateAnd(Old, ConstantInt::get(T, ~Field));
    New = B.IR.CreateOr(
        Kept, B.IR.CreateAnd(B.IR.CreateShl(B.variable(T), Shift), ConstantInt::get(T, Field)));
    break;
  }
  case 1: // Only some bytes change, so the access can be narrowed.
    New = B.R.oneIn(2) ? B.IR.CreateAnd(Old, ConstantInt::get(T, ~Field))
                       : B.IR.CreateXor(Old, ConstantInt::get(T, Field));
    break;
  case 2: { // One bit is set, cleared or flipped, and may be tested first.
    Value *Bit = B.IR.CreateShl(number(T, 1), below(B, T, Bits));
    if (B.R.oneIn(2))
      B.keep(B.IR.CreateIsNull(B.IR.CreateAnd(Old, Bit)));
    New = B.R.oneIn(3) ? B.IR.CreateAnd(Old, B.IR.CreateNot(Bit))
                       : B.IR.CreateBinOp(B.R.pick({Instruction::Or, Instruction::Xor}), Old, Bit);
    break;
  }
  default:
    New = B.R.oneIn(4) ? mix(B, B.get(T), Old)
                       : mix(B, Old, B.R.oneIn(3) ? number(T, B.R.pick({1, -1, 128})) : B.get(T));
  }
  if (B.R.oneIn(4)) // Another access comes between the two.
    B.store(B.variable(T));
  Value *Store = B.IR.CreateAlignedStore(New, Pointer, Alignment);
  return B.R.oneIn(2) ? B.compare(B.R.oneIn(4) ? Old : New) : Store;
}

static Value *atomicUpdate(Builder &B) {
  using enum AtomicRMWInst::BinOp;
  Type *T = registerType(B);
  Value *Pointer = B.reserve(Scratch, bytesOf(T), bytesOf(T)).Pointer;
  bool OneBit = B.R.oneIn(3);
  auto Kind = OneBit ? B.R.pick({Or, Xor, And})
                     : B.R.pick({Add, Sub, Add, Sub, And, Or, Xor, Xchg, Nand, Max, UMin});
  Value *Operand = OneBit ? B.IR.CreateShl(number(T, 1), below(B, T, totalBits(T))) : B.get(T);
  Value *Old =
      B.IR.CreateAtomicRMW(Kind, Pointer, OneBit && Kind == And ? B.IR.CreateNot(Operand) : Operand,
                           Align(bytesOf(T)), AtomicOrdering::SequentiallyConsistent);
  if (OneBit)
    return B.IR.CreateAnd(Old, Operand);
  // The flags of the locked instruction can stand for a comparison of the old or the new value.
  return B.R.oneIn(3)   ? Old
         : B.R.oneIn(2) ? B.IR.CreateICmp(drawPredicate(B.R, T), Old, Operand)
                        : B.compare(B.R.oneIn(2) ? Old : mix(B, Old, Operand));
}

/// An atomic load, store or exchange of any scalar, or an update that changes nothing.
static Value *atomicAccess(Builder &B) {
  Type *T = registerType(B);
  Value *Pointer = B.reserve(Scratch, bytesOf(T), bytesOf(T)).Pointer;
  Align Alignment(bytesOf(T));
  AtomicOrdering Order =
      B.R.pick({AtomicOrdering::Monotonic, AtomicOrdering::SequentiallyConsistent});
  if (B.R.oneIn(5))
    return B.IR.CreateAtomicRMW(AtomicRMWInst::Or, Pointer, number(T, 0), Alignment, Order);
  if (B.R.oneIn(4)) {
    Value *Operands[] = {B.deterministic(T), B.get(T)};
    B.IR.CreateAlignedStore(B.R.oneIn(2) ? Operands[0] : B.deterministic(T), Pointer, Alignment);
    Value *Both =
        B.IR.CreateAtomicCmpXchg(Pointer, Operands[0], Operands[1], Alignment, Order, Order);
    B.keep(B.IR.CreateExtractValue(Both, 0));
    return B.IR.CreateExtractValue(Both, 1);
  }
  if (totalBits(T) >= 32 && B.R.oneIn(3))
    T = totalBits(T) == 32 ? B.IR.getFloatTy() : B.IR.getDoubleTy();
  LoadInst *Old = B.IR.CreateAlignedLoad(T, Pointer, Alignment);
  Old->setAtomic(Order);
  if (B.R.oneIn(4))
    B.IR.CreateFence(AtomicOrdering::SequentiallyConsistent);
  Value *New = B.R.oneIn(2) ? mix(B, Old, B.get(T)) : B.get(T);
  B.IR.CreateAlignedStore(New, Pointer, Alignment)->setAtomic(Order);
  return T->isIntegerTy() ? B.IR.CreateIntCast(Old, registerType(B), B.R.oneIn(2)) : Old;
}

/// An array on the stack whose length is known only when the code runs.
static Value *dynamicArray(Builder &B) {
  constexpr unsigned MaxLength = 16;
  Type *T = registerType(B);
  Value *Last = below(B, B.IR.getInt32Ty(), MaxLength);
  AllocaInst *Array = B.IR.CreateAlloca(T, B.IR.CreateAdd(Last, B.IR.getInt32(1)));
  Array->setAlignment(Align(B.R.pick({8, 16, 32, 64})));
  Value *End = B.IR.CreateGEP(T, Array, Last);
  B.IR.CreateStore(B.get(T), Array, /*isVolatile=*/true);
  B.IR.CreateStore(B.get(T), End, /*isVolatile=*/true);
  return B.IR.CreateLoad(T, Array, /*isVolatile=*/true);
}

/// Defines a function that returns a hash of its arguments.
static void hashArguments(Function &F) {
  IRBuilder<> IR(BasicBlock::Create(F.getContext(), "", &F));
  Value *Hash = IR.getInt64(0);
  for (Argument &Each : F.args()) {
    Value *Bits = IR.CreateBitCast(&Each, IR.getIntNTy(totalBits(Each.getType())));
    Hash = IR.CreateXor(IR.CreateMul(Hash, IR.getInt64(3)),
                        IR.CreateIntCast(Bits, IR.getInt64Ty(), Each.hasSExtAttr()));
  }
  IR.CreateRet(Hash);
}

/// More arguments than fit in registers, which a tail call passes on with a few of them changed.
static Value *passOnArguments(Builder &B) {
  SmallVector<Type *, 16> Types;
  for (unsigned Left = B.R.between(5, 14); Left; --Left)
    Types.push_back(B.R.oneIn(6) ? B.IR.getDoubleTy() : registerType(B));
  CallingConv::ID Convention = B.R.pick({CallingConv::C, CallingConv::Fast});
  auto Define = [&](StringRef Name) {
    Function *F = Function::Create(FunctionType::get(B.IR.getInt64Ty(), Types, false),
                                   Function::InternalLinkage, Name, B.function().getParent());
    F->setCallingConv(Convention);
    F->setDoesNotThrow();
    for (Argument &Each : F->args())
      if (totalBits(Each.getType()) < 32 && !B.R.oneIn(3))
        Each.addAttr(B.R.pick({Attribute::SExt, Attribute::ZExt}));
    return F;
  };
  auto Call = [&](IRBuilderBase &IR, Function *Callee, ArrayRef<Value *> Args) {
    CallInst *Site = IR.CreateCall(Callee, Args);
    Site->setCallingConv(Convention);
    Site->setAttributes(Callee->getAttributes());
    return Site;
  };
  Function *Inner = Define("hash"), *Outer = Define("pass.on");
  hashArguments(*Inner);

  IRBuilder<> IR(BasicBlock::Create(B.IR.getContext(), "", Outer));
  SmallVector<Value *, 16> Args(make_pointer_range(Outer->args()));
  for (unsigned Left = B.R.below(4); Left; --Left) {
    size_t To = B.R.below(Args.size()), From = B.R.below(Args.size());
    if (Types[To]->isIntegerTy() && Types[From]->isIntegerTy())
      Args[To] = IR.CreateIntCast(Outer->getArg(From), Types[To], B.R.oneIn(2));
  }
  CallInst *Tail = Call(IR, Inner, Args);
  Tail->setTailCall();
  IR.CreateRet(Tail);

  for (auto [Arg, T] : zip(Args, Types))
    Arg = B.get(T);
  return Call(B.IR, Outer, Args);
}

/// A vector that is computed lane by lane, as code that was not vectorized does. The backend looks
/// for horizontal and alternating operations, shuffles and conversions in it.
static Value *computeByLane(Builder &B) {
  Type *Element = B.R.oneIn(3) ? B.R.pick({B.IR.getFloatTy(), B.IR.getDoubleTy()})
                               : B.IR.getIntNTy(B.R.pick({16, 32, 32, 64}));
  unsigned PerBlock = 128 / totalBits(Element), Lanes = std::min(PerBlock << B.R.below(2), 8U);
  Value *Sources[] = {B.variable(vectorOf(Element, Lanes)), B.variable(vectorOf(Element, Lanes))};
  bool IsFloat = Element->isFloatingPointTy();
  auto Draw = [&] {
    return IsFloat ? B.R.pick({Instruction::FAdd, Instruction::FSub})
                   : B.R.pick({Instruction::Add, Instruction::Sub, Instruction::And});
  };
  Instruction::BinaryOps Opcodes[] = {Draw(), Draw()};
  // Pairs come from within each 128 bits, as the instructions take them, or from the whole vector.
  unsigned Group = B.R.oneIn(2) ? PerBlock : Lanes;
  bool Pairs = !B.R.oneIn(3), Sparse = B.makesPoison();
  Value *Result = PoisonValue::get(Sources[0]->getType());
  for (unsigned I = 0; I < Lanes; ++I) {
    if (Sparse && I > 0 && B.R.oneIn(3))
      continue;
    unsigned Side = I % Group / (Group / 2), First = I - I % Group + I % (Group / 2) * 2;
    Value *Left = B.IR.CreateExtractElement(Sources[Pairs ? Side : 0], Pairs ? First : I);
    unsigned Second = (Pairs ? First + 1 : I) + B.R.oneIn(8 * Lanes);
    Value *Right = B.IR.CreateExtractElement(Sources[Pairs ? Side : 1], Second % Lanes);
    if (B.R.oneIn(4 * Lanes))
      std::swap(Left, Right);
    Value *Lane = B.IR.CreateBinOp(Opcodes[Pairs ? 0 : I % 2], Left, Right);
    Result = B.IR.CreateInsertElement(Result, Lane, I);
  }
  return Result;
}

/// An integer that is put together from narrow loads, in either byte order.
static Value *combineLoads(Builder &B) {
  unsigned Part = B.R.pick({8, 8, 16, 32}),
           Count = std::min(B.R.pick({2U, 2U, 3U, 4U, 8U}), 64 / Part);
  Type *Narrow = B.IR.getIntNTy(Part),
       *T = B.IR.getIntNTy(std::max(bit_ceil(Part * Count), B.R.pick({16U, 32U, 64U})));
  Value *Base = B.reserveEdge(Input, (Count + 1) * Part / 8, 1).Pointer, *Whole = nullptr;
  bool BigEndian = B.R.oneIn(2);
  for (unsigned I = 0; I < Count; ++I) {
    Value *V =
        B.IR.CreateAlignedLoad(Narrow, byteAt(B, Base, nearly(B, I, 1) * Part / 8), Align(1));
    V = B.IR.CreateShl(B.IR.CreateIntCast(V, T, B.R.oneIn(12)),
                       (BigEndian ? Count - 1 - I : I) * Part);
    Whole = Whole ? B.IR.CreateOr(Whole, V) : V;
  }
  return Whole;
}

/// Narrow stores to neighbouring places: of the parts of one value, of constants, or of loads.
static Value *mergeStores(Builder &B) {
  unsigned Part = B.R.pick({8, 8, 16, 32}),
           Count = std::min(B.R.pick({2U, 2U, 3U, 4U, 8U}), 64 / Part);
  unsigned Source = B.R.below(4), Bytes = Part / 8;
  Type *Narrow = B.IR.getIntNTy(Part);
  Value *To = B.reserve(Scratch, (Count + 2) * Bytes).Pointer, *Last = nullptr;
  // A copy may overlap its source, and then the order of the accesses matters.
  Value *From = B.R.oneIn(3) ? byteAt(B, To, Bytes) : B.reserve(Input, Count * Bytes).Pointer;
  Value *Whole =
      Source == 3 ? B.variable(vectorOf(Narrow, 128 / Part)) : B.variable(B.IR.getInt64Ty());
  bool Reversed = B.R.oneIn(3);
  for (unsigned I = 0; I < Count; ++I) {
    unsigned Which = Reversed ? Count - 1 - I : I;
    Value *V =
        Source == 0   ? B.IR.CreateTrunc(B.IR.CreateLShr(Whole, nearly(B, Which * Part, 1)), Narrow)
        : Source == 1 ? B.constant(Narrow)
        : Source == 2 ? B.IR.CreateAlignedLoad(Narrow, byteAt(B, From, Which * Bytes), Align(1))
                      : B.IR.CreateExtractElement(Whole, Which);
    Last = B.IR.CreateAlignedStore(V, byteAt(B, To, nearly(B, I, 1) * Bytes), Align(1));
  }
  return Last;
}

/// A load of bytes that a store has just written, with another width, offset or type.
static Value *forwardStore(Builder &B) {
  Value *V = B.get(B.R.oneIn(4) ? B.IR.getDoubleTy() : registerType(B));
  Value *Slot = B.reserve(Scratch, 24, 8).Pointer;
  B.IR.CreateAlignedStore(V, Slot, Align(8));
  if (B.R.oneIn(3))
    B.IR.CreateAlignedStore(B.get(registerType(B)), byteAt(B, Slot, B.R.below(8)), Align(1));
  Type *T = B.R.oneIn(6) ? B.IR.getFloatTy() : registerType(B);
  Value *Loaded = B.IR.CreateAlignedLoad(
      T, byteAt(B, Slot, B.R.oneIn(2) ? 0 : B.R.below(bytesOf(V->getType()))), Align(1));
  return T->isIntegerTy() ? B.IR.CreateIntCast(Loaded, B.IR.getInt64Ty(), B.R.oneIn(2)) : Loaded;
}

/// A table lookup whose shifts, masks and additions can become part of the addressing mode.
static Value *indexedLoad(Builder &B) {
  constexpr unsigned Slots = 64;
  Type *T = registerType(B), *IndexType = B.IR.getIntNTy(B.R.pick({8, 16, 32, 32, 64, 64}));
  unsigned Scale = B.R.pick({1, 1, 2, 3, 4, 8}), Bits = totalBits(IndexType);
  Value *Index = B.deterministic(IndexType);
  if (B.R.oneIn(2))
    Index =
        B.IR.CreateBinOp(B.R.pick({Instruction::LShr, Instruction::AShr, Instruction::Shl}), Index,
                         number(IndexType, B.R.oneIn(2) ? B.R.between(1, 7) : B.R.below(Bits)));
  Index = B.R.oneIn(4) ? B.IR.CreateLShr(Index, Bits - 5)
                       : B.IR.CreateAnd(Index, number(IndexType, B.R.pick({31, 30, 28, 24, 15})));
  if (B.R.oneIn(2))
    Index = B.IR.CreateBinOp(
        B.R.pick({Instruction::Add, Instruction::Or, Instruction::Xor, Instruction::Shl}), Index,
        number(IndexType, 1));
  bool Negative = B.R.oneIn(4);
  if (Negative)
    Index = B.IR.CreateSub(number(IndexType, B.R.below(8)), Index);
  Index = B.IR.CreateIntCast(Index, B.IR.getInt64Ty(), Negative || B.R.oneIn(2));
  Value *Middle = byteAt(B, B.reserve(Input, 2 * Slots * Scale + 8).Pointer, Slots * Scale);
  return B.IR.CreateAlignedLoad(
      T, B.IR.CreateGEP(ArrayType::get(B.IR.getInt8Ty(), Scale), Middle, Index), Align(1));
}

/// Sums of scaled values and a displacement, which an address computation does in one instruction.
static Value *addressArithmetic(Builder &B) {
  Type *T = registerType(B);
  Value *Sum = B.variable(T), *Index = B.R.oneIn(3) ? Sum : B.variable(T);
  for (unsigned Left = B.R.between(2, 4); Left; --Left) {
    Value *Term = B.R.oneIn(3)   ? B.constant(T)
                  : B.R.oneIn(2) ? B.IR.CreateShl(Index, B.R.between(1, 4))
                                 : Index;
    Sum = B.IR.CreateBinOp(
        B.R.pick({Instruction::Add, Instruction::Add, Instruction::Sub, Instruction::Or}), Sum,
        Term);
    if (B.R.oneIn(4))
      B.store(Sum);
  }
  return B.IR.CreateIntCast(Sum, registerType(B), B.R.oneIn(2));
}

/// A switch that becomes a jump table, bit tests or a tree of comparisons.
static Value *switchOnInteger(Builder &B) {
  IntegerType *T = registerType(B);
  int64_t First = B.R.pick<int64_t>({0, 0, 1, -4, 60, 120}), Span = B.R.pick({8, 16, 32, 64, 128});
  Value *Key = B.deterministic(T);
  if (B.R.percent(70))
    Key = B.IR.CreateAdd(B.IR.CreateAnd(Key, number(T, Span - 1)), number(T, First));
  auto NewBlock = [&] {
    return BasicBlock::Create(B.IR.getContext(), "", &B.function(),
                              B.IR.GetInsertBlock()->getNextNode());
  };
  BasicBlock *Join = NewBlock();
  PHINode *Result = IRBuilder<>(Join).CreatePHI(T, 0);
  SmallVector<BasicBlock *, 6> Arms;
  for (unsigned Left = B.R.between(2, 6); Left; --Left) {
    Result->addIncoming(B.get(T), Arms.emplace_back(NewBlock()));
    IRBuilder<>(Arms.back()).CreateBr(Join);
  }
  SwitchInst *Switch = B.IR.CreateSwitch(Key, Arms[0]);
  for (unsigned Left = B.R.between(3, 12); Left; --Left)
    if (auto *Label = cast<ConstantInt>(number(T, First + B.R.below(Span)));
        Switch->findCaseValue(Label) == Switch->case_default())
      Switch->addCase(Label, B.R.pick(ArrayRef(Arms).drop_front()));
  B.IR.SetInsertPoint(Join);
  return Result;
}

/// Several selects and a branch on one comparison, with arithmetic that clobbers the flags between.
static Value *shareFlags(Builder &B) {
  Type *T = registerType(B);
  Value *Left = B.deterministic(T), *Right = B.deterministic(T);
  auto Compare = [&] { return B.IR.CreateICmp(drawPredicate(B.R, T), Left, Right); };
  Value *Condition = Compare(), *V = B.variable(B.element(Numbers));
  for (unsigned Count = B.R.between(1, 3); Count; --Count) {
    Value *Other = B.R.oneIn(2) ? mix(B, V, B.like(V)) : B.like(V);
    V = B.IR.CreateSelect(B.R.oneIn(2) ? Condition : Compare(), Other, V);
  }
  if (B.R.oneIn(2))
    return V;
  if (B.R.oneIn(2))
    Condition = B.IR.CreateBinOp(B.R.pick({Instruction::And, Instruction::Or, Instruction::Xor}),
                                 Compare(), B.condition());
  return branch(B, Condition, [&] { return mix(B, V, B.like(V)); }, [&] { return V; });
}

static Value *copyOrFill(Builder &B) {
  unsigned Size = B.R.oneIn(2) ? B.R.between(1, 40) : B.R.between(41, 260);
  auto [To, Alignment] = B.reserve(Scratch, Size + 8);
  if (B.R.oneIn(3))
    return B.IR.CreateMemSet(To, B.get(B.IR.getInt8Ty()), Size, Alignment);
  if (B.R.oneIn(2))
    return B.IR.CreateMemMove(To, Alignment, byteAt(B, To, B.R.between(1, 8)), Align(1), Size);
  Address From = B.reserveEdge(Input, Size, 1);
  return B.IR.CreateMemCpy(To, Alignment, From.Pointer, From.Alignment, Size);
}

std::vector<Operation> scalarOperations() {
  return {
      {"idiom", 90, buildLanewiseIdiom},
      {"read-modify-write", 6, readModifyWrite},
      {"atomic", 3, atomicUpdate},
      {"atomic-access", 2, atomicAccess},
      {"dynamic-array", 1, dynamicArray},
      {"pass-on-arguments", 1, passOnArguments},
      {"compute-by-lane", 3, computeByLane},
      {"combine-loads", 3, combineLoads},
      {"merge-stores", 4, mergeStores},
      {"forward-store", 3, forwardStore},
      {"indexed-load", 4, indexedLoad},
      {"address-arithmetic", 4, addressArithmetic},
      {"switch", 2, switchOnInteger},
      {"share-flags", 4, shareFlags},
      {"copy-or-fill", 1, copyOrFill},
      {"bitcast", 2, reinterpret, "", Numbers},
      {"from-integer", 2, floatFromInteger, "", Floats},
      {"to-integer", 2, floatToInteger, "", Floats},
      {"to-integer-saturated", 1, floatToIntegerSaturated, "", Floats},
  };
}

} // namespace lanefuzz
