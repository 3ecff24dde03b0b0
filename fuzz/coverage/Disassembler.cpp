#include "fuzz/coverage/Disassembler.h"
#include "harness/arch/Architecture.h"

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

namespace lanefuzz {

struct Disassembler::Parts {
  Parts(const llvm::Target &Backend, const llvm::Triple &Triple)
      : Registers(Backend.createMCRegInfo(Triple)),
        Asm(Backend.createMCAsmInfo(*Registers, Triple, {})),
        Subtarget(
            Backend.createMCSubtargetInfo(Triple, "", architectureFor(Triple).assemblerFeatures())),
        Instructions(Backend.createMCInstrInfo()),
        Context(Triple, Asm.get(), Registers.get(), Subtarget.get()),
        Decoder(Backend.createMCDisassembler(*Subtarget, Context)) {}

  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Asm;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  std::unique_ptr<llvm::MCInstrInfo> Instructions;
  llvm::MCContext Context;
  std::unique_ptr<llvm::MCDisassembler> Decoder;
  llvm::raw_null_ostream Comments;
};

Disassembler::Disassembler() : Disassembler(llvm::Triple(llvm::sys::getProcessTriple())) {}

Disassembler::Disassembler(const llvm::Triple &Triple) {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllDisassemblers();
  std::string Unused;
  Self = std::make_unique<Parts>(*llvm::TargetRegistry::lookupTarget(Triple, Unused), Triple);
}

Disassembler::~Disassembler() = default;

uint64_t Disassembler::decode(ArrayRef<uint8_t> Bytes, llvm::MCInst &Into) const {
  uint64_t Size = 0;
  Into.clear();
  auto Status = Self->Decoder->getInstruction(Into, Size, Bytes, 0, Self->Comments);
  return Status == llvm::MCDisassembler::Success ? Size : 0;
}

bool Disassembler::isConditionalJump(const llvm::MCInst &Inst, uint64_t Size) const {
  return (Size == 2 || Size == 6) && instructions().getName(Inst.getOpcode()).starts_with("JCC_");
}

const llvm::MCInstrInfo &Disassembler::instructions() const { return *Self->Instructions; }

} // namespace lanefuzz
