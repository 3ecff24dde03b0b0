#include "harness/executor/ProcessExecutor.h"

#include "harness/executor/RemoteExecutor.h"
#include "harness/model/Outcome.h"
#include "harness/sandbox/Confined.h"
#include "harness/support/Paths.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

#include <sys/socket.h>

namespace lanefuzz {
namespace {

/// How much longer code may take under a user-mode emulator.
constexpr unsigned EmulatorSlowdown = 10;

class ProcessExecutor : public RemoteExecutor {
public:
  ProcessExecutor(std::vector<std::string> Emulator, const StopFlag *Stop, std::string Helper)
      : RemoteExecutor(Stop), Emulator(std::move(Emulator)), Helper(std::move(Helper)) {}

  std::string name() const override {
    return Emulator.empty() ? NativeExecutor : llvm::sys::path::filename(Emulator[0]).str();
  }
  Expected<const llvm::StringSet<> &> features() override;

private:
  Expected<std::string> start() override;
  void stop() override { Child.reset(); }
  Expected<std::optional<std::string>> exchange(StringRef Request, uint64_t Milliseconds) override;
  Expected<std::optional<std::string>> receive(double Seconds);

  /// Empty for this CPU.
  std::vector<std::string> Emulator;
  std::string Helper;
  std::unique_ptr<Confined> Child;
  Descriptor Socket;
};

} // namespace

Expected<const llvm::StringSet<> &> ProcessExecutor::features() {
  if (!Emulator.empty())
    return RemoteExecutor::features();
  // The answer is the same as the program's, and costs no process.
  static const llvm::StringSet<> Host = [] {
    llvm::StringSet<> Names;
    for (const auto &[Name, Present] : llvm::sys::getHostCPUFeatures())
      if (Present)
        Names.insert(Name);
    return Names;
  }();
  return Host;
}

Expected<std::string> ProcessExecutor::start() {
  LF_TRY(Ends, makeSocketPair());
  SandboxedCommand Command{.Args = {helperProgram(Helper)}, .Bounds = {.Seconds = 0}, .Stop = Stop};
  if (!Emulator.empty()) {
    llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName(Emulator[0]);
    if (!Program)
      return makeError(Emulator[0] + " is not on the PATH");
    Command.Args.insert(Command.Args.begin(), Emulator.begin(), Emulator.end());
    Command.Args[0] = *Program;
    Command.Args.push_back(std::to_string(EmulatorSlowdown));
  }
  LF_CHECK(Confined::start(Command, {Ends.Theirs.get()}).moveInto(Child));
  Socket = std::move(Ends.Ours);
  Ends.Theirs = {};
  LF_TRY(Greeting, receive(GraceSeconds));
  if (Greeting)
    return std::move(*Greeting);
  return makeError("the executor did not start: " + Child->lastWords());
}

Expected<std::optional<std::string>> ProcessExecutor::receive(double Seconds) {
  std::string Message;
  char Block[1 << 16];
  for (uint64_t Size = 0; Message.size() < sizeof Size + Size;) {
    LF_TRY(Ready, Child->waitFor(Socket.get(), Seconds));
    ssize_t Count = Ready ? recv(Socket.get(), Block, sizeof Block, 0) : 0;
    if (Count <= 0)
      return std::nullopt;
    Message.append(Block, Count);
    if (Message.size() >= sizeof Size)
      Size = llvm::support::endian::read64le(Message.data());
    if (Size > protocol::MaxMessageSize)
      return std::nullopt;
  }
  return Message.substr(sizeof(uint64_t));
}

Expected<std::optional<std::string>> ProcessExecutor::exchange(StringRef Request,
                                                               uint64_t Milliseconds) {
  while (!Request.empty()) {
    ssize_t Count = llvm::sys::RetryAfterSignal(-1, send, Socket.get(), Request.data(),
                                                Request.size(), MSG_NOSIGNAL);
    if (Count <= 0)
      return std::nullopt;
    Request = Request.drop_front(Count);
  }
  return receive(GraceSeconds + Milliseconds / 1000.0 * 5 * EmulatorSlowdown);
}

std::unique_ptr<Executor> makeNativeExecutor(const StopFlag *Stop) {
  return std::make_unique<ProcessExecutor>(std::vector<std::string>(), Stop, "lanefuzz-executor");
}

std::unique_ptr<Executor> makeUserModeExecutor(std::vector<std::string> Command,
                                               const StopFlag *Stop, std::string Program) {
  return std::make_unique<ProcessExecutor>(std::move(Command), Stop, std::move(Program));
}

} // namespace lanefuzz
