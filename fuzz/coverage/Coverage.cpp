#include "fuzz/coverage/Coverage.h"

#include "fuzz/coverage/Opcodes.h"

#include <unistd.h>

namespace lanefuzz {

static constexpr uint8_t Int3 = 0xCC;

Expected<SharedBytes> SharedBytes::create(size_t Size) {
  LF_TRY(File, makeMemoryFile());
  if (ftruncate(File.get(), Size) != 0)
    return systemError("cannot make shared memory");
  return adopt(std::move(File), Size);
}

Expected<SharedBytes> SharedBytes::adopt(Descriptor File, size_t Size) {
  using llvm::sys::fs::mapped_file_region;
  SharedBytes Self;
  std::error_code Code;
  Self.Region = mapped_file_region(File.get(), mapped_file_region::readwrite, Size, 0, Code);
  if (Code)
    return makeError("cannot map shared memory: " + Code.message());
  Self.File = std::move(File);
  return Self;
}

Expected<Coverage> Coverage::create() {
  Coverage Self;
  LF_CHECK(SharedBytes::create(OpcodeLimit).moveInto(Self.Opcodes));
  return Self;
}

Error Coverage::addBlocks(const Toolchain &TC) {
  if (TC.Library.empty())
    return makeError(TC.NoFastPath);
  LF_TRY(Found, LibraryCode::load(TC.Library));
  LF_CHECK(SharedBytes::create(Found.Bytes.size()).moveInto(Patched));
  llvm::MutableArrayRef<uint8_t> Bytes = Patched.bytes();
  llvm::copy(Found.Bytes, Bytes.begin());
  Found.forEachBlock([&](size_t Offset) { Bytes[Offset] = Int3; });

  Compiler Trial(TC, {});
  LF_CHECK(Trial.trace({Patched.descriptor(), Found.Address}));
  LF_TRY(Run, Trial.compile({"define void @f() { ret void }", {.Triple = DefaultTriple}}));
  if (!Run.succeeded() || Trial.takeBlocks().empty())
    return makeError("breakpoints do not work in " + TC.Library);
  Code = std::move(Found);
  return Error::success();
}

std::optional<PatchedCode> Coverage::patchedCode() const {
  if (!Code)
    return std::nullopt;
  return PatchedCode{Patched.descriptor(), Code->Address};
}

uint64_t Coverage::blocksReached() const {
  uint64_t Count = 0;
  if (Code)
    Code->forEachBlock([&](size_t Offset) { Count += Patched.bytes()[Offset] != Int3; });
  return Count;
}

uint64_t Coverage::opcodesReached() const { return OpcodeLimit - llvm::count(Opcodes.bytes(), 0); }

std::string Coverage::header() const { return "lanefuzz coverage 1 " + Code->Identity + "\n"; }

// The header, a byte for each opcode, and a bit for each block.
std::string Coverage::save() const {
  if (!Code)
    return {};
  std::string Saved = header() + llvm::toStringRef(Opcodes.bytes()).str();
  size_t Index = 0;
  Code->forEachBlock([&](size_t Offset) {
    if (Index % 8 == 0)
      Saved += '\0';
    Saved.back() |= (Patched.bytes()[Offset] != Int3) << Index++ % 8;
  });
  return Saved;
}

bool Coverage::restore(StringRef Saved) {
  if (!Code || Saved.size() != save().size() || !Saved.consume_front(header()))
    return false;
  llvm::copy(Saved.take_front(OpcodeLimit), Opcodes.bytes().begin());
  size_t Index = 0;
  Code->forEachBlock([&](size_t Offset) {
    if (Saved[OpcodeLimit + Index / 8] >> Index % 8 & 1)
      Patched.bytes()[Offset] = Code->Bytes[Offset];
    ++Index;
  });
  return true;
}

} // namespace lanefuzz
