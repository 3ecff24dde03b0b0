#include "harness/executor/Linker.h"

#include "harness/executor/Helpers.h"

#include "llvm/ExecutionEngine/JITLink/ELF.h"

namespace lanefuzz {

using namespace llvm::jitlink;
using namespace protocol;
using llvm::orc::ExecutorAddr;
using llvm::orc::MemProt;

std::optional<StringRef> LinkedImage::undefinedAt(uint64_t Address) const {
  uint64_t Index = (Address - UndefinedAddress) / UndefinedStride;
  return Index < Undefined.size() ? std::optional<StringRef>(Undefined[Index]) : std::nullopt;
}

static std::optional<uint64_t> helperAddress(StringRef Name) {
#define LIBRARY(Name) #Name,
#define OWN(Name, Function) #Name,
  static constexpr StringRef Names[] = {LANEFUZZ_HELPERS(LIBRARY, OWN)};
  const auto *Found = llvm::find(Names, Name);
  if (Found == std::end(Names))
    return std::nullopt;
  return HelperAddress + (Found - Names) * HelperStride;
}

bool isRuntimeHelper(StringRef Name) { return helperAddress(Name).has_value(); }

static Error tooLarge() { return makeError("the object is too large to run"); }

static bool allows(const Section &Where, MemProt Access) {
  return llvm::to_underlying(Where.getMemProt()) & llvm::to_underlying(Access);
}

/// Drops what a run does not need, and refuses what it would need and cannot have.
static Error prepare(LinkGraph &G) {
  if (Section *Unwinding = G.findSectionByName(".eh_frame"))
    G.removeSection(*Unwinding);
  for (const Section &Each : G.sections())
    for (StringRef Prefix : {".tdata", ".tbss", ".init_array", ".ctors"})
      if (Each.getName().starts_with(Prefix))
        return makeError("thread-local data and global constructors are not run");
  // A file's stand-in for a runtime helper is not interpreted, so it must not decide the result.
  for (Symbol *Defined : llvm::to_vector(G.defined_symbols()))
    if (Defined->hasName() && (*Defined->getName()).starts_with("__"))
      if (std::optional<uint64_t> Helper = helperAddress(*Defined->getName()))
        G.makeAbsolute(*Defined, ExecutorAddr(*Helper));
  return Error::success();
}

namespace {

/// Builds one image. JITLink takes each object as far as the lookup of its external symbols. Those
/// lookups are answered once every object has its addresses, so references may go either way.
class ImageLinker : public JITLinkMemoryManager {
public:
  Expected<LinkedImage> link(ArrayRef<StringRef> Objects);

  void allocate(const JITLinkDylib *, LinkGraph &G, OnAllocatedFunction OnAllocated) override;
  void deallocate(std::vector<FinalizedAlloc>, OnDeallocatedFunction OnDeallocated) override {
    OnDeallocated(Error::success());
  }

private:
  class Context;
  class Allocation;
  struct Lookup {
    JITLinkContext::LookupMap Wanted;
    std::unique_ptr<JITLinkAsyncLookupContinuation> Continuation;
  };

  Error place(Block &B);
  Expected<uint64_t> addressOf(StringRef Name, SymbolLookupFlags Flags);
  Expected<AsyncLookupResult> answer(const JITLinkContext::LookupMap &Wanted);
  void fail(Error Reason) { Failure = llvm::toString(std::move(Reason)); }

  LinkedImage Image;
  std::vector<Lookup> Lookups;
  std::string Failure;
};

class ImageLinker::Context : public JITLinkContext {
public:
  explicit Context(ImageLinker &Linker) : JITLinkContext(nullptr), Linker(Linker) {}

  JITLinkMemoryManager &getMemoryManager() override { return Linker; }
  void notifyFailed(Error Reason) override { Linker.fail(std::move(Reason)); }
  void lookup(const LookupMap &Wanted,
              std::unique_ptr<JITLinkAsyncLookupContinuation> Continuation) override {
    Linker.Lookups.push_back({Wanted, std::move(Continuation)});
  }
  Error notifyResolved(LinkGraph &G) override {
    for (const Symbol *Defined : G.defined_symbols())
      if (Defined->hasName())
        Linker.Image.Symbols.try_emplace(*Defined->getName(), Defined->getAddress().getValue(),
                                         Defined->getSize());
    return Error::success();
  }
  /// JITLink's relaxation of `call *f@GOTPCREL(%rip)` jumps astray when f lies below 4 GB, so calls
  /// stay as the compiler made them.
  Error modifyPassConfig(LinkGraph &, PassConfiguration &Passes) override {
    Passes.PreFixupPasses.clear();
    return Error::success();
  }
  void notifyFinalized(FinalizedAlloc) override {}

private:
  ImageLinker &Linker;
};

/// Copies one object's blocks into the image once they are relocated.
class ImageLinker::Allocation : public InFlightAlloc {
public:
  Allocation(LinkedImage &Image, std::vector<const Block *> Blocks)
      : Image(Image), Blocks(std::move(Blocks)) {}

  void abandon(OnAbandonedFunction OnAbandoned) override { OnAbandoned(Error::success()); }
  void finalize(OnFinalizedFunction OnFinalized) override {
    for (const Block *B : Blocks) {
      uint64_t Address = B->getAddress().getValue();
      llvm::copy(B->getContent(), Address >= DataAddress
                                      ? Image.Data.data() + (Address - DataAddress)
                                      : Image.Bytes.data() + (Address - ImageAddress));
    }
    OnFinalized(FinalizedAlloc());
  }

private:
  LinkedImage &Image;
  std::vector<const Block *> Blocks;
};

} // namespace

Error ImageLinker::place(Block &B) {
  bool Writable = allows(B.getSection(), MemProt::Write);
  std::string &Contents = Writable ? Image.Data : Image.Bytes;
  bool Zeros = Writable && B.isZeroFill();
  uint64_t Offset = llvm::alignTo(Zeros ? Image.ZeroSize : Contents.size(), B.getAlignment());
  uint64_t Room = Zeros ? DataSize - ImageSize : ImageSize / 2;
  if (Offset > Room || B.getSize() > Room - Offset)
    return tooLarge();
  if (Zeros)
    Image.ZeroSize = Offset + B.getSize();
  else
    Contents.resize(Offset + B.getSize());
  B.setAddress(ExecutorAddr((Zeros      ? ZeroAddress
                             : Writable ? DataAddress
                                        : ImageAddress) +
                            Offset));
  if (!Writable && allows(B.getSection(), MemProt::Exec))
    Image.Text.push_back({B.getAddress().getValue(), B.getSize()});
  return Error::success();
}

void ImageLinker::allocate(const JITLinkDylib *, LinkGraph &G, OnAllocatedFunction OnAllocated) {
  std::vector<const Block *> WithContents;
  for (Section &Each : G.sections()) {
    if (Each.getMemLifetime() == llvm::orc::MemLifetime::NoAlloc)
      continue;
    for (Block *B : Each.blocks()) {
      if (Error Reason = place(*B))
        return OnAllocated(std::move(Reason));
      if (!B->isZeroFill()) {
        (void)B->getMutableContent(G); // Copies it, for relocations to be applied.
        WithContents.push_back(B);
      }
    }
  }
  OnAllocated(std::make_unique<Allocation>(Image, std::move(WithContents)));
}

Expected<uint64_t> ImageLinker::addressOf(StringRef Name, SymbolLookupFlags Flags) {
  if (auto Defined = Image.Symbols.find(Name); Defined != Image.Symbols.end())
    return Defined->second.Address;
  if (std::optional<uint64_t> Helper = helperAddress(Name))
    return *Helper;
  if (Flags == SymbolLookupFlags::WeaklyReferencedSymbol)
    return 0;
  if (Image.Undefined.size() == MaxUndefined)
    return tooLarge();
  Image.Undefined.push_back(Name.str());
  return UndefinedAddress + (Image.Undefined.size() - 1) * UndefinedStride;
}

Expected<AsyncLookupResult> ImageLinker::answer(const JITLinkContext::LookupMap &Wanted) {
  AsyncLookupResult Result;
  for (const auto &[Name, Flags] : Wanted) {
    LF_TRY(Address, addressOf(*Name, Flags));
    Result[Name] = {ExecutorAddr(Address), llvm::JITSymbolFlags::Exported};
  }
  return Result;
}

Expected<LinkedImage> ImageLinker::link(ArrayRef<StringRef> Objects) {
  // The ELF reader needs aligned bytes, and each graph refers to them until it is linked.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Aligned;
  auto Names = std::make_shared<llvm::orc::SymbolStringPool>();
  for (StringRef Object : Objects) {
    Aligned.push_back(llvm::MemoryBuffer::getMemBufferCopy(Object, "the object"));
    Expected<std::unique_ptr<LinkGraph>> G = createLinkGraphFromELFObject(*Aligned.back(), Names);
    if (Error Reason = G ? prepare(**G) : G.takeError())
      fail(std::move(Reason));
    else
      link_ELF(std::move(*G), std::make_unique<Context>(*this));
  }
  for (Lookup &Pending : std::exchange(Lookups, {}))
    Pending.Continuation->run(answer(Pending.Wanted));
  if (!Failure.empty())
    return makeError(Failure);
  return std::move(Image);
}

Expected<LinkedImage> linkObjects(ArrayRef<StringRef> Objects) {
  return ImageLinker().link(Objects);
}

} // namespace lanefuzz
