#include "harness/interp/EntryPoint.h"

#include "harness/interp/Halt.h"
#include "harness/model/Case.h"

#include "llvm/IR/DerivedTypes.h"

namespace lanefuzz::interp {

/// Whether C code passes the argument in an integer register.
static bool isPlainPointer(const llvm::Argument &Arg) {
  return Arg.getType()->isPointerTy() && Arg.getType()->getPointerAddressSpace() == 0 &&
         !Arg.hasPointeeInMemoryValueAttr() && !Arg.hasNestAttr() && !Arg.hasSwiftSelfAttr() &&
         !Arg.hasSwiftErrorAttr() && !Arg.hasAttribute(llvm::Attribute::SwiftAsync);
}

EntryKind entryKindOf(const llvm::Function &F) {
  if (F.isVarArg() || F.getCallingConv() != llvm::CallingConv::C)
    return EntryKind::Function;
  llvm::Type *Result = F.getReturnType();
  if (F.getName() == KernelName && Result->isVoidTy() && !F.arg_empty() &&
      F.arg_size() <= MaxKernelBuffers && llvm::all_of(F.args(), isPlainPointer))
    return EntryKind::Kernel;
  if (F.getName() == "main" && Result->isIntegerTy() && Result->getIntegerBitWidth() <= 128 &&
      (F.arg_empty() || (F.arg_size() <= 3 && F.getArg(0)->getType()->isIntegerTy() &&
                         F.getArg(0)->getType()->getIntegerBitWidth() <= 64 &&
                         llvm::all_of(llvm::drop_begin(F.args()), isPlainPointer))))
    return EntryKind::Main;
  return EntryKind::Function;
}

InputPlace CallFrame::placeOf(int64_t Offset) const {
  auto After = llvm::partition_point(
      Arguments, [&](const FrameValue &Argument) { return Argument.Offset <= Offset; });
  unsigned Number = After - Arguments.begin() - 1;
  return {valueOfArgument(Number), Offset - Arguments[Number].Offset};
}

static void addFields(llvm::Type *Ty, llvm::SmallVector<unsigned, 2> &Path, FrameValue &To,
                      int64_t &Size) {
  if (Ty->isAggregateType()) {
    uint64_t Count = Ty->isArrayTy() ? Ty->getArrayNumElements() : Ty->getStructNumElements();
    for (unsigned I = 0; I < Count; ++I) {
      Path.push_back(I);
      addFields(Ty->getContainedType(Ty->isArrayTy() ? 0 : I), Path, To, Size);
      Path.pop_back();
    }
    return;
  }
  unsigned Width = storedWidth(laneWidth(Ty));
  To.Fields.push_back(
      {Ty, Ty->isIntOrIntVectorTy() ? Ty->getWithNewBitWidth(Width) : Ty, Size, Path});
  Size += static_cast<int64_t>(Width / 8 * laneCount(Ty));
}

CallFrame layOutFrame(const llvm::Function &F) {
  constexpr size_t MaxLanes = 1 << 14, MaxFields = 1024;
  if (F.arg_size() >= MaxArguments)
    notModelled("a function of " + Twine(MaxArguments) + " or more arguments");
  CallFrame Frame;
  size_t Lanes = 0, Fields = 0;
  auto Add = [&](llvm::Type *Ty) {
    FrameValue Value{Frame.Size};
    llvm::SmallVector<unsigned, 2> Path;
    Lanes += Ty->isVoidTy() ? 0 : laneCount(Ty);
    if (!Ty->isVoidTy() && Lanes <= MaxLanes)
      addFields(Ty, Path, Value, Frame.Size);
    Fields += Value.Fields.size();
    if (Lanes > MaxLanes || Fields > MaxFields)
      notModelled("arguments and a result of more than " + Twine(MaxLanes) + " lanes or " +
                  Twine(MaxFields) + " members");
    // A gap tells neighbours apart, and shows a store that is too wide.
    Frame.Size = static_cast<int64_t>(llvm::alignTo(Frame.Size + 1, 16));
    return Value;
  };
  for (const llvm::Argument &Arg : F.args())
    Frame.Arguments.push_back(Add(Arg.getType()));
  Frame.Result = Add(F.getReturnType());
  return Frame;
}

} // namespace lanefuzz::interp
