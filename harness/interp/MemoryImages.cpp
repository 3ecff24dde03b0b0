// What a run leaves in the memory that its caller can see.
#include "harness/interp/Halt.h"
#include "harness/interp/Memory.h"

namespace lanefuzz::interp {

static constexpr uint64_t MaxImageBytes = 12 << 20;
/// How much of a global is compared on either side of what the program touches.
static constexpr int64_t GlobalMargin = 64;

std::optional<ObjectPointer> Memory::objectPointer(const Lane &Pointer) {
  if (!Pointer.Block || block(Pointer.Block).What != Block::Buffer)
    return std::nullopt;
  return ObjectPointer{*block(Pointer.Block).Object, offsetOf(Pointer)};
}

/// Whether the bits that a NaN is known to have are those of an infinity. The types that are
/// wider than double are not checked for this.
static bool mayPassForInfinity(const Lane &NaN) {
  constexpr uint64_t Infinities[] = {0x7c00, 0x7f80, 0x7f80'0000, 0x7ff0'0000'0000'0000};
  APInt Ones = NaN.knownOnes();
  Ones.clearSignBit();
  return NaN.width() <= 64 && llvm::is_contained(Infinities, Ones.getZExtValue());
}

void Memory::makeImage(uint32_t ID, Leftovers &Left) {
  Block &In = block(ID);
  ObjectImage &Image = Result.Objects[*In.Object];
  static_assert(int(Block::Frame) == ObjectImage::Frame &&
                int(Block::Global) == ObjectImage::Global);
  Image.What = static_cast<ObjectImage::Kind>(In.What);
  Image.Number = In.Input.value_or(valueOfArgument(MaxArguments) - 1);
  Image.Named = In.Named;
  Image.Align = In.Claimed;
  if (In.TouchedBegin >= In.TouchedEnd)
    return;
  int64_t Margin = In.What == Block::Global ? GlobalMargin : 0;
  Image.Begin = std::max(In.Begin, In.TouchedBegin - Margin);
  int64_t End = std::min(In.End, In.TouchedEnd + Margin);
  size_t Size = End - Image.Begin;
  ImageBytes += Size;
  if (ImageBytes > MaxImageBytes)
    overLimit("its buffers and globals span more than " + Twine(MaxImageBytes >> 20) + " MB");

  Image.Final.assign(Size, In.Contents ? 0 : canaryOf(Image.Number));
  if (In.Contents)
    llvm::copy(In.Contents->substr(Image.Begin, Size), Image.Final.begin());
  else
    Image.Initial = Image.Final;
  Image.Specified.assign(Size, 0xff);
  Image.Uses.assign(Size, 0);
  for (size_t Index = 0; Index < In.Pages.size(); ++Index) {
    int64_t First = In.Pages[Index] * Block::PageSize;
    for (int64_t Offset = std::max(First, Image.Begin);
         Offset < std::min(First + Block::PageSize, End); ++Offset) {
      const Cell &Byte = cell(ID, Offset);
      if (!Byte.Uses && !In.Contents)
        continue;
      size_t At = Offset - Image.Begin;
      if (Byte.Uses & ObjectImage::Loaded)
        Image.Initial[At] = Byte.Initial;
      Image.Final[At] = Byte.Bits & ~Byte.Unknown;
      Image.Specified[At] = ~Byte.Unknown;
      Image.Uses[At] = Byte.Uses;
      if (!Byte.Unknown || !Byte.Uses)
        continue;
      Left.MaybePoison |= Byte.Taint == Poison::Maybe;
      if (unsigned NaN = nanAt(ID, Offset, End); NaN && mayPassForInfinity(read(ID, Offset, NaN)))
        Image.NaNs.push_back({Offset, NaN});
      if (Byte.Block && block(Byte.Block).What != Block::Buffer)
        Left.Addresses |= block(Byte.Block).What != Block::Stack;
      else if (Byte.Block && Byte.Part == 0 && Offset + 8 <= End)
        if (std::optional<ObjectPointer> Target = objectPointer(read(ID, Offset, 8)))
          Image.FinalPointers.emplace_back(Offset, *Target);
    }
  }
}

Memory::Leftovers Memory::makeImages() {
  Leftovers Left;
  for (uint32_t ID : Visible)
    makeImage(ID, Left);
  return Left;
}

} // namespace lanefuzz::interp
