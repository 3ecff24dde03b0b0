#include "harness/interp/Memory.h"

#include "harness/interp/Halt.h"

#include "llvm/IR/DerivedTypes.h"

namespace lanefuzz::interp {

static constexpr uint64_t MaxBytes = 128 << 20;
static constexpr uint64_t MaxStackBytes = 4 << 20; // Well within a process's usual stack.
// These two bound the interpreter's own memory, at about 128 MB and 64 MB.
static constexpr size_t MaxPages = 1 << 17;
static constexpr size_t MaxBlocks = 1 << 19;
static constexpr size_t MaxRecorded = 1 << 18;

[[noreturn]] static void outOfMemory() {
  overLimit("it needs more memory than the interpreter allows");
}

Lane advanced(Lane Pointer, uint64_t Bytes) {
  if (!Pointer.Block && !Pointer.known())
    return Lane::unknown(64, Pointer.Taint);
  Pointer.Bits += Bytes;
  return Pointer;
}

Lane Memory::allocate(Block Fresh) {
  uint64_t Size = Fresh.What == Block::Buffer ? 0 : static_cast<uint64_t>(Fresh.End);
  if (Fresh.What == Block::Stack)
    StackInUse += Size;
  BytesInUse += Size;
  if (Size > MaxBytes || BytesInUse > MaxBytes || StackInUse > MaxStackBytes ||
      Blocks.size() == MaxBlocks)
    outOfMemory();
  if (Fresh.What <= Block::Global && (Fresh.Writable || Fresh.Input)) {
    Fresh.Object = Visible.size();
    Visible.push_back(nextBlock());
    Result.Objects.emplace_back();
  }
  Blocks.push_back(std::move(Fresh));
  return Lane::address(Blocks.size(), 0);
}

void Memory::setLive(uint32_t ID, bool Live) {
  Block &In = block(ID);
  In.Live = Live;
  In.LastNumber = INT64_MIN;
  for (int32_t Number : std::exchange(In.Pages, {}))
    Pages.erase({ID, Number});
}

void Memory::release(uint32_t ID) {
  setLive(ID, false);
  Block &Gone = block(ID);
  Gone.Released = true;
  BytesInUse -= Gone.End;
  if (Gone.What == Block::Stack)
    StackInUse -= Gone.End;
}

void Memory::finishInitializing(uint32_t ID) {
  Block &In = block(ID);
  In.TouchedBegin = INT64_MAX;
  In.TouchedEnd = INT64_MIN;
  for (int32_t Number : In.Pages)
    for (Cell &Byte : page(ID, Number))
      Byte.Uses = 0;
}

std::optional<bool> Memory::isAligned(const Lane &Pointer, uint64_t Align) {
  if (Align == 1)
    return true;
  if (!Pointer.Block)
    return Pointer.known() ? std::optional(Pointer.Bits.urem(Align) == 0) : std::nullopt;
  Block &In = block(Pointer.Block);
  if (offsetOf(Pointer) & (std::min(Align, In.Align) - 1))
    return false;
  if (Align > In.Align)
    return std::nullopt;
  In.Claimed = std::max(In.Claimed, Align);
  return true;
}

bool Memory::holds(const Lane &Pointer, uint64_t Size) {
  if (!Pointer.Block)
    return false;
  const Block &In = block(Pointer.Block);
  int64_t Offset = offsetOf(Pointer);
  return Offset >= In.Begin && Offset <= In.End && Size <= static_cast<uint64_t>(In.End - Offset);
}

Block &Memory::reach(const Lane &Pointer, uint64_t Size) {
  if (!holds(Pointer, Size)) {
    // An inbounds getelementptr that leaves its object gives poison.
    WentOutOfBounds = Pointer.Block || Pointer.tainted();
    if (Pointer.Block)
      undefined("an access out of bounds");
    if (decisive(Pointer, "an address").ult(4096))
      undefined("an access through a null pointer");
    notModelled("an address made from an integer");
  }
  Block &In = block(Pointer.Block);
  if (In.Released)
    undefined("an access to memory whose lifetime has ended");
  In.TouchedBegin = std::min(In.TouchedBegin, offsetOf(Pointer));
  In.TouchedEnd = std::max<int64_t>(In.TouchedEnd, offsetOf(Pointer) + Size);
  return In;
}

llvm::ModRefInfo Memory::rightsOver(uint32_t ID, const MemoryRights &Under) {
  using enum llvm::ModRefInfo;
  for (auto [Pointee, Allowed] : Under.Arguments)
    if (Pointee == ID)
      return Allowed;
  // Globals and buffers are made when they are first used, but exist before any call.
  uint32_t Age = block(ID).What <= Block::Global ? 0 : ID;
  return (Age >= Under.FirstReadable ? Ref : NoModRef) |
         (Age >= Under.FirstWritable ? Mod : NoModRef);
}

void Memory::reachFor(bool IsStore, const Lane &Pointer, llvm::Type *Ty, uint64_t Size,
                      unsigned FirstLane) {
  Block &In = reach(Pointer, Size);
  if (IsStore && !In.Live)
    undefined("a store to an alloca outside its lifetime");
  if (IsStore && !In.Writable)
    undefined("a store to constant memory");
  if (In.Writable && (Rights.FirstReadable || Rights.FirstWritable))
    requireRight(rightsOver(Pointer.Block, Rights), IsStore, "a memory attribute");
  int64_t Offset = offsetOf(Pointer);
  if (Observed && In.Writable)
    OnAccess({Pointer.Block, Offset, Offset + static_cast<int64_t>(Size), IsStore});
  if (Recorded && In.Object && Recorded->size() < MaxRecorded) {
    if (Size > Layout.getTypeStoreSize(Ty)) // A run of bytes.
      Ty = llvm::FixedVectorType::get(Ty, Size);
    Recorded->push_back({Accessor, Ty, *In.Object, Offset, FirstLane, IsStore});
  }
}

void requireRight(llvm::ModRefInfo Allowed, bool IsStore, const char *Promise) {
  if (IsStore && !isModSet(Allowed))
    undefined(Twine("a store that ") + Promise + " forbids");
  if (!IsStore && isNoModRef(Allowed))
    undefined(Twine("a load that ") + Promise + " forbids");
  // LangRef allows this only if the load cannot be observed from outside.
  if (!IsStore && !isRefSet(Allowed))
    cannotJudge(Twine("it loads from memory that ") + Promise + " says is only written");
}

Block::Page &Memory::page(uint32_t ID, int64_t Number) {
  Block &In = block(ID);
  std::unique_ptr<Block::Page> &Page = Pages[{ID, Number}];
  if (!Page) {
    if (Pages.size() > MaxPages)
      outOfMemory();
    Page = std::make_unique<Block::Page>();
    In.Pages.push_back(static_cast<int32_t>(Number));
    if (In.Contents) {
      StringRef Bytes = In.Contents->substr(Number * Block::PageSize);
      for (auto [I, Byte] : llvm::enumerate(*Page))
        Byte = {.Bits = static_cast<uint8_t>(I < Bytes.size() ? Bytes[I] : 0), .Unknown = 0};
    }
  }
  In.LastNumber = Number;
  return *(In.Last = Page.get());
}

/// The size of the NaN that starts at Offset and is whole before End. Zero if there is none.
unsigned Memory::nanAt(uint32_t ID, int64_t Offset, int64_t End) {
  unsigned Size = cell(ID, Offset).NaNSize;
  for (unsigned I = 0; I < Size; ++I)
    if (Offset + I >= End || cell(ID, Offset + I).NaNSize != Size ||
        cell(ID, Offset + I).NaNPart != I)
      return 0;
  return Size;
}

Lane Memory::read(uint32_t ID, int64_t Offset, unsigned Size) {
  Lane Value = Lane::of(8 * Size, 0);
  uint32_t Address = Size == 8 ? cell(ID, Offset).Block : 0;
  Value.Source = cell(ID, Offset).Source;
  for (unsigned Start = 0; Start < Size; Start += 8) {
    unsigned Count = std::min(Size - Start, 8U);
    uint64_t Bits = 0, Unknown = 0;
    for (unsigned I = 0; I < Count; ++I) {
      const Cell &Byte = cell(ID, Offset + Start + I);
      Bits |= uint64_t(Byte.Bits) << 8 * I;
      if (Byte.Block != Address || Byte.Part != I)
        Address = 0;
      if (!Byte.Unknown)
        continue;
      Unknown |= uint64_t(Byte.Unknown) << 8 * I;
      Value.Taint = std::max<Poison>(Value.Taint, Byte.Taint);
      Value.Undefined = std::max<Undef>(Value.Undefined, Byte.Undefined);
      unsigned At = Start + I, NaN = nanAt(ID, Offset + At, Offset + Size);
      if (NaN && At % NaN == 0 && At / NaN < 8 && (!Value.NaNs.Mask || Value.NaNs.Size == NaN))
        Value.NaNs = {uint8_t(NaN), static_cast<uint8_t>(Value.NaNs.Mask | 1 << At / NaN)};
    }
    Value.Bits.insertBits(Bits, 8 * Start, 8 * Count);
    if (Unknown)
      Value.Unknown.insertBits(Unknown, 8 * Start, 8 * Count);
  }
  Value.Block = Address;
  return Value.tainted() ? Lane::unknown(8 * Size, Value.Taint) : Value;
}

void Memory::write(uint32_t ID, int64_t Offset, const Lane &Value) {
  const uint64_t *Bits = Value.Bits.getRawData(), *Unknown = Value.Unknown.getRawData();
  for (unsigned I = 0, Size = Value.width() / 8; I < Size; ++I) {
    Cell &Byte = cell(ID, Offset + I);
    bool InNaN =
        Value.NaNs.Mask && I / Value.NaNs.Size < 8 && Value.NaNs.Mask >> I / Value.NaNs.Size & 1;
    Byte = {.Bits = static_cast<uint8_t>(Bits[I / 8] >> I % 8 * 8),
            .Unknown = static_cast<uint8_t>(Unknown[I / 8] >> I % 8 * 8),
            .Taint = Value.Taint,
            .Undefined = Value.Undefined,
            .Uses = static_cast<uint8_t>(Byte.Uses | ObjectImage::Stored),
            .Initial = Byte.Initial,
            .Part = static_cast<uint8_t>(I),
            .NaNSize = InNaN ? Value.NaNs.Size : uint8_t(0),
            .NaNPart = static_cast<uint8_t>(InNaN ? I % Value.NaNs.Size : 0),
            .Block = Value.Block,
            .Source = Value.Source};
  }
}

void Memory::forEachMember(const Lane &Pointer, llvm::Type *Aggregate,
                           llvm::function_ref<void(const Lane &, llvm::Type *)> Visit) const {
  if (auto *Struct = llvm::dyn_cast<llvm::StructType>(Aggregate)) {
    const llvm::StructLayout *Members = Layout.getStructLayout(Struct);
    for (unsigned I = 0; I < Struct->getNumElements(); ++I)
      Visit(advanced(Pointer, Members->getElementOffset(I)), Struct->getElementType(I));
    return;
  }
  llvm::Type *Element = Aggregate->getArrayElementType();
  for (uint64_t I = 0; I < Aggregate->getArrayNumElements(); ++I)
    Visit(advanced(Pointer, I * Layout.getTypeAllocSize(Element)), Element);
}

/// Zero for a type without padding bits.
uint8_t Memory::paddedTypeNumber(llvm::Type *Ty) {
  if (laneWidth(Ty) * laneCount(Ty) % 8 == 0)
    return 0;
  if (!llvm::is_contained(PaddedTypes, Ty))
    PaddedTypes.push_back(Ty);
  if (PaddedTypes.size() > UINT8_MAX)
    notModelled("so many types with padding bits");
  return llvm::find(PaddedTypes, Ty) - PaddedTypes.begin() + 1;
}

/// Lanes that are not whole bytes. With padding bits, the result is defined only if one store of
/// the same type wrote every byte.
void Memory::loadPacked(Lanes &Value, const Lane &Pointer, llvm::Type *Ty) {
  unsigned Width = laneWidth(Ty);
  size_t Count = laneCount(Ty);
  supplyPacked(Pointer, Ty);
  uint8_t Padded = paddedTypeNumber(Ty);
  Lanes Bytes;
  for (size_t I = 0; I < llvm::divideCeil(Width * Count, 8); ++I) {
    int64_t Offset = offsetOf(Pointer) + static_cast<int64_t>(I);
    if (const Cell &Byte = cell(Pointer.Block, Offset);
        Padded && (Byte.PaddedType != Padded || Byte.Part != uint8_t(I))) {
      Value.insert(Value.end(), Count, Lane::unknown(Width, Poison::Maybe));
      return;
    }
    Bytes.push_back(read(Pointer.Block, Offset, 1));
  }
  llvm::append_range(Value, regroup(Bytes, Width, Count));
}

void Memory::loadInto(Lanes &Value, const Lane &Pointer, llvm::Type *Ty, unsigned FirstLane) {
  if (Ty->isAggregateType())
    return forEachMember(
        Pointer, Ty, [&](const Lane &At, llvm::Type *Member) { loadInto(Value, At, Member, 0); });
  unsigned Width = laneWidth(Ty);
  size_t Count = laneCount(Ty);
  reachFor(false, Pointer, Ty, llvm::divideCeil(Width * Count, 8), FirstLane);
  if (!block(Pointer.Block).Live) { // Unlike a store, this is not undefined behaviour.
    Value.insert(Value.end(), Count, Lane::poison(Width));
    return;
  }
  if (Width % 8)
    return loadPacked(Value, Pointer, Ty);
  for (size_t I = 0; I < Count; ++I) {
    int64_t Offset = offsetOf(Pointer) + I * (Width / 8);
    supplyScalar(Pointer.Block, Offset, Ty->getScalarType(), I);
    Value.push_back(read(Pointer.Block, Offset, Width / 8));
  }
}

Lanes Memory::load(const Lane &Pointer, llvm::Type *Ty, unsigned FirstLane) {
  Lanes Value;
  Value.reserve(laneCount(Ty));
  loadInto(Value, Pointer, Ty, FirstLane);
  return Value;
}

void Memory::store(const Lane &Pointer, llvm::Type *Ty, LanesRef Value, unsigned FirstLane) {
  uint64_t Size = Layout.getTypeStoreSize(Ty);
  if (Size == 0)
    return;
  if (Ty->isAggregateType()) {
    reach(Pointer, Size);
    for (uint64_t I = 0; I < Size; ++I) // The padding between members becomes undef.
      write(Pointer.Block, offsetOf(Pointer) + I, Lane::undef(8));
    return forEachMember(Pointer, Ty, [&](const Lane &At, llvm::Type *Member) {
      size_t Count = laneCount(Member);
      store(At, Member, Value.take_front(Count));
      Value = Value.drop_front(Count);
    });
  }
  reachFor(true, Pointer, Ty, Size, FirstLane);
  int64_t Offset = offsetOf(Pointer);
  if (laneWidth(Ty) % 8 == 0) {
    for (const Lane &Each : Value) {
      write(Pointer.Block, Offset, Each);
      Offset += Each.width() / 8;
    }
    return;
  }
  uint8_t Padded = paddedTypeNumber(Ty), Part = 0;
  for (const Lane &Byte : regroup(Value, 8, Size)) {
    write(Pointer.Block, Offset, Byte);
    cell(Pointer.Block, Offset).PaddedType = Padded;
    cell(Pointer.Block, Offset++).Part = Part++;
  }
}

void Memory::copy(const Lane &To, const Lane &From, uint64_t Size, llvm::Type *Byte) {
  if (Size == 0)
    return;
  reachFor(false, From, Byte, Size, 0);
  reachFor(true, To, Byte, Size, 0);
  if (!block(From.Block).Live)
    return poison({To.Block, offsetOf(To), offsetOf(To) + static_cast<int64_t>(Size), true});
  bool Backwards = To.Block == From.Block && offsetOf(To) > offsetOf(From);
  for (uint64_t Done = 0; Done < Size; ++Done) {
    uint64_t I = Backwards ? Size - 1 - Done : Done;
    supplyScalar(From.Block, offsetOf(From) + I, Byte);
    Cell Copy = cell(From.Block, offsetOf(From) + I), &Old = cell(To.Block, offsetOf(To) + I);
    // Part of a NaN does not make a NaN with part of another.
    if (Copy.NaNPart > I || Copy.NaNSize - Copy.NaNPart + I > Size)
      Copy.NaNSize = Copy.NaNPart = 0;
    Copy.Uses = Old.Uses | ObjectImage::Stored;
    Copy.Initial = Old.Initial;
    Old = Copy;
  }
}

void Memory::fill(const Lane &To, const Lane &Value, uint64_t Size, llvm::Type *Byte) {
  if (Size == 0)
    return;
  reachFor(true, To, Byte, Size, 0);
  for (uint64_t I = 0; I < Size; ++I)
    write(To.Block, offsetOf(To) + I, Value);
}

void Memory::poison(const BlockAccess &Stored) {
  for (int64_t Offset = Stored.Begin; Offset < Stored.End; ++Offset)
    write(Stored.Block, Offset, Lane::poison(8));
}

} // namespace lanefuzz::interp
