#include "harness/ir/Parse.h"

#include "harness/ir/NewerSyntax.h"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

namespace lanefuzz {

bool isBitcode(StringRef IR) {
  return IR.size() >= 4 && llvm::isBitcode(IR.bytes_begin(), IR.bytes_end());
}

static Error verifierError(StringRef Messages) {
  auto [Complaint, Rest] = Messages.split('\n');
  StringRef Subject = Rest.split('\n').first.trim();
  return makeError(Complaint + (Subject.empty() ? "" : ": ") + Subject.take_front(200));
}

Error verifyIR(const llvm::Module &M) {
  std::string Messages;
  llvm::raw_string_ostream OS(Messages);
  return llvm::verifyModule(M, &OS) ? verifierError(Messages) : Error::success();
}

static Expected<std::unique_ptr<llvm::Module>> parseText(StringRef IR, llvm::LLVMContext &Context,
                                                         llvm::DataLayoutCallbackTy Layout,
                                                         int &ErrorLine) {
  llvm::SourceMgr Sources;
  Sources.setDiagHandler([](const llvm::SMDiagnostic &, void *) {}); // Warnings.
  unsigned ID = Sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(IR), {});
  auto M = std::make_unique<llvm::Module>("", Context);
  llvm::SMDiagnostic Problem;
  llvm::LLParser Parser(Sources.getMemoryBuffer(ID)->getBuffer(), Sources, Problem, M.get(),
                        nullptr, Context);
  // The debug info upgrade would end the process on a module that does not verify.
  if (!Parser.Run(/*UpgradeDebugInfo=*/false, Layout))
    return M;
  ErrorLine = Problem.getLineNo();
  return makeError(Twine(ErrorLine) + ":" + Twine(Problem.getColumnNo() + 1) + ": " +
                   Problem.getMessage());
}

/// Sets ErrorLine if the parser refuses IR, and leaves it alone if the verifier does.
static Expected<std::unique_ptr<llvm::Module>>
parseAndVerify(StringRef IR, llvm::LLVMContext &Context, StringRef Triple, int &ErrorLine) {
  auto Layout = [&](StringRef Own, StringRef OwnLayout) -> std::optional<std::string> {
    if (!OwnLayout.empty())
      return std::nullopt;
    StringRef Name = !Triple.empty() ? Triple : !Own.empty() ? Own : DefaultTriple;
    llvm::Triple Parsed(llvm::Triple::normalize(Name));
    if (Parsed.getArch() == llvm::Triple::UnknownArch)
      return std::nullopt;
    return Parsed.computeDataLayout();
  };
  LF_TRY(M, isBitcode(IR) ? llvm::parseBitcodeFile(llvm::MemoryBufferRef(IR, ""), Context,
                                                   llvm::ParserCallbacks(Layout))
                          : parseText(IR, Context, Layout, ErrorLine));
  if (!Triple.empty())
    M->setTargetTriple(llvm::Triple(llvm::Triple::normalize(Triple)));

  std::string Messages;
  llvm::raw_string_ostream OS(Messages);
  bool BrokenDebugInfo = false;
  if (llvm::verifyModule(*M, &OS, &BrokenDebugInfo))
    return verifierError(Messages);
  if (BrokenDebugInfo) // llc, too, only warns and drops it.
    llvm::StripDebugInfo(*M);
  return std::move(M);
}

Expected<std::unique_ptr<llvm::Module>> parseIR(StringRef IR, llvm::LLVMContext &Context,
                                                StringRef Triple) {
  int Line = INT_MAX, RespelledLine = INT_MAX;
  auto AsGiven = parseAndVerify(IR, Context, Triple, Line);
  if (AsGiven || isBitcode(IR))
    return AsGiven;
  // If neither spelling is read, the error is that of the one that got further.
  auto Respelled = parseAndVerify(fromNewerSyntax(IR), Context, Triple, RespelledLine);
  bool IsBetter = Respelled || RespelledLine > Line;
  llvm::consumeError((IsBetter ? AsGiven : Respelled).takeError());
  return std::move(IsBetter ? Respelled : AsGiven);
}

bool linkedParserAccepts(StringRef IR) {
  llvm::LLVMContext Context;
  int Line = 0;
  return !llvm::errorToBool(parseAndVerify(IR, Context, {}, Line).takeError());
}

} // namespace lanefuzz
