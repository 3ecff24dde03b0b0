// The supervisor's handle on one running job.
#pragma once

#include "fuzz/campaign/Messages.h"

namespace lanefuzz {

class JobProcess {
public:
  /// Shared are the descriptors from JobRecordFD on.
  static Expected<std::unique_ptr<JobProcess>> start(JobPlan Plan, ArrayRef<int> Shared);
  /// Kills the job if it still runs.
  ~JobProcess();

  /// Asks it to wind up.
  void interrupt() const;
  /// Once Talk is closed: waits for the process, and says what went wrong if anything did.
  Error collect();

  Channel Talk;
  /// Programs that it has reported.
  uint64_t Programs = 0;
  /// Set by collect(): the job ended because its compiler died or changed.
  bool LostCompiler = false;

private:
  JobProcess(Descriptor Socket, Descriptor Log, pid_t Process)
      : Talk(std::move(Socket)), Log(std::move(Log)), Process(Process) {}

  Descriptor Log;
  pid_t Process;
};

} // namespace lanefuzz
