// lanefuzz-probe LIBRARY
//
// A fork server for experiments on the libLLVM under test. Each compile has a process of its own,
// with its own patches and breakpoints in a private copy of the library's code.
#include "fuzz/explain/probe/Tracer.h"
#include "harness/runner/worker/Serving.h"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

using namespace lanefuzz;
using namespace lanefuzz::probe;
using protocol::receiveAll;
using protocol::sendAll;
using protocol::SocketFD;

/// What a compile leaves for the server.
struct Results {
  Trace Traced;
  uint32_t OutputBytes;
  char Output[64 << 20];
};

/// Finds the segment that holds the library's functions, and makes it writable.
static bool unprotectCode(const Library &LLVM, CodeSegment &Code) {
  Dl_info Where;
  if (!dladdr(reinterpret_cast<void *>(LLVM.ContextCreate), &Where))
    return false;
  Code.LoadAddress = static_cast<uint8_t *>(Where.dli_fbase);
  const auto *File = static_cast<const Elf64_Ehdr *>(Where.dli_fbase);
  const auto *Segments = reinterpret_cast<const Elf64_Phdr *>(Code.LoadAddress + File->e_phoff);
  const auto *Segment = std::find_if(Segments, Segments + File->e_phnum, [](const Elf64_Phdr &S) {
    return S.p_type == PT_LOAD && (S.p_flags & PF_X);
  });
  Code.Begin = Segment->p_vaddr;
  Code.End = Code.Begin + Segment->p_memsz;
  uint64_t FirstPage = Code.Begin & -uint64_t(getpagesize());
  if (mprotect(Code.LoadAddress + FirstPage, Code.End - FirstPage,
               PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    return false;
  // fork() copies the page table of a file's mapping only if it has been written to. Without that
  // table, each compile would spend most of its time on faulting in the same pages of code.
  volatile uint8_t *First = Code.LoadAddress + Code.Begin;
  *First = *First;
  return true;
}

template <typename Container> static Container receive(size_t Count) {
  Container Items;
  Items.resize(Count);
  if (!receiveAll(SocketFD, Items.data(), Count * sizeof(Items[0])))
    _exit(2);
  return Items;
}

/// The child reads the request's body itself, so the server's heap is the same for every compile.
[[noreturn]] static void compileInChild(const Request &Asked, const Library &LLVM,
                                        Backend &Compiler, const CodeSegment &Code, Results &Into) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  auto Patches = receive<std::vector<Patch>>(Asked.Patches);
  auto Breakpoints = receive<std::vector<uint32_t>>(Asked.Breakpoints);
  auto Options = receive<std::string>(Asked.OptionBytes);
  Order Job;
  std::string Body, Output;
  if (!receiveOrder(Job, Body))
    _exit(2);
  close(SocketFD);

  std::vector<const char *> Args = {"llc"};
  for (size_t At = 0; At < Options.size(); At += std::strlen(Args.back()) + 1)
    Args.push_back(&Options[At]);
  if (Args.size() > 1)
    LLVM.ParseCommandLineOptions(Args.size(), Args.data(), "");
  for (const Patch &Each : Patches)
    if (Code.contains(Each.Address))
      applyPatch(Code.LoadAddress + Each.Address, Each.How);
  if (Asked.FinalStack || !Breakpoints.empty())
    startTracing(Code, Asked, std::move(Breakpoints), Into.Traced);

  limitProcessorTime(Job.Settings.Seconds);
  bool Compiled = Compiler.run(Job, Output);
  Into.OutputBytes = Output.copy(Into.Output, sizeof(Into.Output));
  _exit(Compiled ? 0 : 1);
}

/// Patched code may have written anywhere in From, so no count is trusted.
static bool answer(int Status, double Seconds, const Results &From) {
  const Trace &Traced = From.Traced;
  Reply Head{Status, std::min<uint32_t>(From.OutputBytes, sizeof(From.Output)),
             std::min(Traced.AddressCount, Trace::MaxAddresses),
             std::min(Traced.EventCount, MaxEvents), Seconds};
  uint32_t Oldest = (Traced.EventCount - Head.Events) % MaxEvents;
  return sendAll(SocketFD, &Head, sizeof(Head)) &&
         sendAll(SocketFD, From.Output, Head.OutputBytes) &&
         sendAll(SocketFD, Traced.Addresses, Head.Addresses * sizeof(uint32_t)) &&
         sendAll(SocketFD, Traced.Events + Oldest, (Head.Events - Oldest) * sizeof(Event)) &&
         sendAll(SocketFD, Traced.Events, Oldest * sizeof(Event));
}

int main(int Argc, char **Argv) {
  if (Argc != 2)
    return 2;
  Library LLVM(Argv[1]);
  LLVM.initializeTargets();
  Backend Compiler(LLVM);
  CodeSegment Code;
  void *Shared = mmap(nullptr, sizeof(Results), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Shared == MAP_FAILED || !unprotectCode(LLVM, Code)) {
    std::perror("cannot patch the library's code");
    return 2;
  }
  Results &Latest = *static_cast<Results *>(Shared);
  void *Frame = nullptr;
  backtrace(&Frame, 1); // The first call loads the unwinder, which a signal handler must not do.

  for (Request Asked; receiveAll(SocketFD, &Asked, sizeof(Asked));) {
    Latest.OutputBytes = Latest.Traced.AddressCount = Latest.Traced.EventCount = 0;
    int Status = 0;
    rusage Usage{};
    if (Asked.WarmUp) {
      Order Job;
      std::string Body, Output;
      if (!receiveOrder(Job, Body))
        return 2;
      limitProcessorTime(Job.Settings.Seconds);
      Compiler.run(Job, Output);
      limitProcessorTime(0);
    } else {
      pid_t Child = fork();
      if (Child == 0)
        compileInChild(Asked, LLVM, Compiler, Code, Latest);
      if (Child < 0 || wait4(Child, &Status, 0, &Usage) < 0)
        return 2;
    }
    if (!answer(Status, secondsOf(Usage), Latest))
      return 2;
  }
}
