#include "harness/sandbox/Confined.h"
#include "harness/sandbox/Report.h"
#include "harness/support/Clock.h"
#include "harness/support/Paths.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace lanefuzz {

bool scratchIsWritable() { return landlockVersion() != 0; }

void setEnding(ProcessResult &Result, int Status) {
  Result.How = WIFSIGNALED(Status) ? Ending::Signaled : Ending::Exited;
  Result.Code = WIFSIGNALED(Status) ? WTERMSIG(Status) : WEXITSTATUS(Status);
  if (Result.How == Ending::Signaled && Result.Code == SIGXFSZ)
    Result.How = Ending::TooMuchOutput;
}

Expected<std::unique_ptr<Confined>> Confined::start(const SandboxedCommand &Command,
                                                    ArrayRef<int> Passed,
                                                    const SandboxExtras &Extras) {
  LF_TRY(Input, makeMemoryFile(Command.Input));
  LF_TRY(Out, makePipe());
  LF_TRY(Err, makePipe());
  LF_TRY(Lifeline, makeSocketPair());
  std::vector<int> Descriptors = {Input.get(), Extras.Output < 0 ? Out.Theirs.get() : Extras.Output,
                                  Err.Theirs.get(), Lifeline.Theirs.get()};
  llvm::append_range(Descriptors, Passed);

  const Limits &Bounds = Command.Bounds;
  std::vector<std::string> Args = {helperProgram("lanefuzz-sandbox"),
                                   std::to_string(uint64_t(std::ceil(Bounds.Seconds * 1000))),
                                   std::to_string(Bounds.Memory),
                                   std::to_string(Bounds.Output),
                                   Command.Scratch,
                                   Extras.Device};
  llvm::append_range(Args, Command.Args);
  std::vector<std::string> Environment = Command.Environment;
  if (!Command.Scratch.empty())
    Environment.push_back("TMPDIR=" + Command.Scratch);
  LF_TRY(Launcher, spawn(Args, Descriptors, Environment));

  auto Self = std::make_unique<Confined>();
  Self->Program = Command.Args.front();
  Self->OutputLimit = Bounds.Output;
  Self->Stop = Command.Stop;
  Self->Launcher = Launcher;
  Self->Lifeline = std::move(Lifeline.Ours);
  Self->OutPipe = std::move(Out.Ours);
  Self->ErrPipe = std::move(Err.Ours);
  return Self;
}

Confined::~Confined() {
  if (!Launcher)
    return;
  shutdown(Lifeline.get(), SHUT_WR);
  reap(Launcher);
}

void Confined::collect() {
  constexpr size_t Half = 512 << 10;
  if (!readAvailable(OutPipe.get(), Out))
    OutPipe = {};
  size_t Before = Err.size();
  if (!readAvailable(ErrPipe.get(), Err))
    ErrPipe = {};
  ErrBytes += Err.size() - Before;
  if (Err.size() > 2 * Half)
    Err.erase(Half, Err.size() - 2 * Half);
}

std::string Confined::takeErr() {
  collect();
  ErrBytes = 0;
  return std::exchange(Err, {});
}

std::string Confined::lastWords(StringRef Heading) {
  std::string Text = takeErr();
  StringRef Trimmed = StringRef(Text).rtrim();
  if (!Heading.empty() && Trimmed.contains(Heading))
    return Trimmed.split(Heading).second.split('\n').first.str();
  return Trimmed.empty() ? "it gave no reason" : Trimmed.substr(Trimmed.rfind('\n') + 1).str();
}

Expected<bool> Confined::waitFor(int FD, double Seconds) {
  for (Stopwatch Waited; Waited.seconds() < Seconds && Out.size() + ErrBytes <= OutputLimit;) {
    if (stopRequested(Stop))
      return makeError("interrupted");
    pollfd Events[] = {{FD, POLLIN, 0}, {OutPipe.get(), POLLIN, 0}, {ErrPipe.get(), POLLIN, 0}};
    poll(Events, 3, 50);
    if (Events[1].revents || Events[2].revents)
      collect();
    else if (Events[0].revents)
      return true;
  }
  return false;
}

Expected<ProcessResult> Confined::finish() {
  LF_TRY(Ended, waitFor(Lifeline.get()));
  ProcessResult Result;
  Result.How = Ending::TooMuchOutput;
  if (Ended) {
    LaunchReport Report;
    if (recv(Lifeline.get(), &Report, sizeof(Report), MSG_WAITALL) != sizeof(Report))
      return makeError("the sandbox round " + Program + " ended without a result");
    if (Report.StartError) {
      errno = Report.StartError;
      return systemError("cannot run " + Program + " in the sandbox");
    }
    setEnding(Result, Report.Status);
    if (Report.TimedOut)
      Result.How = Ending::TimedOut;
    Result.Seconds = Report.Seconds;
  }
  Result.Err = takeErr();
  Result.Out = std::move(Out);
  return Result;
}

Expected<ProcessResult> runSandboxed(const SandboxedCommand &Command) {
  LF_TRY(Process, Confined::start(Command));
  return Process->finish();
}

} // namespace lanefuzz
