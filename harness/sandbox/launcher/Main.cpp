// lanefuzz-sandbox MILLISECONDS MEMORY FILE_SIZE SCRATCH DEVICE PROGRAM ARGS...
//
// Starts a confined program and stays outside to keep its time and to clean up after it. It is a
// program of its own because forking a process that is linked to LLVM is slow, and because it must
// outlive a caller that is killed.
#include "harness/sandbox/Report.h"
#include "harness/sandbox/launcher/Confine.h"
#include "harness/sandbox/launcher/Usage.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

using namespace lanefuzz;

static uint64_t number(const char *Text) { return std::strtoull(Text, nullptr, 10); }

[[noreturn]] static void becomeProgram(char **Argv, int ErrorPipe) {
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (confine(Argv[4], Argv[5], number(Argv[2]), number(Argv[3])))
    execv(Argv[6], Argv + 6);
  int Errno = errno;
  _exit(write(ErrorPipe, &Errno, sizeof(Errno)) < 0 ? 126 : 127);
}

static bool hasEnded(pid_t Child) {
  siginfo_t Info{};
  return waitid(P_PID, Child, &Info, WEXITED | WNOHANG | WNOWAIT) != 0 || Info.si_pid != 0;
}

/// Waits until the program ends or must be ended. Returns whether its time ran out.
static bool watch(pid_t Child, int Signals, double Limit) {
  constexpr int TickMilliseconds = 100;
  double Used = 0, Asleep = 0;
  while (!hasEnded(Child)) {
    pollfd Events[] = {{LifelineFD, POLLIN, 0}, {Signals, POLLIN, 0}};
    int Ready = poll(Events, 2, Limit > 0 ? TickMilliseconds : -1);
    signalfd_siginfo Signal{};
    if (Events[0].revents || (Events[1].revents && read(Signals, &Signal, sizeof(Signal)) > 0 &&
                              Signal.ssi_signo != SIGCHLD))
      return false;
    if (Ready != 0)
      continue;
    GroupUsage Usage = usageOfGroup(Child);
    if (!Usage.Busy && Usage.Seconds == Used)
      Asleep += TickMilliseconds / 1000.0;
    Used = Usage.Seconds;
    if (Used >= Limit || Asleep >= Limit)
      return !hasEnded(Child);
  }
  return false;
}

static void removeFolder(const char *Path) {
  auto Remove = [](const char *Entry, const struct stat *, int, FTW *) { return remove(Entry); };
  nftw(Path, Remove, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

int main(int Argc, char **Argv) {
  int ErrorPipe[2];
  if (Argc < 7 || fcntl(LifelineFD, F_SETFD, FD_CLOEXEC) != 0 || pipe2(ErrorPipe, O_CLOEXEC) != 0)
    return 2;
  sigset_t Watched;
  sigemptyset(&Watched);
  sigaddset(&Watched, SIGCHLD);
  sigaddset(&Watched, SIGTERM);
  sigprocmask(SIG_BLOCK, &Watched, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  pid_t Child = fork();
  if (Child < 0)
    return 2;
  if (Child == 0)
    becomeProgram(Argv, ErrorPipe[1]);
  close(ErrorPipe[1]);
  // The caller must see the end of a stream when the program closes it.
  for (int FD = 0; FD < ErrorPipe[0]; ++FD)
    if (FD != LifelineFD)
      close(FD);

  LaunchReport Report;
  if (read(ErrorPipe[0], &Report.StartError, sizeof(int)) == 0)
    Report.TimedOut = watch(Child, signalfd(-1, &Watched, SFD_CLOEXEC), number(Argv[1]) / 1000.0);
  kill(-Child, SIGKILL);
  waitpid(Child, &Report.Status, 0);
  while (wait(nullptr) > 0)
    continue;
  rusage Usage{};
  getrusage(RUSAGE_CHILDREN, &Usage);
  Report.Seconds = Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec +
                   (Usage.ru_utime.tv_usec + Usage.ru_stime.tv_usec) / 1e6;

  bool CallerIsGone = send(LifelineFD, &Report, sizeof(Report), MSG_NOSIGNAL) < 0;
  if (CallerIsGone && *Argv[4])
    removeFolder(Argv[4]);
  return 0;
}
