#include "harness/runner/worker/Backend.h"

#include <cstdio>
#include <sstream>

namespace lanefuzz {

static bool refuse(const std::string &Message) {
  std::fprintf(stderr, "llc: error: %s\n", Message.c_str());
  return false;
}

std::string Backend::take(char *Message) const {
  std::string Text = Message ? Message : "";
  LLVM.DisposeMessage(Message);
  return Text;
}

const Backend::Machine *Backend::machineFor(const Order &Job, const char *Triple) {
  const protocol::CompileRequest &Settings = Job.Settings;
  std::string Key = Triple + (' ' + Job.CPU) + ' ' + Job.Features + ' ' + char(Settings.OptLevel) +
                    char(Settings.Relocation) + char(Settings.CodeModel);
  if (auto Found = Machines.find(Key); Found != Machines.end())
    return &Found->second;

  Machine Made;
  Made.Triple = take(*Triple ? LLVM.NormalizeTargetTriple(Triple) : LLVM.GetDefaultTargetTriple());
  LLVMTargetRef Architecture = nullptr;
  char *Message = nullptr;
  if (LLVM.GetTargetFromTriple(Made.Triple.c_str(), &Architecture, &Message)) {
    refuse("unable to get target for '" + Made.Triple + "': " + take(Message));
    return nullptr;
  }
  Made.Handle = LLVM.CreateTargetMachine(
      Architecture, Made.Triple.c_str(), Job.CPU.c_str(), Job.Features.c_str(),
      LLVMCodeGenOptLevel(Settings.OptLevel), LLVMRelocMode(Settings.Relocation),
      LLVMCodeModel(Settings.CodeModel));
  LLVMTargetDataRef Layout = LLVM.CreateTargetDataLayout(Made.Handle);
  Made.Layout = take(LLVM.CopyStringRepOfTargetData(Layout));
  LLVM.DisposeTargetData(Layout);
  return &Machines.emplace(std::move(Key), std::move(Made)).first->second;
}

LLVMModuleRef Backend::parse(std::string_view Text, const Machine *For,
                             LLVMContextRef Context) const {
  // The parser takes default alignments from the layout. This stays on line 1, to keep line
  // numbers.
  bool IsBitcode = Text.starts_with("BC\xC0\xDE") || Text.starts_with("\xDE\xC0\x17\x0B");
  std::string Whole = For && !IsBitcode ? "target datalayout = \"" + For->Layout + "\" " : "";
  Whole += Text;
  LLVMModuleRef M = nullptr;
  char *Message = nullptr;
  if (!LLVM.ParseIRInContext(
          Context,
          LLVM.CreateMemoryBufferWithMemoryRangeCopy(Whole.data(), Whole.size(), "<stdin>"), &M,
          &Message))
    return M;
  refuse("llc: " + take(Message));
  return nullptr;
}

/// llc appends -mattr to a function's own features. The C API would let the attribute win.
void Backend::appendFeatures(LLVMModuleRef M, LLVMContextRef Context,
                             const std::string &Features) const {
  constexpr std::string_view Key = "target-features";
  for (LLVMValueRef F = LLVM.GetFirstFunction(M); F; F = LLVM.GetNextFunction(F)) {
    LLVMAttributeRef Own =
        LLVM.GetStringAttributeAtIndex(F, LLVMAttributeFunctionIndex, Key.begin(), Key.size());
    if (!Own)
      continue;
    unsigned Size = 0;
    const char *Value = LLVM.GetStringAttributeValue(Own, &Size);
    std::string All = Size ? std::string(Value, Size) + "," + Features : Features;
    LLVM.AddAttributeAtIndex(
        F, LLVMAttributeFunctionIndex,
        LLVM.CreateStringAttribute(Context, Key.begin(), Key.size(), All.data(), All.size()));
  }
}

void Backend::setMachineVerifier(bool On) {
  if (On == Verifying)
    return;
  const char *Args[] = {"llc", On ? "-verify-machineinstrs=true" : "-verify-machineinstrs=false"};
  LLVM.ParseCommandLineOptions(2, Args, "");
  Verifying = On;
}

void Backend::setOptions(const std::string &Words) {
  if (Words == Options)
    return;
  std::istringstream Stream(Words);
  for (std::string Word; Stream >> Word;) {
    const char *Args[] = {"llc", Word.c_str()};
    LLVM.ParseCommandLineOptions(2, Args, "");
  }
  Options = Words;
}

bool Backend::compile(const Order &Job, LLVMContextRef Context, std::string &Output) {
  std::string Triple = Job.Triple;
  if (Triple.empty()) {
    LLVMContextRef Own = LLVM.ContextCreate();
    LLVMModuleRef First = parse(Job.Text, nullptr, Own);
    Triple = First ? LLVM.GetTarget(First) : "";
    LLVM.ContextDispose(Own);
    if (!First)
      return false;
  }
  const Machine *For = machineFor(Job, Triple.c_str());
  LLVMModuleRef M = For ? parse(Job.Text, For, Context) : nullptr;
  if (!M)
    return false;
  LLVM.SetTarget(M, For->Triple.c_str());
  char *Message = nullptr;
  bool Broken = LLVM.VerifyModule(M, LLVMReturnStatusAction, &Message);
  std::string Complaints = take(Message);
  if (Broken) {
    std::fputs(Complaints.c_str(), stderr);
    return refuse("'<stdin>': input module cannot be verified");
  }
  if (!Job.Features.empty())
    appendFeatures(M, Context, Job.Features);
  setMachineVerifier(Job.Settings.VerifyMachineCode);
  setOptions(Job.Options);

  bool Assembly = Job.Settings.What == protocol::Task::Assembly;
  LLVM.SetTargetMachineAsmVerbosity(For->Handle, Assembly);
  LLVMMemoryBufferRef Code = nullptr;
  if (LLVM.TargetMachineEmitToMemoryBuffer(
          For->Handle, M, Assembly ? LLVMAssemblyFile : LLVMObjectFile, &Message, &Code))
    return refuse(take(Message));
  Output.assign(LLVM.GetBufferStart(Code), LLVM.GetBufferSize(Code));
  LLVM.DisposeMemoryBuffer(Code);
  return true;
}

bool Backend::run(const Order &Job, std::string &Output) {
  if (Job.Settings.What == protocol::Task::FilterIntrinsics) {
    for (size_t Start = 0, End; (End = Job.Text.find('\n', Start)) != Job.Text.npos;
         Start = End + 1)
      if (std::string Name(Job.Text.substr(Start, End - Start));
          LLVM.LookupIntrinsicID(Name.c_str(), Name.size()))
        Output += Name + '\n';
    return true;
  }
  LLVMContextRef Context = LLVM.ContextCreate();
  bool Compiled = compile(Job, Context, Output);
  LLVM.ContextDispose(Context); // And with it the module.
  return Compiled;
}

} // namespace lanefuzz
