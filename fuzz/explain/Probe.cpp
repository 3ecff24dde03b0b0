#include "fuzz/explain/Probe.h"

#include "harness/runner/Worker.h"
#include "harness/support/Paths.h"
#include "harness/toolchain/Launch.h"

#include <csignal>

namespace lanefuzz {

/// Each target that the server is set up for makes its forks slower, so it starts afresh after
/// these.
static constexpr size_t MaxWarmTargets = 16;

Error Probe::start() {
  LF_TRY(Ends, makeSocketPair());
  SandboxedCommand Command = workerCommand(Library, Bounds);
  Command.Args.end()[-2] = helperProgram("lanefuzz-probe");
  Command.Stop = Stop;
  Command.Bounds.Seconds = 0; // It keeps the time of each compile itself.
  LF_CHECK(Confined::start(Command, {Ends.Theirs.get()}).moveInto(Process));
  Socket = std::move(Ends.Ours);
  Warmed.clear();
  return Error::success();
}

template <typename Container> static bool receive(int FD, Container &Items, size_t Count) {
  Items.resize(Count);
  return protocol::receiveAll(FD, Items.data(), Count * sizeof(Items[0]));
}

static std::optional<ProbeRun> receiveRun(int FD) {
  probe::Reply Head;
  ProbeRun Run;
  std::vector<probe::Event> Events;
  if (!protocol::receiveAll(FD, &Head, sizeof(Head)) ||
      !receive(FD, Run.Compile.Out, Head.OutputBytes) ||
      !receive(FD, Run.Reached, Head.Addresses) || !receive(FD, Events, Head.Events))
    return std::nullopt;
  for (const probe::Event &Each : Events)
    if (Each.Depth > 0)
      Run.Events.push_back({Each.Argument, ArrayRef(Each.Frames).take_front(Each.Depth)});
  setEnding(Run.Compile, Head.Status);
  if (Run.Compile.How == Ending::Signaled && Run.Compile.Code == SIGPROF)
    Run.Compile.How = Ending::TimedOut;
  Run.Compile.Seconds = Head.Seconds;
  return Run;
}

Expected<ProbeRun> Probe::exchange(const probe::Request &Head, StringRef Body, double Seconds) {
  if (!Process)
    LF_CHECK(start());
  protocol::sendAll(Socket.get(), &Head, sizeof(Head));
  protocol::sendAll(Socket.get(), Body.data(), Body.size());
  // Its own limit is on processor time. This one is for a compile that sleeps for ever.
  Expected<bool> Answered = Process->waitFor(Socket.get(), 20 * Seconds + 10);
  std::optional<ProbeRun> Run = Answered && *Answered ? receiveRun(Socket.get()) : std::nullopt;
  std::string Log = Process->takeErr();
  if (Run) {
    Run->Compile.Err = std::move(Log);
    return std::move(*Run);
  }
  Process.reset();
  if (!Answered)
    return Answered.takeError();
  if (!*Answered)
    return ProbeRun{{.How = Ending::TimedOut}};
  return makeError("lanefuzz-probe cannot use " + Library + ": " +
                   StringRef(Log).trim().split('\n').first);
}

Error Probe::warmUp(const Target &Tgt) {
  if (Process && llvm::is_contained(Warmed, Tgt))
    return Error::success();
  if (Warmed.size() >= MaxWarmTargets)
    Process.reset();
  std::string Body = Worker::request(protocol::Task::Object, Tgt,
                                     "define i32 @f(i32 %x) { ret i32 %x }", Bounds.Seconds);
  LF_CHECK(exchange({.WarmUp = true}, Body, Bounds.Seconds).takeError());
  Warmed.push_back(Tgt);
  return Error::success();
}

template <typename T> static StringRef bytesOf(const std::vector<T> &Items) {
  return {reinterpret_cast<const char *>(Items.data()), Items.size() * sizeof(T)};
}

Expected<ProbeRun> Probe::run(const Case &C, ProbeOptions Options) {
  std::vector<probe::Patch> Patches;
  for (const Cure &Each : Options.Cures)
    Patches.push_back({Each.Address, Each.How});
  std::vector<uint32_t> &Breakpoints = Options.Breakpoints;
  if (!llvm::is_sorted(Breakpoints))
    llvm::sort(Breakpoints);
  Breakpoints.erase(llvm::unique(Breakpoints), Breakpoints.end());
  std::string Flags;
  for (const std::string &Flag : selectorFlags(C.Tgt.ISel))
    Flags += Flag + '\0';
  for (const std::string &Flag : C.Tgt.Flags)
    if (!Worker::foreignFlag({.Flags = {Flag}}).empty())
      Flags += Flag + '\0';

  probe::Request Head{.FinalStack = Options.FinalStack,
                      .Records = Options.Records,
                      .Patches = uint32_t(Patches.size()),
                      .Breakpoints = uint32_t(Breakpoints.size()),
                      .OptionBytes = uint32_t(Flags.size()),
                      .Delay = Options.Delay};
  auto What = Options.Output == Emit::Object ? protocol::Task::Object : protocol::Task::Assembly;
  return exchange(Head,
                  (bytesOf(Patches) + bytesOf(Breakpoints) + Flags +
                   Worker::request(What, C.Tgt, C.IR, Options.Seconds))
                      .str(),
                  Options.Seconds);
}

} // namespace lanefuzz
