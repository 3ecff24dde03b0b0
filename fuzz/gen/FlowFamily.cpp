// Branches, loops, calls and register pressure, around operations of the other families.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/TargetTables.h"
#include "harness/model/Case.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

using namespace llvm;

static constexpr unsigned MaxDepth = 2;

SmallVector<Value *, BufferCount> nameBuffers(Function &F, unsigned Count) {
  SmallVector<Value *, BufferCount> Buffers;
  for (unsigned I = 0; I < Count; ++I)
    Buffers.emplace_back(F.getArg(I))->setName(BufferNames[I]);
  return Buffers;
}

static BasicBlock *newBlock(Builder &B) {
  return BasicBlock::Create(B.IR.getContext(), "", &B.function(),
                            B.IR.GetInsertBlock()->getNextNode());
}

/// Builds Body in Block, which leads to Join, and gives its value to Result.
static void buildArm(Builder &B, BasicBlock *Block, function_ref<Value *()> Body, BasicBlock *Join,
                     PHINode *&Result) {
  size_t Outer = B.values().size();
  B.IR.SetInsertPoint(Block);
  Value *V = Body();
  if (!Result)
    Result = PHINode::Create(V->getType(), 2, "", Join);
  Result->addIncoming(V, B.IR.GetInsertBlock());
  B.storeUnused(Outer);
  B.IR.CreateBr(Join);
}

Value *branch(Builder &B, Value *Condition, function_ref<Value *()> Then,
              function_ref<Value *()> Else) {
  BasicBlock *Join = newBlock(B), *No = newBlock(B), *Yes = newBlock(B);
  B.IR.CreateCondBr(Condition, Yes, No);
  PHINode *Result = nullptr;
  buildArm(B, Yes, Then, Join, Result);
  buildArm(B, No, Else, Join, Result);
  B.IR.SetInsertPoint(Join);
  return Result;
}

Value *loop(Builder &B, Value *Initial, function_ref<Value *(Value *, Value *)> Body) {
  Value *Last = B.R.oneIn(2) ? B.IR.getInt32(B.R.between(1, MaxTrips - 1))
                             : below(B, B.IR.getInt32Ty(), MaxTrips);
  return loopUpTo(B, Last, Initial, Body);
}

Value *loopUpTo(Builder &B, Value *Last, Value *Initial,
                function_ref<Value *(Value *, Value *)> Body) {
  BasicBlock *Before = B.IR.GetInsertBlock(), *Header = newBlock(B);
  B.IR.CreateBr(Header);
  B.IR.SetInsertPoint(Header);
  PHINode *Trip = B.IR.CreatePHI(Last->getType(), 2),
          *Carried = B.IR.CreatePHI(Initial->getType(), 2);
  Trip->addIncoming(zeroLike(Last), Before);
  Carried->addIncoming(Initial, Before);

  Value *Next = Body(Trip, Carried);
  Trip->addIncoming(B.IR.CreateAdd(Trip, number(Last->getType(), 1)), B.IR.GetInsertBlock());
  Carried->addIncoming(Next, B.IR.GetInsertBlock());
  BasicBlock *After = newBlock(B);
  B.IR.CreateCondBr(B.IR.CreateICmpULT(Trip, Last), Header, After);
  B.IR.SetInsertPoint(After);
  return Next;
}

/// A few more operations, and then a value of type T.
static Value *nested(Builder &B, Type *T, unsigned AtLeast) {
  ++B.Shared.Depth;
  B.build(B.Shared.Depth > MaxDepth ? 0 : B.R.between(AtLeast, 3));
  --B.Shared.Depth;
  return B.get(T);
}

static Value *ifElse(Builder &B) {
  Value *Before = B.operand(AnyElement);
  auto Arm = [&] { return nested(B, Before->getType(), 0); };
  return branch(B, B.condition(), Arm, [&] { return B.R.oneIn(2) ? Before : Arm(); });
}

static Value *switchOnMask(Builder &B) {
  Type *T = B.vectorType(AnyElement);
  Value *Key = asBits(B, B.mask(std::clamp(B.lanes(), 2U, 64U)));
  BasicBlock *Join = newBlock(B), *Arms[] = {newBlock(B), newBlock(B), newBlock(B)};
  SwitchInst *Switch = B.IR.CreateSwitch(Key, Arms[0]);
  Switch->addCase(cast<ConstantInt>(zeroLike(Key)), Arms[1]);
  Switch->addCase(cast<ConstantInt>(number(Key->getType(), B.R.pick({1, -1}))), Arms[2]);
  PHINode *Result = nullptr;
  for (BasicBlock *Arm : Arms)
    buildArm(B, Arm, [&] { return nested(B, T, 0); }, Join, Result);
  B.IR.SetInsertPoint(Join);
  return Result;
}

static Value *countedLoop(Builder &B) {
  Value *Initial = B.operand(AnyElement);
  Type *T = Initial->getType(), *Row = B.vectorType(Numbers);
  return loop(B, B.R.oneIn(4) ? B.constant(T) : Initial, [&](Value *Trip, Value *Carried) {
    if (isAddressable(Row) && bytesOf(Row) <= 256) {
      Value *Rows = B.reserve(Input, MaxTrips * PowerOf2Ceil(bytesOf(Row))).Pointer;
      B.keep(B.IR.CreateAlignedLoad(Row, B.IR.CreateGEP(Row, Rows, Trip), Align(1)));
    }
    B.keep(Carried);
    Value *Next = nested(B, T, 1);
    return B.R.oneIn(2) ? Next : mix(B, Carried, Next);
  });
}

Function &addHelper(Builder &B, FunctionType *Signature, CallingConv::ID Convention,
                    StringRef Name) {
  AttrBuilder Attributes(B.IR.getContext(), B.function().getAttributes().getFnAttrs());
  Attributes.removeAttribute(CompileOnlyAttribute).removeAttribute(Attribute::AlwaysInline);
  Attributes.removeAttribute(Attribute::AllocSize).addAttribute(Attribute::NoInline);
  Function &F =
      *Function::Create(Signature, Function::InternalLinkage, Name, B.function().getParent());
  F.addFnAttrs(Attributes);
  F.setCallingConv(Convention);
  return F;
}

/// A call of a new function of Args. Body builds its operations and gives what it returns.
static Value *callNewFunction(Builder &B, ArrayRef<Value *> Args, CallingConv::ID Convention,
                              function_ref<Value *(Builder &)> Body) {
  SmallVector<Value *, 16> All = {B.buffer(Input), B.buffer(Output), B.buffer(Scratch)};
  append_range(All, Args);
  auto Types = to_vector(map_range(All, [](Value *V) { return V->getType(); }));
  auto Create = [&](Type *Result, StringRef Name) {
    return &addHelper(B, FunctionType::get(Result, Types, false), Convention, Name);
  };

  // The type of the result is known only once the body is built.
  Function *Temporary = Create(B.IR.getVoidTy(), "");
  Builder Inner(B.Shared, BasicBlock::Create(B.IR.getContext(), "", Temporary),
                nameBuffers(*Temporary, EdgeInput));
  Inner.addValues(
      to_vector_of<Value *>(make_pointer_range(drop_begin(Temporary->args(), EdgeInput))));
  Value *Returned = Body(Inner);
  Function *Helper = Create(Returned->getType(), "helper");
  Inner.IR.SetInsertPoint(Inner.IR.CreateRet(Returned));
  Inner.storeUnused(0);
  Helper->stealArgumentListFrom(*Temporary);
  Helper->splice(Helper->end(), Temporary);
  Temporary->eraseFromParent();

  CallInst *Call = B.IR.CreateCall(Helper, All);
  Call->setCallingConv(Convention);
  return Call;
}

/// A function that does a few operations, and converts what they give to a type that is drawn.
static Value *callHelper(Builder &B, ArrayRef<Value *> Args, CallingConv::ID Convention) {
  Type *Result = B.R.oneIn(2) ? B.R.pick(Args)->getType() : B.vectorType(AnyElement);
  if (B.R.oneIn(5))
    Result = Result->getScalarType();
  return callNewFunction(B, Args, Convention, [&](Builder &Inner) {
    return B.R.oneIn(4) ? Inner.convert(B.R.pick(Inner.values()), Result)
                        : nested(Inner, Result, 0);
  });
}

/// The shape of most tests and bug reports: an operation or two between arguments and a return.
static Value *callLeaf(Builder &B) {
  if (B.Shared.Depth)
    return nullptr;
  SmallVector<Value *, 4> Args;
  for (unsigned Kinds : {Masks, Numbers, Numbers})
    Args.push_back(B.variable(B.vectorType(Kinds)));
  return callNewFunction(B, Args, CallingConv::C, [](Builder &Inner) {
    ++Inner.Shared.Depth;
    Inner.build(Inner.R.between(1, 2));
    --Inner.Shared.Depth;
    return Inner.values().back();
  });
}

static SmallVector<Value *, 16> drawArguments(Builder &B) {
  SmallVector<Value *, 16> Args;
  for (unsigned Left = B.R.oneIn(8) ? B.R.between(5, 10) : B.R.between(1, 3); Left; --Left)
    Args.push_back(B.operand(AnyElement));
  return Args;
}

Value *callFunction(Builder &B) {
  CallingConv::ID Convention = B.variant();
  return callHelper(B, drawArguments(B), Convention);
}

static Value *callWithLanes(Builder &B) {
  Value *V = B.vector(AnyElement);
  SmallVector<Value *, 16> Lanes;
  for (unsigned I = 0; I < std::min(lanesOf(V), 16U); ++I)
    Lanes.push_back(B.IR.CreateExtractElement(V, I));
  return callHelper(B, Lanes, CallingConv::C);
}

static Value *callExternal(Builder &B) {
  SmallVector<Value *, 16> Args = drawArguments(B);
  auto Types = to_vector(map_range(Args, [](Value *V) { return V->getType(); }));
  bool Variadic = B.R.oneIn(4);
  Type *First = B.vectorType(AnyElement);
  Type *Result = B.R.oneIn(3) ? StructType::get(First, Types.back()) : First;
  auto *Signature = FunctionType::get(Result, ArrayRef(Types).drop_back(Variadic), Variadic);
  Value *V = B.IR.CreateCall(
      Function::Create(Signature, Function::ExternalLinkage, "external", B.function().getParent()),
      Args);
  if (Result == First)
    return V;
  B.keep(B.IR.CreateExtractValue(V, 1));
  return B.IR.CreateExtractValue(V, 0);
}

/// More values live at once than there are registers for them.
static Value *pressure(Builder &B) {
  Type *T = B.vectorType(B.variant());
  if (totalBits(T) > 512 || lanesOf(T) > 64 || kindOf(T) == ShortFloats || B.Shared.Depth)
    return nullptr;
  SmallVector<Value *, 36> Live(kindOf(T) == Masks ? 9 : B.has("wide-registers") ? 33 : 17);
  for (Value *&V : Live) {
    V = B.load(T);
    if (kindOf(T) == Masks)
      V = mix(B, V, B.variable(T));
  }
  // The loads cannot sink below a store that may change what they read.
  B.IR.CreateAlignedStore(B.IR.getInt8(0), B.reserve(Scratch, 1).Pointer, Align(1), true);
  Value *Sum =
      B.R.oneIn(2) ? nested(B, T, 1) : B.convert(callHelper(B, {Live[0]}, CallingConv::C), T);
  for (Value *V : Live)
    Sum = mix(B, Sum, V);
  return Sum;
}

/// Empty assembly that clobbers a whole class of registers, so that live values are spilled.
static Value *clobber(Builder &B) {
  std::string Registers = B.Shared.Tables.Clobbers(B.Shared.Features, !B.Shared.Config.isScalar());
  return B.IR.CreateCall(
      InlineAsm::get(FunctionType::get(B.IR.getVoidTy(), false), "", Registers, true));
}

std::vector<Operation> flowOperations() {
  return {
      {"if-else", 24, ifElse},
      {"switch", 3, switchOnMask},
      {"loop", 18, countedLoop},
      {"call", 16, callFunction, "", CallingConv::C},
      {"call-leaf", 40, callLeaf},
      {"call-fast", 3, callFunction, "", CallingConv::Fast},
      {"call-preserve-all", 2, callFunction, "compile-only,64-bit", CallingConv::PreserveAll},
      {"call-swift", 1, callFunction, "64-bit", CallingConv::Swift},
      {"call-with-lanes", 3, callWithLanes},
      {"call-external", 12, callExternal, "compile-only"},
      {"mask-pressure", 3, pressure, "mask-registers", Masks},
      {"vector-pressure", 1, pressure, "", Numbers},
      {"clobber", 8, clobber},
  };
}

} // namespace lanefuzz
