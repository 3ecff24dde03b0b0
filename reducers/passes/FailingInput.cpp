#include "reducers/passes/FailingInput.h"

#include "harness/exec/Witness.h"
#include "harness/ir/FixedLength.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace lanefuzz {

std::optional<InputPlace> placeOf(const Value &Input) {
  if (const auto *Parameter = dyn_cast<Argument>(&Input))
    return InputPlace(interp::valueOfArgument(Parameter->getArgNo()), 0);
  const auto &Load = cast<Instruction>(Input);
  int64_t Offset = 0;
  const Value *Base =
      GetPointerBaseWithConstantOffset(Load.getOperand(0), Offset, Load.getDataLayout());
  if (const auto *Buffer = dyn_cast<Argument>(Base))
    return InputPlace(interp::bufferOfArgument(Buffer->getArgNo()), Offset);
  if (isa<GlobalVariable>(Base))
    return InputPlace(interp::objectOfGlobal(Base->getName()), Offset);
  return std::nullopt;
}

unsigned inputLaneBits(const Value &Input) {
  unsigned Width =
      Input.getType()->isPtrOrPtrVectorTy() ? 64 : Input.getType()->getScalarSizeInBits();
  return isa<Argument>(Input) ? interp::storedWidth(Width) : Width;
}

void moveInput(Draft &D, function_ref<std::optional<InputPlace>(InputPlace)> NewPlace) {
  if (!D.Input)
    return;
  auto Moved = std::make_shared<Witness>(*D.Input);
  Moved->Input.Given.clear();
  Moved->Input.Pointers.clear();
  for (auto [From, Byte] : D.Input->Input.Given)
    if (std::optional<InputPlace> To = NewPlace(From))
      Moved->Input.Given[*To] = Byte;
  for (auto [From, Target] : D.Input->Input.Pointers)
    if (std::optional<InputPlace> To = NewPlace(From))
      Moved->Input.Pointers[*To] =
          Target ? std::optional(NewPlace(*Target).value_or(*Target)) : std::nullopt;
  D.Input = std::move(Moved);
}

void dropArgumentsFromInput(Draft &D, Function &Entry, const SmallPtrSetImpl<Argument *> &Dropped) {
  using interp::bufferOfArgument, interp::valueOfArgument;
  // A dropped argument's buffer stays, under a spare number, since another argument may share it.
  DenseMap<unsigned, unsigned> NewNumbers;
  unsigned Kept = 0, Spare = interp::MaxArguments / 2;
  for (Argument &Each : Entry.args()) {
    bool Stays = !Dropped.contains(&Each);
    NewNumbers[bufferOfArgument(Each.getArgNo())] = bufferOfArgument(Stays ? Kept : Spare++);
    if (Stays)
      NewNumbers[valueOfArgument(Each.getArgNo())] = valueOfArgument(Kept++);
  }
  moveInput(D, [&](InputPlace From) -> std::optional<InputPlace> {
    if (auto Found = NewNumbers.find(From.first); Found != NewNumbers.end())
      return InputPlace(Found->second, From.second);
    bool IsArgument = From.first - valueOfArgument(0) < interp::MaxArguments;
    return IsArgument ? std::nullopt : std::optional(From);
  });
}

SeenValues valuesOnInput(const Draft &D, ArrayRef<Instruction *> Wanted) {
  SeenValues Seen;
  if (!(D.Form & (Kernel | Called)) || !D.Input || Wanted.empty() || dependsOnVScale(*D.M))
    return Seen;
  SmallPtrSet<const Value *, 16> Left(from_range, Wanted);
  auto Note = [&](const Value &V, interp::LanesRef Lanes) {
    if (Left.erase(&V))
      for (const interp::Lane &Each : Lanes)
        Seen[&V].push_back(Each.knownOnes());
  };
  interp::Interpreter(*Wanted.front()->getFunction()).run(D.Input->Input, {.Watch = Note});
  return Seen;
}

void giveInput(Draft &D, const Value &Input, ArrayRef<APInt> Lanes) {
  std::optional<InputPlace> Place = placeOf(Input);
  Type *Ty = Input.getType();
  if (!D.Input || !Place || !(Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()))
    return;
  unsigned Width = inputLaneBits(Input);
  APInt Bits(Width * Lanes.size(), 0);
  for (auto [Index, Lane] : enumerate(Lanes))
    Bits.insertBits(Lane.sext(Width), Index * Width);
  auto Changed = std::make_shared<Witness>(*D.Input);
  Changed->Input.give(*Place, Bits);
  D.Input = std::move(Changed);
}

} // namespace lanefuzz
