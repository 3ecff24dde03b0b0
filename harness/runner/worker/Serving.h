// What the programs that compile on request share: lanefuzz-worker and lanefuzz-probe.
#pragma once

#include "harness/runner/worker/Backend.h"

#include <sys/resource.h>
#include <sys/time.h>

namespace lanefuzz {

/// Reads what Worker::request() wrote. Job.Text points into Body.
inline bool receiveOrder(Order &Job, std::string &Body) {
  if (!protocol::receiveAll(protocol::SocketFD, &Job.Settings, sizeof(protocol::CompileRequest)))
    return false;
  Body.resize(Job.Settings.Size);
  if (!protocol::receiveAll(protocol::SocketFD, Body.data(), Body.size()))
    return false;
  Job.Text = Body;
  for (std::string *Field : {&Job.Triple, &Job.CPU, &Job.Features, &Job.Options}) {
    *Field = Job.Text.substr(0, Job.Text.find('\0'));
    Job.Text.remove_prefix(Field->size() + 1);
  }
  return true;
}

/// Raises the timer's signal after this much processor time. Zero calls that off.
inline void startTimer(int Timer, double Seconds) {
  auto Microseconds = static_cast<long>(Seconds * 1e6);
  itimerval Value = {{}, {Microseconds / 1000000, Microseconds % 1000000}};
  setitimer(Timer, &Value, nullptr);
}

/// SIGPROF ends the process after this much processor time. Zero calls that off.
inline void limitProcessorTime(double Seconds) { startTimer(ITIMER_PROF, Seconds); }

inline double secondsOf(const rusage &Usage) {
  return Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec +
         (Usage.ru_utime.tv_usec + Usage.ru_stime.tv_usec) / 1e6;
}

} // namespace lanefuzz
