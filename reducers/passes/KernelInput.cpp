#include "reducers/passes/KernelInput.h"

#include "harness/exec/Witness.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace lanefuzz {

std::optional<InputPlace> placeOf(const Instruction &Load) {
  int64_t Offset = 0;
  const auto *Buffer = dyn_cast<Argument>(
      GetPointerBaseWithConstantOffset(Load.getOperand(0), Offset, Load.getDataLayout()));
  if (!Buffer)
    return std::nullopt;
  return InputPlace(Buffer->getArgNo(), Offset);
}

void moveInput(Draft &D, function_ref<std::optional<InputPlace>(InputPlace)> NewPlace) {
  if (!D.Input)
    return;
  auto Moved = std::make_shared<Witness>(*D.Input);
  Moved->Input.Given.clear();
  for (auto [From, Byte] : D.Input->Input.Given)
    if (std::optional<InputPlace> To = NewPlace(From))
      Moved->Input.Given[*To] = Byte;
  D.Input = std::move(Moved);
}

SeenValues valuesOnInput(const Draft &D, ArrayRef<Instruction *> Wanted) {
  SeenValues Seen;
  if (D.Form != Kernel || !D.Input || Wanted.empty())
    return Seen;
  SmallPtrSet<const Value *, 16> Left(from_range, Wanted);
  auto Note = [&](const Value &V, interp::LanesRef Lanes) {
    if (Left.erase(&V))
      for (const interp::Lane &Each : Lanes)
        Seen[&V].push_back(Each.knownOnes());
  };
  interp::runKernel(*Wanted.front()->getFunction(), D.Input->Input, {.Watch = Note});
  return Seen;
}

void giveInput(Draft &D, const Instruction &Load, ArrayRef<APInt> Lanes) {
  std::optional<InputPlace> Place = placeOf(Load);
  if (!D.Input || !Place)
    return;
  unsigned Width = Load.getType()->getScalarSizeInBits();
  APInt Bits(Width * Lanes.size(), 0);
  for (auto [Index, Lane] : enumerate(Lanes))
    Bits.insertBits(Lane.sext(Width), Index * Width);
  auto Changed = std::make_shared<Witness>(*D.Input);
  for (unsigned Byte = 0; Byte < Bits.getBitWidth() / 8; ++Byte)
    Changed->Input.Given[{Place->first, Place->second + Byte}] =
        Bits.extractBitsAsZExtValue(8, 8 * Byte);
  D.Input = std::move(Changed);
}

} // namespace lanefuzz
