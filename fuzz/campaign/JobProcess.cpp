#include "fuzz/campaign/JobProcess.h"

#include "harness/support/Paths.h"

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace lanefuzz {

Expected<std::unique_ptr<JobProcess>> JobProcess::start(JobPlan Plan, ArrayRef<int> Shared) {
  LF_TRY(Ends, makeSocketPair());
  LF_TRY(Log, makeMemoryFile());
  std::vector<int> Descriptors = {Log.get(), Log.get(), Log.get(), Ends.Theirs.get()};
  llvm::append_range(Descriptors, Shared);
  LF_TRY(Process, spawn({helperProgram("lanefuzz-job")}, Descriptors));
  std::unique_ptr<JobProcess> Self(new JobProcess(std::move(Ends.Ours), std::move(Log), Process));
  Ends.Theirs = {};
  Self->Talk.post(std::move(Plan));
  Self->Talk.flush(/*Wait=*/true);
  return Self;
}

JobProcess::~JobProcess() {
  if (!Process)
    return;
  kill(Process, SIGKILL);
  reap(Process);
}

void JobProcess::interrupt() const { kill(Process, SIGTERM); }

Error JobProcess::collect() {
  int Status = reap(std::exchange(Process, 0));
  if (Status == 0)
    return Error::success();
  LostCompiler = WIFEXITED(Status) && WEXITSTATUS(Status) == JobLostCompiler;
  if (WIFSIGNALED(Status))
    return makeError(Twine("a job was ended by a signal: ") + strsignal(WTERMSIG(Status)));
  char Tail[1024];
  off_t Size = lseek(Log.get(), 0, SEEK_END);
  ssize_t Count = pread(Log.get(), Tail, sizeof(Tail), std::max<off_t>(0, Size - sizeof(Tail)));
  return makeError(StringRef(Tail, std::max<ssize_t>(Count, 0)).rtrim().rsplit('\n').second);
}

} // namespace lanefuzz
