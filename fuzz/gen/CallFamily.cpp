// Calls for their own sake. The functions do nothing but pass values on and store them:
//
//   define internal i32 @pass(i8 signext %a, ptr %to, ptr byval([3 x i64]) %b, i8 signext %c) {
//     %r = musttail call i32 @take(i8 signext %c, ptr %to, ptr byval([3 x i64]) %b, i8 signext 7)
//     ret i32 %r
//   }
//
// What is tested is which register or stack slot a value is put in, and where it is looked for.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/ProgramConfig.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

using namespace llvm;

namespace {

/// A parameter or a result.
struct Passed {
  enum Role { Plain, SignExtended, ZeroExtended, ByValue, InputPointer, OutputPointer, Returned };
  Role How = Plain;
  /// For ByValue and Returned (sret), the type in memory.
  Type *T = nullptr;

  bool operator==(const Passed &) const = default;
  /// Whether it is a number, a vector or an aggregate, and not a pointer to something.
  bool isValue() const { return How == Plain || How == SignExtended || How == ZeroExtended; }
  bool isInMemory() const { return How == ByValue || How == Returned; }
};

struct Prototype {
  Passed Result;
  SmallVector<Passed, 16> Parameters;
};

unsigned fieldCount(Type *Aggregate) {
  return Aggregate->isArrayTy() ? Aggregate->getArrayNumElements()
                                : Aggregate->getStructNumElements();
}

Type *fieldType(Type *Aggregate, unsigned Index) {
  return ExtractValueInst::getIndexedType(Aggregate, Index);
}

/// A value of type T, whose scalars and vectors come from Leaf.
Value *assemble(Builder &B, Type *T, function_ref<Value *(Type *)> Leaf) {
  if (!T->isAggregateType())
    return Leaf(T);
  Value *Whole = Constant::getNullValue(T);
  for (unsigned I = 0; I < fieldCount(T); ++I)
    Whole = B.IR.CreateInsertValue(Whole, Leaf(fieldType(T, I)), I);
  return Whole;
}

SmallVector<Value *, 8> fieldsOf(Builder &B, Value *V) {
  if (!V->getType()->isAggregateType())
    return {V};
  return map_to_vector<8>(seq(fieldCount(V->getType())),
                          [&](unsigned I) { return B.IR.CreateExtractValue(V, I); });
}

/// Builds a chain of calls, from the last callee back to the caller.
class CallChain {
public:
  CallChain(Builder &B, CallingConv::ID Convention, CallInst::TailCallKind Tail)
      : B(B), R(B.R), Convention(Convention), Tail(Tail) {
    // With few kinds of parameter, one class of registers runs out, and values can change places.
    for (unsigned Left = R.between(1, 4); Left; --Left)
      Kinds.push_back(drawParameter());
  }

  Value *build() {
    Prototype Current{drawResult()};
    drawParameters(Current);
    Function *Callee = defineLast(Current);
    for (unsigned Left = R.between(Tail != CallInst::TCK_None, 2); Left; --Left) {
      Prototype Next = Current;
      // Other conventions promise a tail call only between functions of one type.
      if ((Tail != CallInst::TCK_MustTail || Convention == CallingConv::Tail) && R.percent(60))
        drawParameters(Current);
      Callee = definePassing(Current, *Callee, Next);
    }
    return callFromProgram(*Callee, Current);
  }

private:
  Type *drawLeaf() {
    if (R.oneIn(8))
      return B.IR.getIntNTy(B.Shared.Config.OddWidths && R.oneIn(2) ? drawOddWidth(R, 256) : 128);
    Type *Vector = B.vectorType(AnyElement);
    if (R.oneIn(4) && totalBits(Vector) <= 1024 && lanesOf(Vector) <= 64)
      return Vector;
    return B.element(R.pick({Ints, Ints, Ints, Floats, AnyElement}));
  }

  /// An array or a structure, as a front end makes of a C structure.
  Type *drawAggregate(unsigned MostFields) {
    auto Field = [&] {
      Type *T = R.oneIn(2) ? B.IR.getInt64Ty() : B.element(Numbers);
      return isAddressable(T) && totalBits(T) <= 64 ? T : B.IR.getInt32Ty();
    };
    unsigned Count = R.between(1, MostFields);
    if (R.oneIn(2))
      return ArrayType::get(Field(), Count);
    return StructType::get(B.IR.getContext(),
                           map_to_vector(seq(Count), [&](unsigned) { return Field(); }));
  }

  Passed drawInRegisters() {
    Type *T = R.oneIn(8) ? drawAggregate(4) : drawLeaf();
    if (T->isIntegerTy() && totalBits(T) <= 32 && R.oneIn(2))
      return {R.pick({Passed::SignExtended, Passed::ZeroExtended}), T};
    return {Passed::Plain, T};
  }

  Passed drawParameter() {
    if (R.oneIn(7) && (Tail != CallInst::TCK_MustTail || B.has("musttail")))
      return {Passed::ByValue, drawAggregate(R.oneIn(4) ? 20 : 5)};
    return R.oneIn(4) ? Passed{Passed::Plain, B.IR.getInt64Ty()} : drawInRegisters();
  }

  Passed drawResult() {
    // A result that fits no registers is returned in the caller's frame, which rules out musttail.
    if (Tail == CallInst::TCK_MustTail)
      return {Passed::Plain, R.pick<Type *>({B.IR.getInt32Ty(), B.IR.getDoubleTy()})};
    return R.oneIn(8) ? Passed{Passed::Returned, drawAggregate(6)} : drawInRegisters();
  }

  void drawParameters(Prototype &Of) {
    SmallVector<Passed, 16> &List = Of.Parameters;
    List.clear();
    for (unsigned Left = R.oneIn(4) ? R.below(4) : R.between(4, 13); Left; --Left)
      List.push_back(R.pick(Kinds));
    auto Insert = [&](Passed::Role How) {
      List.insert(List.begin() + R.below(List.size() + 1), {How, B.IR.getPtrTy()});
    };
    Insert(Passed::OutputPointer);
    if (any_of(Kinds, [](const Passed &Each) { return Each.How == Passed::ByValue; }))
      Insert(Passed::InputPointer);
    if (Of.Result.How == Passed::Returned)
      List.insert(List.begin(), Of.Result);
  }

  AttributeSet attributesOf(const Passed &Each) const {
    AttrBuilder Attributes(B.IR.getContext());
    if (Each.How == Passed::SignExtended || Each.How == Passed::ZeroExtended)
      Attributes.addAttribute(Each.How == Passed::SignExtended ? Attribute::SExt : Attribute::ZExt);
    if (Each.isInMemory())
      Attributes
          .addTypeAttr(Each.How == Passed::ByValue ? Attribute::ByVal : Attribute::StructRet,
                       Each.T)
          .addAlignmentAttr(InMemoryAlignment);
    return AttributeSet::get(B.IR.getContext(), Attributes);
  }

  AttributeList attributesOf(const Prototype &Of) const {
    return AttributeList::get(
        B.IR.getContext(), {}, Of.Result.isInMemory() ? AttributeSet() : attributesOf(Of.Result),
        map_to_vector(Of.Parameters, [&](const Passed &Each) { return attributesOf(Each); }));
  }

  /// Starts a function. Its builder can store, but has no input to load from.
  Builder define(const Prototype &Of, StringRef Name) {
    auto Types = map_to_vector(Of.Parameters, [&](const Passed &Each) -> Type * {
      return Each.isInMemory() ? B.IR.getPtrTy() : Each.T;
    });
    Type *Result = Of.Result.isInMemory() ? B.IR.getVoidTy() : Of.Result.T;
    Function &F = addHelper(B, FunctionType::get(Result, Types, false), Convention, Name);
    F.setAttributes(attributesOf(Of).addFnAttributes(
        F.getContext(), AttrBuilder(F.getContext(), F.getAttributes().getFnAttrs())));
    Value *To = findArgument(F, Of, {Passed::OutputPointer, B.IR.getPtrTy()});
    return {B.Shared, BasicBlock::Create(F.getContext(), "", &F), {nullptr, To}};
  }

  /// One of F's arguments that is passed in that way, or null.
  Value *findArgument(Function &F, const Prototype &Of, const Passed &Wanted) {
    auto Found = filter_to_vector(seq<unsigned>(F.arg_size()),
                                  [&](unsigned I) { return Of.Parameters[I] == Wanted; });
    return Found.empty() ? nullptr : F.getArg(R.pick(Found));
  }

  /// Stores about Share percent of what the function was given. Returns all that it has read.
  SmallVector<Value *, 32> storeArguments(Builder &Inner, const Prototype &Of, unsigned Share) {
    SmallVector<Value *, 32> Read;
    for (auto [Each, Arg] : zip(Of.Parameters, Inner.function().args())) {
      if ((!Each.isValue() && Each.How != Passed::ByValue) || !R.percent(Share))
        continue;
      if (Each.How == Passed::ByValue) {
        unsigned Index = R.oneIn(2) ? fieldCount(Each.T) - 1 : R.below(fieldCount(Each.T));
        Type *Field = fieldType(Each.T, Index);
        Value *At = Inner.IR.CreateConstInBoundsGEP2_32(Each.T, &Arg, 0, Index);
        Read.push_back(Inner.IR.CreateAlignedLoad(Field, At, Align(1)));
        if (R.oneIn(3)) // The copy is the function's own, so its caller must not see this.
          Inner.IR.CreateAlignedStore(Inner.constant(Field), At, Align(1), /*isVolatile=*/true);
        continue;
      }
      // As at -O0. The backend may use the argument's place on the stack as the variable.
      if (R.oneIn(6))
        Inner.IR.CreateAlignedStore(&Arg, addStackSlot(Inner, Each.T, Align(4)), Align(4));
      append_range(Read, fieldsOf(Inner, &Arg));
    }
    for (Value *V : Read) {
      if (V->getType()->isVectorTy() && R.oneIn(4))
        V = Inner.IR.CreateExtractElement(V, R.below(lanesOf(V)));
      Inner.store(widened(Inner, V));
    }
    return Read;
  }

  /// An extension shows what the backend assumes of the rest of a narrow integer's register.
  Value *widened(Builder &In, Value *V) {
    bool Narrow = V->getType()->isIntegerTy() && elementBits(V) < 64;
    return Narrow && R.oneIn(2) ? In.IR.CreateIntCast(V, In.IR.getInt64Ty(), R.oneIn(2)) : V;
  }

  Function *defineLast(const Prototype &Of) {
    Builder Inner = define(Of, "take");
    SmallVector<Value *, 32> Read = storeArguments(Inner, Of, R.pick({100, 100, 40}));
    Value *Result = assemble(Inner, Of.Result.T, [&](Type *T) -> Value * {
      Value **Same = R.pickWeighted(Read, [&](Value *V) { return V->getType() == T; });
      return Same ? *Same : Inner.constant(T);
    });
    if (Of.Result.isInMemory()) {
      Inner.IR.CreateAlignedStore(Result, Inner.function().getArg(0), InMemoryAlignment);
      Inner.IR.CreateRetVoid();
    } else {
      Inner.IR.CreateRet(Result);
    }
    return &Inner.function();
  }

  CallInst *call(Builder &In, Function &Callee, const Prototype &Of, ArrayRef<Value *> Args) {
    CallInst *Call = In.IR.CreateCall(&Callee, Args);
    Call->setCallingConv(Convention);
    Call->setAttributes(attributesOf(Of));
    return Call;
  }

  /// A function that ends in a call of Callee. Its arguments stay in place, move or are replaced.
  Function *definePassing(const Prototype &Own, Function &Callee, const Prototype &Next) {
    Builder Inner = define(Own, "pass");
    Function &F = Inner.function();
    storeArguments(Inner, Own, R.pick({0, 0, 20}));
    unsigned InPlaceShare = R.pick({0, 50, 85, 100}), ConstantShare = R.pick({0, 20, 20, 100});
    SmallVector<Value *, 16> Args;
    for (auto [Index, Wanted] : enumerate(Next.Parameters)) {
      bool CanStay = Index < F.arg_size() && Own.Parameters[Index] == Wanted;
      Value *V = findArgument(F, Own, Wanted);
      if (CanStay && R.percent(InPlaceShare))
        V = F.getArg(Index);
      else if (Wanted.How == Passed::ByValue && (!V || R.percent(ConstantShare)))
        V = findArgument(F, Own, {Passed::InputPointer, B.IR.getPtrTy()});
      else if (Wanted.isValue() && (!V || R.percent(ConstantShare)))
        V = assemble(Inner, Wanted.T, [&](Type *T) { return Inner.constant(T); });
      else if (Wanted.isValue() && Wanted.T->isIntOrIntVectorTy() && R.oneIn(5))
        V = Inner.IR.CreateAdd(V, Inner.constant(Wanted.T));
      Args.push_back(V);
    }
    CallInst *Call = call(Inner, Callee, Next, Args);
    Call->setTailCallKind(Tail);
    if (Tail == CallInst::TCK_None) // These have to outlive the call.
      storeArguments(Inner, Own, 30);
    Inner.IR.CreateRet(Own.Result.isInMemory() ? nullptr : Call);
    return &F;
  }

  Value *callFromProgram(Function &Callee, const Prototype &Of) {
    SmallVector<Value *, 16> Args;
    for (const Passed &Each : Of.Parameters)
      if (Each.How == Passed::OutputPointer)
        Args.push_back(B.buffer(Output));
      else if (Each.How == Passed::Returned)
        Args.push_back(addStackSlot(B, Each.T, InMemoryAlignment));
      else if (!Each.isValue())
        Args.push_back(B.reserve(Input, MostInMemory, InMemoryAlignment.value()).Pointer);
      else
        Args.push_back(assemble(B, Each.T, [&](Type *T) { return B.get(T); }));
    Value *Result = call(B, Callee, Of, Args);
    if (Of.Result.isInMemory())
      Result = B.IR.CreateAlignedLoad(Of.Result.T, Args[0], InMemoryAlignment);
    for (Value *Field : fieldsOf(B, Result))
      Result = B.keep(widened(B, Field));
    return Result;
  }

  static constexpr Align InMemoryAlignment = Align::Constant<8>();
  /// No result of drawAggregate() is larger, in bytes.
  static constexpr unsigned MostInMemory = 20 * 8;

  Builder &B;
  Random &R;
  const CallingConv::ID Convention;
  const CallInst::TailCallKind Tail;
  SmallVector<Passed, 4> Kinds;
};

template <CallInst::TailCallKind Tail> Value *chainOfCalls(Builder &B) {
  // A scalable vector cannot be a field of an aggregate.
  return B.Shared.Config.Scalable ? nullptr : CallChain(B, B.variant(), Tail).build();
}

} // namespace

Value *passArguments(Builder &B) { return chainOfCalls<CallInst::TCK_None>(B); }

std::vector<Operation> callOperations() {
  constexpr auto TailCall = chainOfCalls<CallInst::TCK_Tail>;
  constexpr auto MustTailCall = chainOfCalls<CallInst::TCK_MustTail>;
  return {
      {"plain", 10, passArguments, "", CallingConv::C},
      {"plain-fast", 2, passArguments, "", CallingConv::Fast},
      {"tail", 10, TailCall, "", CallingConv::C},
      {"tail-fast", 2, TailCall, "", CallingConv::Fast},
      {"tail-tailcc", 5, TailCall, "tailcc", CallingConv::Tail},
      {"musttail", 6, MustTailCall, "musttail", CallingConv::C},
      {"musttail-tailcc", 5, MustTailCall, "tailcc", CallingConv::Tail},
      {"frame", 20, stackFrame},
  };
}

} // namespace lanefuzz
