#include "harness/support/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {

Descriptor::~Descriptor() {
  if (FD >= 0)
    close(FD);
}

Expected<Link> makePipe() {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC) != 0)
    return systemError("cannot make a pipe");
  fcntl(Ends[0], F_SETFL, O_NONBLOCK);
  return Link{Descriptor(Ends[0]), Descriptor(Ends[1])};
}

Expected<Link> makeSocketPair() {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    return systemError("cannot make a socket pair");
  return Link{Descriptor(Ends[0]), Descriptor(Ends[1])};
}

Expected<Descriptor> makeMemoryFile(StringRef Contents) {
  Descriptor File(memfd_create("lanefuzz", MFD_CLOEXEC));
  if (File.get() < 0 ||
      pwrite(File.get(), Contents.data(), Contents.size(), 0) != ssize_t(Contents.size()))
    return systemError("cannot make a file in memory");
  return File;
}

bool readAvailable(int FD, std::string &Into) {
  char Block[1 << 16];
  for (unsigned Blocks = 0; Blocks < 16; ++Blocks) {
    pollfd Event{FD, POLLIN, 0};
    if (poll(&Event, 1, 0) <= 0)
      break;
    ssize_t Count = read(FD, Block, sizeof(Block));
    if (Count <= 0)
      return Count < 0 && (errno == EINTR || errno == EAGAIN);
    Into.append(Block, Count);
  }
  return true;
}

static std::vector<char *> pointersTo(ArrayRef<std::string> Strings) {
  std::vector<char *> Pointers;
  for (const std::string &String : Strings)
    Pointers.push_back(const_cast<char *>(String.c_str()));
  return Pointers;
}

Expected<pid_t> spawn(ArrayRef<std::string> Args, ArrayRef<int> Descriptors,
                      ArrayRef<std::string> Environment) {
  posix_spawn_file_actions_t Actions;
  posix_spawnattr_t Attributes;
  posix_spawn_file_actions_init(&Actions);
  posix_spawnattr_init(&Attributes);
  llvm::scope_exit Release([&] {
    posix_spawn_file_actions_destroy(&Actions);
    posix_spawnattr_destroy(&Attributes);
  });
  // Copy the descriptors to high numbers first, so that none is overwritten before it is copied.
  int Count = Descriptors.size();
  int Spare = std::max(*llvm::max_element(Descriptors), Count) + 1;
  for (int I = 0; I < Count; ++I)
    posix_spawn_file_actions_adddup2(&Actions, Descriptors[I], Spare + I);
  for (int I = 0; I < Count; ++I)
    posix_spawn_file_actions_adddup2(&Actions, Spare + I, I);
  posix_spawn_file_actions_addclosefrom_np(&Actions, Count);

  sigset_t All, None;
  sigfillset(&All);
  sigemptyset(&None);
  posix_spawnattr_setsigdefault(&Attributes, &All);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  std::vector<char *> Argv = pointersTo(Args), Envp = pointersTo(Environment);
  for (char **Entry = environ; *Entry; ++Entry) {
    auto Replaces = [&](StringRef Own) {
      return Own.split('=').first == StringRef(*Entry).split('=').first;
    };
    if (llvm::none_of(Environment, Replaces))
      Envp.push_back(*Entry);
  }
  Argv.push_back(nullptr);
  Envp.push_back(nullptr);
  pid_t Child = 0;
  errno = posix_spawn(&Child, Argv[0], &Actions, &Attributes, Argv.data(), Envp.data());
  if (errno != 0)
    return systemError("cannot start " + Args[0]);
  return Child;
}

int reap(pid_t Child) {
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  return Status;
}

} // namespace lanefuzz
