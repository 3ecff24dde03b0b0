#include "harness/exec/Observation.h"

namespace lanefuzz {

using interp::BufferImage;

static const uint8_t *firstDeadCanary(ArrayRef<uint8_t> Bytes, uint8_t Canary) {
  if (Bytes.empty() || (Bytes[0] == Canary && Bytes.drop_front() == Bytes.drop_back()))
    return nullptr;
  return llvm::find_if(Bytes, [&](uint8_t Byte) { return Byte != Canary; });
}

static std::optional<Mismatch> compareSlot(ArrayRef<uint8_t> Slot, unsigned Buffer,
                                           const BufferImage &Image, interp::InputStyle Style) {
  int64_t Origin = originInSlot(Image, Style);
  for (ArrayRef<uint8_t> Outside :
       {Slot.take_front(Origin + Image.Begin), Slot.drop_front(Origin + Image.end())})
    if (const uint8_t *Dead = firstDeadCanary(Outside, interp::canaryOf(Buffer)))
      return Mismatch{Symptom::StrayWrite, Buffer, Dead - Slot.data() - Origin};

  ArrayRef<uint8_t> Actual = Slot.slice(Origin + Image.Begin, Image.Final.size());
  std::optional<Mismatch> First;
  if (Actual == ArrayRef(Image.Final))
    return First;
  for (size_t I = 0; I < Actual.size(); ++I) {
    if (!((Actual[I] ^ Image.Final[I]) & Image.Specified[I]))
      continue;
    int64_t Offset = Image.Begin + static_cast<int64_t>(I);
    if (!(Image.Uses[I] & BufferImage::Stored))
      return Mismatch{Symptom::StrayWrite, Buffer, Offset};
    if (!First)
      First = {Symptom::WrongValue, Buffer, Offset};
  }
  return First;
}

static Mismatch earlyEnd(const interp::Run &Reference, const Observation &Seen) {
  using protocol::RunEnd;
  Mismatch Result{symptomOf(Seen.End.How)};
  if (Seen.End.How != RunEnd::ReadFault && Seen.End.How != RunEnd::WriteFault)
    return Result;
  for (auto [Buffer, Image] : llvm::enumerate(Reference.Buffers)) {
    int64_t InSlot = Seen.End.Value - protocol::bufferAddress(Buffer, KernelBufferSize);
    if (InSlot >= -int64_t(KernelBufferSize) && InSlot < 2 * KernelBufferSize) {
      Result.Buffer = Buffer;
      Result.Offset = InSlot - originInSlot(Image, Seen.Style);
    }
  }
  return Result;
}

std::optional<Mismatch> findMismatch(const interp::Run &Reference, const Observation &Seen) {
  if (Seen.End.How != protocol::RunEnd::Returned)
    return earlyEnd(Reference, Seen);
  std::optional<Mismatch> Worst;
  for (auto [Buffer, Image] : llvm::enumerate(Reference.Buffers))
    if (std::optional<Mismatch> Wrong = compareSlot(Seen.Slots[Buffer], Buffer, Image, Seen.Style))
      if (!Worst || Wrong->What > Worst->What)
        Worst = Wrong;
  return Worst;
}

} // namespace lanefuzz
