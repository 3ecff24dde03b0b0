#include "harness/exec/Trial.h"

#include "llvm/Support/Endian.h"

namespace lanefuzz {

using namespace interp;

static_assert(protocol::MaxArguments >= MaxKernelBuffers);

std::vector<uint64_t> Trial::arguments(const Interpreter &Function) const {
  if (Function.kind() == EntryKind::Function) // Its caller is given the frame.
    return {Places.front().Address};
  if (Function.kind() == EntryKind::Main) // argc. A run that uses argv does not finish.
    return {1};
  std::vector<uint64_t> Pointers;
  Pointers.reserve(Reference.Arguments.size());
  for (const std::optional<ObjectPointer> &Each : Reference.Arguments)
    Pointers.push_back(Each ? addressOf(*Each) : 0);
  return Pointers;
}

static void giveUp(Run &Reference, Status How, const Twine &Why) {
  Reference.How = How;
  Reference.Why = Why.str();
}

/// What the function touches lies as close to an unmapped page as its alignment allows. Mostly that
/// page comes after it, since tails are what masks cut.
static std::vector<Placement> placeObjects(Run &Reference, InputStyle Style) {
  std::vector<Placement> Places;
  unsigned Mapped = 0, Unmapped = 0;
  for (const ObjectImage &Image : Reference.Objects) {
    Placement &Where = Places.emplace_back();
    bool IsFrame = Image.What == ObjectImage::Frame;
    if (Image.What == ObjectImage::Global)
      continue;
    if (Image.Final.empty() && !IsFrame) {
      Where.Address = protocol::bufferAddress(protocol::MaxBuffers + Unmapped++, 4096);
      continue;
    }
    uint64_t Needed = IsFrame ? Image.end() : Image.Final.size() + Image.Align;
    const uint64_t *Size = llvm::lower_bound(protocol::BufferSizes, Needed);
    if (Size == std::end(protocol::BufferSizes) || Mapped == protocol::MaxBuffers) {
      giveUp(Reference, Status::OverLimit,
             "it touches more than " + Twine(protocol::MaxBuffers - 1) + " buffers, or more than " +
                 Twine(std::end(protocol::BufferSizes)[-1] >> 20) + " MB of one");
      break;
    }
    int64_t Mask = -static_cast<int64_t>(Image.Align);
    Where.Size = *Size;
    Where.Start = protocol::bufferAddress(Mapped++, *Size);
    Where.Address = Where.Start + (IsFrame                       ? 0
                                   : Style == InputStyle::Varied ? -(Image.Begin & Mask)
                                                                 : (*Size - Image.end()) & Mask);
  }
  return Places;
}

static void fillInPointers(Trial &Placed) {
  using llvm::support::endian::write64le;
  for (ObjectImage &Image : Placed.Reference.Objects) {
    for (auto [Offset, Target] : Image.InitialPointers)
      write64le(&Image.Initial[Offset - Image.Begin], Placed.addressOf(Target));
    for (auto [Offset, Target] : Image.FinalPointers) {
      write64le(&Image.Final[Offset - Image.Begin], Placed.addressOf(Target));
      write64le(&Image.Specified[Offset - Image.Begin], ~uint64_t(0));
    }
  }
}

Trial makeTrial(Interpreter &Function, InputSet Input, Run Reference, const RunOptions &Options) {
  Trial Placed{std::move(Input), std::move(Reference)};
  if (Placed.finished())
    Placed.Places = placeObjects(Placed.Reference, Placed.Input.Style);
  // The first run had to guess the addresses, which follow from what it touched.
  if (Placed.finished() && Placed.Reference.UsedAddresses) {
    RunOptions Real = Options;
    for (auto [Image, Where] : llvm::zip(Placed.Reference.Objects, Placed.Places))
      if (Image.What == ObjectImage::Buffer)
        Real.Addresses[Image.Number] = Where.Address;
    std::vector<ObjectImage> Guessed = std::move(Placed.Reference.Objects);
    Placed.Reference = Function.run(Placed.Input, Real);
    auto SameObject = [](const ObjectImage &A, const ObjectImage &B) {
      return A.Number == B.Number;
    };
    if (Placed.finished() && (!llvm::all_of_zip(Guessed, Placed.Reference.Objects, SameObject) ||
                              placeObjects(Placed.Reference, Placed.Input.Style) != Placed.Places))
      giveUp(Placed.Reference, Status::Unjudged, "what it touches depends on where buffers lie");
  }
  if (Placed.finished())
    fillInPointers(Placed);
  return Placed;
}

Trial runTrial(Interpreter &Function, const InputSet &Input, const RunOptions &Options) {
  return makeTrial(Function, Input, Function.run(Input, Options), Options);
}

} // namespace lanefuzz
