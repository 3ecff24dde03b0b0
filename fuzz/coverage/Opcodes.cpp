#include "fuzz/coverage/Opcodes.h"

#include "harness/arch/Architecture.h"

#include "llvm/Object/ObjectFile.h"

namespace lanefuzz {

std::vector<uint16_t> OpcodeReader::read(StringRef Object) {
  std::vector<uint16_t> Opcodes;
  auto File = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(llvm::MemoryBufferRef(Object, "")));
  llvm::Triple Triple = File ? (*File)->makeTriple() : llvm::Triple();
  if (architectureFor(Triple).name().empty())
    return Opcodes;
  const Disassembler &Decoder = Decoders.try_emplace(Triple.getArch(), Triple).first->second;
  llvm::MCInst Inst;
  for (const llvm::object::SectionRef &Section : (*File)->sections()) {
    if (!Section.isText())
      continue;
    auto Code =
        llvm::arrayRefFromStringRef(llvm::expectedToOptional(Section.getContents()).value_or(""));
    while (!Code.empty()) {
      uint64_t Size = Decoder.decode(Code, Inst);
      if (Size == 0)
        break;
      Opcodes.push_back(Inst.getOpcode() % OpcodeLimit);
      Code = Code.drop_front(Size);
    }
  }
  return Opcodes;
}

} // namespace lanefuzz
