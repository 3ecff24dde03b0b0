// What all real executors share: a program in the sandbox that speaks Protocol.h.
#pragma once

#include "harness/executor/Executor.h"

namespace lanefuzz {

/// The program starts at the first run, and again whenever it is lost. It ends with this object.
class RemoteExecutor : public Executor {
public:
  Expected<std::vector<RunOutput>> run(const LinkedImage &Image,
                                       ArrayRef<RunInput> Inputs) override;

protected:
  /// Starts the program afresh, and returns the feature names in its greeting.
  Expected<std::vector<std::string>> restart();

private:
  /// Starts the program, and returns its greeting.
  virtual Expected<std::string> start() = 0;
  virtual void stop() = 0;
  /// Sends a whole message and returns the reply without its size. None if the program was lost.
  /// Milliseconds is the sum of the runs' time limits.
  virtual Expected<std::optional<std::string>> exchange(StringRef Request,
                                                        uint64_t Milliseconds) = 0;

  Expected<std::vector<RunOutput>> runBatch(const LinkedImage &Image, ArrayRef<RunInput> Inputs);

  bool Started = false;
};

} // namespace lanefuzz
