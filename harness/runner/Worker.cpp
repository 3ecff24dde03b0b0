#include "harness/runner/Worker.h"

#include "harness/runner/CompilerError.h"
#include "harness/toolchain/Launch.h"

#include "llvm-c/TargetMachine.h"
#include "llvm/ADT/StringExtras.h"

#include <csignal>

namespace lanefuzz {
using protocol::CompileRequest;

namespace {
/// The flags that the worker takes, and what each sets in a request.
struct KnownFlag {
  StringRef Flag;
  void (*Apply)(CompileRequest &);
};
} // namespace

static constexpr KnownFlag KnownFlags[] = {
    {"-verify-machineinstrs", [](CompileRequest &R) { R.VerifyMachineCode = true; }},
    {"-relocation-model=static", [](CompileRequest &R) { R.Relocation = LLVMRelocStatic; }},
    {"-relocation-model=pic", [](CompileRequest &R) { R.Relocation = LLVMRelocPIC; }},
    {"-code-model=small", [](CompileRequest &R) { R.CodeModel = LLVMCodeModelSmall; }},
    {"-code-model=medium", [](CompileRequest &R) { R.CodeModel = LLVMCodeModelMedium; }},
    {"-code-model=large", [](CompileRequest &R) { R.CodeModel = LLVMCodeModelLarge; }},
};

static const KnownFlag *lookUp(StringRef Flag) {
  const auto *Found =
      llvm::find_if(KnownFlags, [&](const KnownFlag &Row) { return Row.Flag == Flag; });
  return Found == std::end(KnownFlags) ? nullptr : Found;
}

/// llc has the selector in options of the whole process, and so must the worker: the C API's
/// settings are overridden by the pass pipeline, and releases before 18 lack them.
static bool isProcessOption(StringRef Flag) {
  return Flag.consume_front("-global-isel-abort=") && (Flag == "0" || Flag == "1" || Flag == "2");
}

static std::string processOptions(const Target &Tgt) {
  std::vector<std::string> Options = selectorFlags(Tgt.ISel);
  llvm::copy_if(Tgt.Flags, std::back_inserter(Options), isProcessOption);
  return llvm::join(Options, " ");
}

std::string Worker::foreignFlag(const Target &Tgt) {
  if (Tgt.CPU == "native")
    return "-mcpu=native";
  auto Found = llvm::find_if_not(
      Tgt.Flags, [](StringRef Flag) { return lookUp(Flag) || isProcessOption(Flag); });
  return Found == Tgt.Flags.end() ? "" : *Found;
}

Error Worker::trace(PatchedCode Patched) {
  Code = std::move(Patched);
  Error Failure = start();
  if (Failure)
    Code.reset();
  return Failure;
}

Error Worker::start() {
  LF_TRY(Ends, makeSocketPair());
  SandboxedCommand Command = workerCommand(Library, Bounds, Symbolize);
  Command.Stop = Stop;
  Command.Bounds.Seconds = 0; // It keeps the time of each compile itself.
  std::vector<int> Passed = {Ends.Theirs.get()};
  Descriptor Offsets;
  if (Code) {
    StringRef Bytes(reinterpret_cast<const char *>(Code->Watched.data()),
                    Code->Watched.size() * sizeof(uint32_t));
    LF_CHECK(makeMemoryFile(Bytes).moveInto(Offsets));
    llvm::append_values(Command.Args, "--coverage", std::to_string(Code->Address));
    llvm::append_values(Passed, Code->FD, Offsets.get());
  }
  LF_CHECK(Confined::start(Command, Passed).moveInto(Process));
  Socket = std::move(Ends.Ours);
  Ends.Theirs = {};
  auto Greeting = receive(/*Seconds=*/600);
  if (Greeting && *Greeting)
    return Error::success();
  std::string Said = Process->takeErr();
  Process.reset();
  if (!Greeting)
    return Greeting.takeError();
  return llvm::make_error<CompilerError>(CompilerError::Kind::Broken, Library,
                                         "the worker cannot use it: " +
                                             StringRef(Said).trim().split('\n').first.str());
}

Expected<std::optional<ProcessResult>> Worker::receive(double Seconds) {
  LF_TRY(Ready, Process->waitFor(Socket.get(), Seconds));
  protocol::Reply Head;
  if (!Ready || !protocol::receiveAll(Socket.get(), &Head, sizeof(Head)) ||
      Head.Size > Bounds.Output)
    return std::nullopt;
  ProcessResult Result;
  Result.Out.resize(Head.Size);
  std::vector<uint32_t> Hits(Head.Blocks);
  if (!protocol::receiveAll(Socket.get(), Result.Out.data(), Head.Size) ||
      !protocol::receiveAll(Socket.get(), Hits.data(), Head.Blocks * sizeof(uint32_t)))
    return std::nullopt;
  Watched.clear();
  for (uint32_t Hit : Hits)
    (Hit & protocol::WatchedBit ? Watched : Blocks).push_back(Hit & ~protocol::WatchedBit);
  setEnding(Result, Head.Status);
  if (Result.How == Ending::Signaled && Result.Code == SIGPROF)
    Result.How = Ending::TimedOut;
  Result.Seconds = Head.Seconds;
  Result.Err = Process->takeErr();
  return Result;
}

std::string Worker::request(protocol::Task What, const Target &Tgt, StringRef Text,
                            double Seconds) {
  CompileRequest Head{
      .What = What, .OptLevel = uint8_t(Tgt.OptLevel.value_or(2)), .Seconds = Seconds};
  for (const std::string &Flag : Tgt.Flags)
    if (const KnownFlag *Known = lookUp(Flag))
      Known->Apply(Head);
  std::string Message(sizeof(Head), '\0');
  for (const std::string &Field :
       {Tgt.Triple, Tgt.CPU, llvm::join(Tgt.Features, ","), processOptions(Tgt)})
    Message.append(Field.c_str(), Field.size() + 1);
  Message += Text;
  Head.Size = Message.size() - sizeof(Head);
  std::memcpy(Message.data(), &Head, sizeof(Head));
  return Message;
}

Expected<ProcessResult> Worker::run(protocol::Task What, const Target &Tgt, StringRef Text,
                                    double Seconds) {
  std::string Message = request(What, Tgt, Text, Seconds);
  // An option that has been given cannot be unset.
  if (std::string Wanted = processOptions(Tgt); Wanted != Options) {
    if (!Options.empty())
      Process.reset();
    Options = std::move(Wanted);
  }
  // A worker can be ended from outside between two cases, so one that is gone gets a second try.
  for (bool LastTry = !Process;; LastTry = true) {
    if (!Process)
      LF_CHECK(start());
    protocol::sendAll(Socket.get(), Message.data(), Message.size());
    // Its own limit is on processor time. This one is for a compile that sleeps for ever.
    auto Answer = receive(20 * Seconds + 30);
    if (Answer && *Answer) {
      // LLVM warns of an unknown CPU or feature once for each target machine, which is then kept.
      if (StringRef((*Answer)->Err).contains("is not a recognized"))
        Process.reset();
      return std::move(**Answer);
    }
    ProcessResult Lost{.How = Ending::TimedOut, .Err = Process->takeErr()};
    Process.reset();
    if (!Answer)
      return Answer.takeError();
    if (LastTry)
      return Lost;
  }
}

} // namespace lanefuzz
