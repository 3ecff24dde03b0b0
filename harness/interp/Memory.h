// The interpreter's memory: separate blocks, with every access checked.
#pragma once

#include "harness/interp/Interpreter.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/ModRef.h"

#include <array>
#include <deque>

namespace lanefuzz::interp {

/// One byte. The fields that a Lane also has mean the same here.
struct Cell {
  uint8_t Bits = 0;
  uint8_t Unknown = 0xff;
  Poison Taint : 2 = Poison::No;
  Undef Undefined : 2 = Undef::Yes;
  /// ObjectImage::Use flags.
  uint8_t Uses : 2 = 0;
  /// The value at entry, once it is loaded as input.
  uint8_t Initial = 0;
  /// In an address or a type with padding bits: which of its bytes this is.
  uint8_t Part = 0;
  /// In a type with padding bits: that type's number, from one.
  uint8_t PaddedType = 0;
  /// In a NaN: its size, and which of its bytes this is.
  uint8_t NaNSize = 0;
  uint8_t NaNPart = 0;
  uint32_t Block = 0;
  uint32_t Source = 0;
};

struct Block {
  /// The caller can see the first three.
  enum Kind : uint8_t { Buffer, Frame, Global, Stack, Heap, Code };
  static constexpr int64_t PageSize = 64;
  using Page = std::array<Cell, PageSize>;

  Kind What;
  /// The offsets that are valid.
  int64_t Begin = 0;
  int64_t End = 0;
  uint64_t Align = 1;
  /// If set, the block starts as these bytes and then zeros, and not as undef.
  std::optional<StringRef> Contents;
  /// If set, the block holds input, and this is its number in an InputPlace.
  std::optional<unsigned> Input;
  /// The function or variable that it is, or the argument that first points into it.
  const llvm::Value *Named = nullptr;
  bool Live = true;
  bool Writable = true;

  /// An alloca whose function has returned, or heap memory that was freed.
  bool Released = false;
  /// Its index in Run::Objects, if it has one.
  std::optional<unsigned> Object;
  /// The offsets that were touched, and the largest alignment that was claimed.
  int64_t TouchedBegin = INT64_MAX;
  int64_t TouchedEnd = INT64_MIN;
  uint64_t Claimed = 1;
  /// The numbers of the pages that it has, and the page that was used last.
  llvm::SmallVector<int32_t, 2> Pages;
  int64_t LastNumber = INT64_MIN;
  Page *Last = nullptr;
};

struct BlockAccess {
  uint32_t Block;
  int64_t Begin, End;
  bool IsStore;
};

/// What the memory attributes of the calls in progress still allow.
struct MemoryRights {
  /// Allocas and heap blocks from these numbers on were made by the function that promised.
  uint32_t FirstReadable = 0;
  uint32_t FirstWritable = 0;
  /// Blocks that differ from the rest because an argument points into them.
  llvm::SmallVector<std::pair<uint32_t, llvm::ModRefInfo>, 2> Arguments;
  bool MayPrint = true;
};

class Memory {
public:
  /// Inputs are listed in Result as they are read.
  Memory(const llvm::DataLayout &Layout, const InputSet &Input, Run &Result)
      : Layout(Layout), Input(Input), Result(Result) {}

  /// The address of the new block's offset zero.
  Lane allocate(Block Fresh);
  /// Forgets the contents.
  void setLive(uint32_t ID, bool Live);
  void release(uint32_t ID);
  /// Makes what has been stored to a global so far its initial contents.
  void finishInitializing(uint32_t ID);
  Block &block(uint32_t ID) { return Blocks[ID - 1]; }
  /// No block so far has this number or a higher one.
  uint32_t nextBlock() const { return Blocks.size() + 1; }

  /// Whether a pointer is aligned, if that is known. A buffer is placed so that it is, if it can
  /// be.
  std::optional<bool> isAligned(const Lane &Pointer, uint64_t Align);
  /// Checks that the bytes are dereferenceable. A buffer grows to hold them.
  void claimBytes(const Lane &Pointer, uint64_t Size) { reach(Pointer, Size); }
  bool holds(const Lane &Pointer, uint64_t Size);
  llvm::ModRefInfo rightsOver(uint32_t ID, const MemoryRights &Under);

  /// FirstLane is the position in a masked access.
  Lanes load(const Lane &Pointer, llvm::Type *Ty, unsigned FirstLane = 0);
  void store(const Lane &Pointer, llvm::Type *Ty, LanesRef Value, unsigned FirstLane = 0);
  void copy(const Lane &To, const Lane &From, uint64_t Size, llvm::Type *Byte);
  void fill(const Lane &To, const Lane &Value, uint64_t Size, llvm::Type *Byte);
  /// Overwrites what an access has stored with poison.
  void poison(const BlockAccess &Stored);

  // MemoryInputs.cpp

  /// The pointer that the input has at Place. Its buffer is made if it is new.
  Lane inputPointer(InputPlace Place, llvm::Type *Ty, unsigned VectorLane = 0);
  Lanes loadArgument(const Lane &Frame, const FrameField &Field, InputPlace Place);

  // MemoryImages.cpp

  std::optional<ObjectPointer> objectPointer(const Lane &Pointer);
  /// What the run has stored where its caller can see it, but cannot be compared.
  struct Leftovers {
    bool Addresses = false;
    bool MaybePoison = false;
  };
  /// Fills in Run::Objects.
  Leftovers makeImages();

  /// The offsets from a buffer's pointer that are valid.
  std::pair<int64_t, int64_t> BufferRange = {-(1 << 20), 1 << 20};
  /// If set, the integers that are read as input for the first time lie in this range.
  std::optional<llvm::ConstantRange> InputRange;
  MemoryRights Rights;
  /// The instruction or argument on whose behalf memory is accessed.
  const llvm::Value *Accessor = nullptr;
  /// If set, receives each access to an object that the caller can see.
  std::vector<Access> *Recorded = nullptr;
  /// Told of each access while Observed is set.
  std::function<void(const BlockAccess &)> OnAccess;
  bool Observed = false;
  bool WentOutOfBounds = false;

private:
  Block &reach(const Lane &Pointer, uint64_t Size);
  void reachFor(bool IsStore, const Lane &Pointer, llvm::Type *Ty, uint64_t Size,
                unsigned FirstLane);
  Cell &cell(uint32_t ID, int64_t Offset) {
    Block &In = block(ID);
    int64_t Number = Offset >> 6;
    static_assert(Block::PageSize == 1 << 6);
    return (In.LastNumber == Number ? *In.Last : page(ID, Number))[Offset & (Block::PageSize - 1)];
  }
  Block::Page &page(uint32_t ID, int64_t Number);
  Lane read(uint32_t ID, int64_t Offset, unsigned Size);
  void write(uint32_t ID, int64_t Offset, const Lane &Value);
  unsigned nanAt(uint32_t ID, int64_t Offset, int64_t End);
  uint8_t paddedTypeNumber(llvm::Type *Ty);
  void loadInto(Lanes &Value, const Lane &Pointer, llvm::Type *Ty, unsigned FirstLane);
  void loadPacked(Lanes &Value, const Lane &Pointer, llvm::Type *Ty);
  void forEachMember(const Lane &Pointer, llvm::Type *Aggregate,
                     llvm::function_ref<void(const Lane &, llvm::Type *)> Visit) const;

  bool isUntouched(uint32_t ID, int64_t Offset, unsigned Size, bool Wholly);
  void supply(uint32_t ID, int64_t Offset, unsigned Size, llvm::Type *Scalar, InputPlace Place,
              unsigned VectorLane);
  void supplyScalar(uint32_t ID, int64_t Offset, llvm::Type *Scalar, unsigned VectorLane = 0);
  void supplyPacked(const Lane &Pointer, llvm::Type *Ty);
  Lane inputValue(InputPlace Place, llvm::Type *Scalar);
  void makeImage(uint32_t ID, Leftovers &Left);

  const llvm::DataLayout &Layout;
  const InputSet &Input;
  Run &Result;
  std::deque<Block> Blocks;
  /// By block and page number.
  llvm::DenseMap<std::pair<uint32_t, int32_t>, std::unique_ptr<Block::Page>> Pages;
  /// The blocks of Run::Objects, and the buffers among them by their number.
  llvm::SmallVector<uint32_t> Visible;
  llvm::SmallDenseMap<unsigned, uint32_t, 8> Buffers;
  llvm::SmallVector<llvm::Type *, 2> PaddedTypes;
  uint64_t BytesInUse = 0;
  uint64_t StackInUse = 0;
  uint64_t ImageBytes = 0;
};

/// Pointer plus Bytes.
Lane advanced(Lane Pointer, uint64_t Bytes);

/// Ends the run unless Allowed permits the access. Promise is such as "a memory attribute".
void requireRight(llvm::ModRefInfo Allowed, bool IsStore, const char *Promise);

inline int64_t offsetOf(const Lane &Pointer) { return Pointer.Bits.getSExtValue(); }

} // namespace lanefuzz::interp
