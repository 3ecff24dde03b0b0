// What all real executors share: a program in the sandbox that speaks Protocol.h.
#pragma once

#include "harness/executor/Executor.h"
#include "harness/support/Stop.h"

namespace lanefuzz {

/// The program starts when it is first needed, and again whenever it is lost. It ends with this
/// object. After it has failed to start, or was lost several times in a row, features() says so.
class RemoteExecutor : public Executor {
public:
  Expected<const llvm::StringSet<> &> features() override;
  Expected<std::vector<RunOutput>> run(const LinkedImage &Image,
                                       ArrayRef<RunInput> Inputs) override;
  void shutDown() override {
    stop();
    Started = false;
  }

protected:
  explicit RemoteExecutor(const StopFlag *Stop) : Stop(Stop) {}

  /// A program that is silent for this long, beyond what its runs may take, is taken for lost.
  static constexpr double GraceSeconds = 20;

  const StopFlag *const Stop;

private:
  /// Starts the program, and returns its greeting.
  virtual Expected<std::string> start() = 0;
  virtual void stop() = 0;
  /// Sends a whole message and returns the reply without its size. None if the program was lost.
  /// Milliseconds is the longest of the runs' time limits.
  virtual Expected<std::optional<std::string>> exchange(StringRef Request,
                                                        uint64_t Milliseconds) = 0;

  Error restart();
  Expected<std::vector<RunOutput>> runBatch(const LinkedImage &Image, ArrayRef<RunInput> Inputs);

  bool Started = false;
  unsigned LostInARow = 0;
  std::optional<llvm::StringSet<>> Features;
  /// Why the executor has been given up, if it has.
  std::string Failure;
};

} // namespace lanefuzz
