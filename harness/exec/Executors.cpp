#include "harness/exec/Executors.h"

#include "harness/arch/Architecture.h"
#include "harness/executor/ProcessExecutor.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

Executors::Executors(const StopFlag *Stop) { All.push_back(makeNativeExecutor(Stop)); }

Expected<Executor &> Executors::choose(const CompiledCode &Code) {
  std::vector<std::string> Missing;
  for (const std::unique_ptr<Executor> &Candidate : All) {
    LF_CHECK(Candidate->missingFeatures(Code).moveInto(Missing));
    if (Missing.empty())
      return *Candidate;
  }
  return makeError("this CPU lacks " + llvm::join(Missing, ", "));
}

std::vector<std::string> Executors::nativeVectorFeatures() {
  return architectureOf({}).vectorFeatures(llvm::cantFail(makeNativeExecutor()->features()));
}

} // namespace lanefuzz
