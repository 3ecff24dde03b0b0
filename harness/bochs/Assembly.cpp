#include "harness/bochs/Assembly.h"

#include "harness/model/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

#include <re2/re2.h>

namespace lanefuzz::bochs {

constexpr unsigned IntelSyntax = 1;

static const llvm::Target &x86Target() {
  static const llvm::Target *const Found = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmParser();
    LLVMInitializeX86Disassembler();
    std::string Problem;
    return llvm::TargetRegistry::lookupTarget(llvm::Triple(DefaultTriple), Problem);
  }();
  return *Found;
}

struct Assembler::Tables {
  const llvm::Target &Target = x86Target();
  llvm::Triple Triple{DefaultTriple};
  llvm::MCTargetOptions Options;
  std::unique_ptr<llvm::MCRegisterInfo> Registers{Target.createMCRegInfo(Triple)};
  std::unique_ptr<llvm::MCAsmInfo> Syntax{Target.createMCAsmInfo(*Registers, Triple, Options)};
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget{Target.createMCSubtargetInfo(Triple, "", "")};
  std::unique_ptr<llvm::MCInstrInfo> Opcodes{Target.createMCInstrInfo()};
  llvm::MCContext Context{Triple, Syntax.get(), Registers.get(), Subtarget.get()};
  std::unique_ptr<llvm::MCDisassembler> Decoder{Target.createMCDisassembler(*Subtarget, Context)};
  std::unique_ptr<llvm::MCInstPrinter> Printer{
      Target.createMCInstPrinter(Triple, IntelSyntax, *Syntax, *Opcodes, *Registers)};
};

Assembler::Assembler() : X86(std::make_unique<Tables>()) {}
Assembler::~Assembler() = default;

unsigned Assembler::opcodeCount() const { return X86->Opcodes->getNumOpcodes(); }
StringRef Assembler::opcodeName(unsigned Opcode) const { return X86->Opcodes->getName(Opcode); }

std::string Instruction::text() const {
  std::string Text = Mnemonic;
  for (auto [Index, Operand] : llvm::enumerate(Operands))
    Text += Index ? ", " + Operand : " " + Operand + " " + masking();
  return Text;
}

static Expected<std::string> textSectionOf(StringRef Object) {
  LF_TRY(File, llvm::object::ELF64LEFile::create(Object));
  LF_TRY(Sections, File.sections());
  for (const auto &Section : Sections)
    if (Section.sh_flags & llvm::ELF::SHF_EXECINSTR) {
      LF_TRY(Contents, File.getSectionContents(Section));
      return llvm::toStringRef(Contents).str();
    }
  return std::string();
}

Expected<std::string> Assembler::assemble(StringRef Text) const {
  std::string Problem;
  llvm::SourceMgr Sources;
  Sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(Text), {});
  Sources.setDiagHandler(
      [](const llvm::SMDiagnostic &Message, void *Into) {
        *static_cast<std::string *>(Into) =
            (Message.getMessage() + ": " + Message.getLineContents()).str();
      },
      &Problem);
  const llvm::Target &Target = X86->Target;
  llvm::MCContext Context(X86->Triple, X86->Syntax.get(), X86->Registers.get(),
                          X86->Subtarget.get(), &Sources);
  std::unique_ptr<llvm::MCObjectFileInfo> Sections(Target.createMCObjectFileInfo(Context, false));
  Context.setObjectFileInfo(Sections.get());

  llvm::SmallString<0> Object;
  llvm::raw_svector_ostream Out(Object);
  std::unique_ptr<llvm::MCAsmBackend> Backend(
      Target.createMCAsmBackend(*X86->Subtarget, *X86->Registers, X86->Options));
  std::unique_ptr<llvm::MCObjectWriter> Writer = Backend->createObjectWriter(Out);
  std::unique_ptr<llvm::MCStreamer> Streamer(Target.createMCObjectStreamer(
      X86->Triple, Context, std::move(Backend), std::move(Writer),
      std::unique_ptr<llvm::MCCodeEmitter>(Target.createMCCodeEmitter(*X86->Opcodes, Context)),
      *X86->Subtarget));
  std::unique_ptr<llvm::MCAsmParser> Parser(
      llvm::createMCAsmParser(Sources, Context, *Streamer, *X86->Syntax));
  std::unique_ptr<llvm::MCTargetAsmParser> X86Parser(
      Target.createMCAsmParser(*X86->Subtarget, *Parser, *X86->Opcodes, X86->Options));
  Parser->setTargetParser(*X86Parser);
  Parser->setAssemblerDialect(IntelSyntax);
  if (Parser->Run(/*NoInitialTextSection=*/false))
    return makeError("cannot assemble: " + Problem);
  return textSectionOf(Object);
}

/// Fills in all but the address, the size and the opcode, from what LLVM's printer wrote.
static void parse(Instruction &I, std::string Text) {
  static const RE2 Relative(R"(\[rip(?: ([-+]) (\d+))?\])"), Mask(R"( ?(\{k\d\})( ?\{z\})?)");
  std::string Sign, Distance, Zeroing;
  if (RE2::PartialMatch(Text, Relative, &Sign, &Distance)) {
    int64_t Displacement = 0;
    llvm::to_integer((Sign == "-" ? "-" : "") + Distance, Displacement);
    RE2::Replace(&Text, Relative, "[" + std::to_string(I.Address + I.Size + Displacement) + "]");
  }
  if (RE2::PartialMatch(Text, Mask, &I.Mask, &Zeroing))
    RE2::Replace(&Text, Mask, "");
  I.Zeroing = !Zeroing.empty();
  // Tabs stand before the mnemonic, each of its prefixes, and the operands.
  auto [Mnemonic, Operands] = StringRef(Text).trim().rsplit('\t');
  I.Mnemonic = Mnemonic;
  if (!Operands.empty())
    for (StringRef Operand : llvm::split(Operands, ", "))
      I.Operands.push_back(Operand.trim().str());
}

std::vector<Instruction> Assembler::find(const LinkedImage &Image,
                                         llvm::function_ref<bool(unsigned)> Wanted) const {
  std::vector<Instruction> Found;
  for (auto [Start, Length] : Image.Text) {
    ArrayRef<uint8_t> Bytes =
        llvm::arrayRefFromStringRef(Image.Bytes).slice(Start - protocol::ImageAddress, Length);
    for (uint64_t Offset = 0, Size = 0; Offset < Length; Offset += Size) {
      llvm::MCInst Decoded;
      bool Known =
          X86->Decoder->getInstruction(Decoded, Size, Bytes.drop_front(Offset), Start + Offset,
                                       llvm::nulls()) == llvm::MCDisassembler::Success;
      if (!Known) { // Nothing after it can be told from its operands.
        if (Wanted(Undecodable))
          Found.push_back({Start + Offset, Length - Offset, Undecodable});
        break;
      }
      if (!Wanted(Decoded.getOpcode()))
        continue;
      std::string Text;
      llvm::raw_string_ostream Out(Text);
      X86->Printer->printInst(&Decoded, Start + Offset, "", *X86->Subtarget, Out);
      parse(Found.emplace_back(Start + Offset, Size, Decoded.getOpcode()), std::move(Text));
    }
  }
  return Found;
}

} // namespace lanefuzz::bochs
