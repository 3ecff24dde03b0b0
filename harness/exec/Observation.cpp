#include "harness/exec/Observation.h"

#include "llvm/IR/GlobalValue.h"

namespace lanefuzz {

using interp::ObjectImage;
using protocol::RunEnd;

/// Zero if the run does not touch the global, or cannot reach it by a symbol.
static uint64_t watchedAddress(const ObjectImage &Global, const LinkedImage &Image) {
  if (Global.What != ObjectImage::Global || Global.Final.empty())
    return 0;
  uint64_t Address =
      Image.addressOf(llvm::GlobalValue::dropLLVMManglingEscape(Global.Named->getName()));
  return Address >= protocol::DataAddress ? Address + Global.Begin : 0;
}

RunInput runInputFor(const Trial &On, const interp::Interpreter &Function, uint64_t Entry,
                     EntryState State, const LinkedImage &Image) {
  RunInput Input{{.Entry = Entry,
                  .Pattern = State.Pattern,
                  .Milliseconds = millisecondsFor(On.Reference.Steps),
                  .StackOffset = State.StackOffset}};
  llvm::fill(Input.Call.Arguments, State.Pattern);
  llvm::copy(On.arguments(Function), Input.Call.Arguments);
  for (auto [Object, Where] : llvm::zip(On.Reference.Objects, On.Places))
    if (Where.Size)
      Input.Buffers.push_back({Where.Size, interp::canaryOf(Object.Number),
                               static_cast<uint64_t>(Where.origin() + Object.Begin),
                               Object.Initial});
    else if (uint64_t Address = watchedAddress(Object, Image))
      Input.Globals.push_back({Address, Object.Final.size(), Object.Initial});
  return Input;
}

Observation::Observation(const Trial &On, RunOutput Output, const LinkedImage &Image)
    : End(Output.End), Printed(std::move(Output.Printed)) {
  auto Buffer = Output.Buffers.begin();
  auto Global = Output.Globals.begin();
  for (auto [Object, Where] : llvm::zip(On.Reference.Objects, On.Places))
    if (Where.Size)
      Objects.emplace_back(Memory{std::move(*Buffer++), Where.origin()});
    else if (watchedAddress(Object, Image))
      Objects.emplace_back(Memory{{.Bytes = std::move(*Global++)}, -Object.Begin});
    else
      Objects.emplace_back();
}

uint64_t payloadOf(const ObjectImage &Image, ObjectImage::NaN Wanted) {
  uint64_t Specified = 0;
  memcpy(&Specified, &Image.Specified[Wanted.Offset - Image.Begin], Wanted.Size);
  return ~Specified & llvm::maskTrailingOnes<uint64_t>(8 * Wanted.Size - 1);
}

bool isInfinity(const ObjectImage &Image, ObjectImage::NaN Wanted,
                const Observation::Memory &Actual) {
  uint64_t Bits = 0;
  for (unsigned I = 0; I < Wanted.Size; ++I)
    Bits |= uint64_t(Actual[Wanted.Offset + I]) << 8 * I;
  return !(Bits & payloadOf(Image, Wanted));
}

/// A stray write comes before a wrong value, which it may have caused.
static std::optional<Mismatch> compareObject(unsigned Object, const ObjectImage &Image,
                                             const Observation::Memory &Actual) {
  std::optional<Mismatch> First;
  int64_t Begin = static_cast<int64_t>(Actual.Bytes.Offset) - Actual.Origin;
  if (Begin != Image.Begin || Actual.Bytes.Bytes != Image.Final) {
    for (auto [I, Byte] : llvm::enumerate(Actual.Bytes.Bytes)) {
      int64_t Offset = Begin + static_cast<int64_t>(I);
      size_t At = Offset - Image.Begin;
      bool Inside = At < Image.Final.size();
      if (Inside ? !((Byte ^ Image.Final[At]) & Image.Specified[At]) : Byte == Actual.Bytes.Fill)
        continue;
      if (!Inside || !(Image.Uses[At] & ObjectImage::Stored))
        return Mismatch{Symptom::StrayWrite, Mismatch::InMemory, Object, Offset};
      if (!First)
        First = {Symptom::WrongValue, Mismatch::InMemory, Object, Offset};
    }
  }
  for (ObjectImage::NaN Wanted : Image.NaNs)
    if (!First && isInfinity(Image, Wanted, Actual))
      First = {Symptom::WrongValue, Mismatch::InMemory, Object, Wanted.Offset};
  return First;
}

static Mismatch earlyEnd(const Trial &On, const protocol::RunResult &End) {
  constexpr uint64_t Near = 16 << 10;
  Mismatch Wrong{symptomOf(End.How), Mismatch::InEnding};
  if (End.How != RunEnd::ReadFault && End.How != RunEnd::WriteFault)
    return Wrong;
  for (auto [Object, Where] : llvm::enumerate(On.Places)) {
    uint64_t Start = Where.Size ? Where.Start : Where.Address;
    if (Start && End.Value - (Start - Near) < Where.Size + 2 * Near) {
      Wrong.Object = Object;
      Wrong.Offset = static_cast<int64_t>(End.Value - Where.Address);
    }
  }
  return Wrong;
}

std::optional<Mismatch> findMismatch(const Trial &On, const Observation &Seen,
                                     interp::EntryKind Kind) {
  const interp::Run &Reference = On.Reference;
  if (Seen.End.How != RunEnd::Returned &&
      (Seen.End.How != RunEnd::Exited || Kind != interp::EntryKind::Main))
    return earlyEnd(On, Seen.End);
  if ((Seen.End.Value ^ Reference.Exit) & Reference.ExitSpecified)
    return Mismatch{Symptom::WrongValue, Mismatch::InExitStatus};
  if (Reference.PrintedMore ? !Seen.Printed.starts_with(Reference.Printed)
                            : Seen.Printed != Reference.Printed)
    return Mismatch{Symptom::WrongValue, Mismatch::InOutput};
  std::optional<Mismatch> Worst;
  for (auto [Object, Actual] : llvm::enumerate(Seen.Objects))
    if (Actual)
      if (std::optional<Mismatch> Wrong = compareObject(Object, Reference.Objects[Object], *Actual))
        if (!Worst || Wrong->What > Worst->What)
          Worst = Wrong;
  return Worst;
}

} // namespace lanefuzz
