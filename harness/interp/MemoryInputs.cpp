// How the bytes of arguments, buffers and globals get their values from the input.
#include "harness/interp/Halt.h"
#include "harness/interp/Memory.h"
#include "harness/support/Random.h"

#include "llvm/IR/Argument.h"
#include "llvm/IR/DerivedTypes.h"

namespace lanefuzz::interp {

/// This bounds the memory of Run::Inputs, at about 64 MB.
static constexpr size_t MaxInputs = 1 << 20;

Lane Memory::inputPointer(InputPlace Place, llvm::Type *Ty, unsigned VectorLane) {
  // From this many buffers on, pointers in memory are null, so a linked list or a tree ends.
  constexpr unsigned ManyBuffers = 12;
  Random Rng(deriveSeed(Input.Seed + Place.first, Place.second));
  const auto *Argument = llvm::dyn_cast_if_present<llvm::Argument>(Accessor);
  std::optional<InputPlace> Target = InputPlace(bufferOfPointer(Place), 0);
  if (auto Given = Input.Pointers.find(Place); Given != Input.Pointers.end())
    Target = Given->second;
  else if (VectorLane) // A vector of pointers shares one buffer, as that of a gather does.
    Target = {bufferOfPointer({Place.first, Place.second - 8 * int64_t(VectorLane)}),
              8 * Rng.below(32)};
  else if (!Argument &&
           (Buffers.size() >= ManyBuffers || (Input.Style == InputStyle::Zeros && Rng.oneIn(2))))
    Target.reset();

  Result.Inputs.push_back({Place, Ty, APInt(64, 0), Target});
  Lane Pointer = Lane::of(64, 0);
  if (Target) {
    uint32_t &ID = Buffers[Target->first];
    if (!ID)
      ID = allocate({.What = Block::Buffer,
                     .Begin = BufferRange.first,
                     .End = BufferRange.second,
                     .Align = 64,
                     .Input = Target->first,
                     .Named = Argument})
               .Block;
    Pointer = Lane::address(ID, Target->second);
  }
  Pointer.Source = Result.Inputs.size();
  return Pointer;
}

Lane Memory::inputValue(InputPlace Place, llvm::Type *Scalar) {
  APInt Value = Input.valueAt(Scalar, Place);
  if (InputRange && InputRange->getBitWidth() == Value.getBitWidth() && !InputRange->isEmptySet() &&
      !InputRange->contains(Value))
    Value = InputRange->getLower() + Value.urem(InputRange->getUpper() - InputRange->getLower());
  Result.Inputs.push_back({Place, Scalar, Value});
  Lane Supplied = Lane::of(std::move(Value));
  Supplied.Source = Result.Inputs.size();
  return Supplied;
}

/// Whether all of the bytes (or any, unless Wholly) have been neither loaded nor stored.
bool Memory::isUntouched(uint32_t ID, int64_t Offset, unsigned Size, bool Wholly) {
  for (unsigned I = 0; I < Size; ++I)
    if ((cell(ID, Offset + I).Uses != 0) == Wholly)
      return !Wholly;
  return Wholly;
}

/// Gives an input's value to those of Size bytes that are untouched. Bits beyond it are zero.
void Memory::supply(uint32_t ID, int64_t Offset, unsigned Size, llvm::Type *Scalar,
                    InputPlace Place, unsigned VectorLane) {
  if (Result.Inputs.size() == MaxInputs)
    overLimit("it reads more than " + Twine(MaxInputs) + " inputs");
  Lane Value =
      Scalar->isPointerTy() ? inputPointer(Place, Scalar, VectorLane) : inputValue(Place, Scalar);
  if (Value.Block)
    Result.Objects[*block(ID).Object].InitialPointers.emplace_back(Offset, *objectPointer(Value));
  const uint64_t *Words = Value.Bits.getRawData();
  for (unsigned I = 0; I < Size; ++I) {
    Cell &Byte = cell(ID, Offset + I);
    if (Byte.Uses)
      continue;
    uint8_t Bits = 8 * I < Value.width() ? Words[I / 8] >> I % 8 * 8 : 0;
    Byte = {.Bits = Bits,
            .Unknown = static_cast<uint8_t>(Value.Block ? 0xff : 0),
            .Undefined = Undef::No,
            .Uses = ObjectImage::Loaded,
            .Initial = Bits,
            .Part = static_cast<uint8_t>(I),
            .Block = Value.Block,
            .Source = Value.Source};
  }
}

void Memory::supplyScalar(uint32_t ID, int64_t Offset, llvm::Type *Scalar, unsigned VectorLane) {
  std::optional<unsigned> Number = block(ID).Input;
  if (!Number)
    return;
  unsigned Size = laneWidth(Scalar) / 8;
  if (!isUntouched(ID, Offset, Size, /*Wholly=*/false))
    return;
  if (Scalar->isPointerTy() && !isUntouched(ID, Offset, Size, /*Wholly=*/true))
    cannotJudge("a pointer in the input overlaps other input");
  supply(ID, Offset, Size, Scalar, {*Number, Offset}, VectorLane);
}

/// Lanes that are not whole bytes are drawn as one integer. With padding bits, they are input only
/// where nothing else lies, and then stand for a store of their type.
void Memory::supplyPacked(const Lane &Pointer, llvm::Type *Ty) {
  uint32_t ID = Pointer.Block;
  std::optional<unsigned> Number = block(ID).Input;
  unsigned Bits = laneWidth(Ty) * laneCount(Ty), Size = llvm::divideCeil(Bits, 8);
  int64_t Offset = offsetOf(Pointer);
  uint8_t Padded = paddedTypeNumber(Ty);
  if (!Number || !isUntouched(ID, Offset, Size, /*Wholly=*/Padded != 0))
    return;
  supply(ID, Offset, Size, llvm::Type::getIntNTy(Ty->getContext(), Bits), {*Number, Offset}, 0);
  if (!Padded)
    return;
  Result.PaddedInputs.push_back({{*block(ID).Object, Offset}, Ty, Result.Inputs.back().Value});
  for (unsigned I = 0; I < Size; ++I)
    cell(ID, Offset + I).PaddedType = Padded;
  cell(ID, Offset + Size - 1).Unknown = 0xff << Bits % 8;
}

Lanes Memory::loadArgument(const Lane &Frame, const FrameField &Field, InputPlace Place) {
  unsigned Size = laneWidth(Field.Stored) / 8, Count = laneCount(Field.Ty);
  reachFor(false, advanced(Frame, Field.Offset), Field.Stored, uint64_t(Size) * Count, 0);
  Lanes Value;
  Value.reserve(Count);
  for (int64_t I = 0; I < Count; ++I) {
    int64_t Offset = Field.Offset + I * Size;
    supply(Frame.Block, Offset, Size, Field.Ty->getScalarType(),
           {Place.first, Place.second + I * Size}, I);
    Value.push_back(read(Frame.Block, Offset, Size));
    if (unsigned Width = laneWidth(Field.Ty); Width < 8 * Size) {
      Value.back().Bits = Value.back().Bits.trunc(Width);
      Value.back().Unknown = APInt::getZero(Width);
    }
  }
  return Value;
}

} // namespace lanefuzz::interp
