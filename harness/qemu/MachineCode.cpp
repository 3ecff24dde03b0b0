#include "harness/qemu/MachineCode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

namespace lanefuzz::qemu {

static const llvm::Target &backendFor(const llvm::Triple &Triple) {
  [[maybe_unused]] static const bool Initialized = [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmParsers();
    llvm::InitializeAllDisassemblers();
    return true;
  }();
  std::string Ignored;
  return *llvm::TargetRegistry::lookupTarget(Triple, Ignored);
}

namespace {

struct Tables {
  const Architecture &Arch;
  llvm::Triple Triple{Arch.defaultTriple()};
  const llvm::Target &Backend = backendFor(Triple);
  llvm::MCTargetOptions Options{};
  std::unique_ptr<llvm::MCRegisterInfo> Registers{Backend.createMCRegInfo(Triple)};
  std::unique_ptr<llvm::MCAsmInfo> Syntax{Backend.createMCAsmInfo(*Registers, Triple, Options)};
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget{
      Backend.createMCSubtargetInfo(Triple, "", Arch.assemblerFeatures())};
  std::unique_ptr<llvm::MCInstrInfo> Opcodes{Backend.createMCInstrInfo()};
  llvm::SourceMgr Sources{};
  llvm::MCContext Context{Triple, Syntax.get(), Registers.get(), Subtarget.get(), &Sources};
};

} // namespace

Expected<std::string> assemble(const Architecture &Arch, StringRef Text) {
  Tables MC{Arch};
  std::string Problem;
  MC.Sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(Text), {});
  MC.Sources.setDiagHandler(
      [](const llvm::SMDiagnostic &Message, void *Into) {
        *static_cast<std::string *>(Into) =
            (Message.getMessage() + ": " + Message.getLineContents()).str();
      },
      &Problem);
  std::unique_ptr<llvm::MCObjectFileInfo> Sections(
      MC.Backend.createMCObjectFileInfo(MC.Context, false));
  MC.Context.setObjectFileInfo(Sections.get());

  llvm::SmallString<0> Object;
  llvm::raw_svector_ostream Out(Object);
  std::unique_ptr<llvm::MCAsmBackend> Fixups(
      MC.Backend.createMCAsmBackend(*MC.Subtarget, *MC.Registers, MC.Options));
  std::unique_ptr<llvm::MCObjectWriter> Writer = Fixups->createObjectWriter(Out);
  std::unique_ptr<llvm::MCStreamer> Streamer(MC.Backend.createMCObjectStreamer(
      MC.Triple, MC.Context, std::move(Fixups), std::move(Writer),
      std::unique_ptr<llvm::MCCodeEmitter>(MC.Backend.createMCCodeEmitter(*MC.Opcodes, MC.Context)),
      *MC.Subtarget));
  std::unique_ptr<llvm::MCAsmParser> Parser(
      llvm::createMCAsmParser(MC.Sources, MC.Context, *Streamer, *MC.Syntax));
  std::unique_ptr<llvm::MCTargetAsmParser> TargetParser(
      MC.Backend.createMCAsmParser(*MC.Subtarget, *Parser, *MC.Opcodes, MC.Options));
  Parser->setTargetParser(*TargetParser);
  if (Parser->Run(/*NoInitialTextSection=*/false))
    return makeError("cannot assemble: " + Problem);
  return Object.str().str();
}

llvm::StringSet<> opcodesIn(const Architecture &Arch, const LinkedImage &Image) {
  Tables MC{Arch};
  std::unique_ptr<llvm::MCDisassembler> Decoder(
      MC.Backend.createMCDisassembler(*MC.Subtarget, MC.Context));
  llvm::StringSet<> Names;
  for (auto [Address, Size] : Image.Text) {
    ArrayRef<uint8_t> Bytes =
        llvm::arrayRefFromStringRef(Image.Bytes).slice(Address - protocol::ImageAddress, Size);
    for (uint64_t At = 0, Length = 0; At < Size; At += std::max<uint64_t>(Length, 2))
      if (llvm::MCInst I; Decoder->getInstruction(I, Length, Bytes.drop_front(At), Address + At,
                                                  llvm::nulls()) != llvm::MCDisassembler::Fail)
        Names.insert(MC.Opcodes->getName(I.getOpcode()));
  }
  return Names;
}

} // namespace lanefuzz::qemu
