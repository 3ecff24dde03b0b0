#include "bench/Support.h"

#include "harness/support/Clock.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <fstream>
#include <malloc.h>

namespace lanefuzz::bench {

std::string setting(StringRef Name, StringRef Default) {
  return llvm::sys::Process::GetEnv(Name).value_or(Default.str());
}

std::string sourceFile(const Twine &Relative) {
  // Benchmarks are run in a build tree, where the corpus is a link into the sources.
  return installedPath("share/lanefuzz/corpus/../" + Relative);
}

Timed runTimed(ArrayRef<std::string> Args) {
  ScratchFolder Folder = need(ScratchFolder::create());
  std::string Out = Folder.path("out");
  std::optional<llvm::sys::ProcessStatistics> Usage;
  // A child's peak memory starts at ours, so that is first set back to what we use now (proc(5)).
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  Stopwatch Clock;
  int Exit = llvm::sys::ExecuteAndWait(Args.front(), llvm::to_vector_of<StringRef>(Args), {},
                                       {StringRef(), StringRef(Out), StringRef()}, 0, 0, nullptr,
                                       nullptr, &Usage);
  return {Exit, Clock.seconds(), Usage ? Usage->PeakMemory / 1024.0 : 0, need(readFile(Out))};
}

Timed runLanefuzz(std::vector<std::string> Args) {
  Args.insert(Args.begin(), installedPath("bin/lanefuzz"));
  Timed Run = runTimed(Args);
  if (Run.Exit != 0)
    need(makeError(quoteWords(Args) + " failed"));
  return Run;
}

llvm::json::Object fuzz(std::vector<std::string> Args) {
  Args.insert(Args.begin(), {"fuzz", "--json"});
  return std::move(*need(llvm::json::parse(runLanefuzz(Args).Out)).getAsObject());
}

Explained explain(const std::string &File, const std::string &LLVM) {
  Timed Run = runTimed({installedPath("bin/lanefuzz"), "explain", File, "--llvm", LLVM, "--json",
                        "--timeout", "1s"});
  Explained Result;
  if (std::optional Report = llvm::expectedToOptional(llvm::json::parse(Run.Out))) {
    Result.Verdict = Report->getAsObject()->getString("verdict")->str();
    for (const llvm::json::Value &Each : *Report->getAsObject()->getArray("suspects"))
      Result.Suspects.push_back(Each.getAsObject()->getString("function")->str());
  }
  return Result;
}

OneCore::OneCore(std::optional<unsigned> Nth) : Before() {
  sched_getaffinity(0, sizeof(Before), &Before);
  cpu_set_t One;
  CPU_ZERO(&One);
  int Chosen = sched_getcpu();
  for (unsigned Core = 0, Seen = 0; Nth && Core < CPU_SETSIZE; ++Core)
    if (CPU_ISSET(Core, &Before) && Seen++ == *Nth)
      Chosen = static_cast<int>(Core);
  CPU_SET(Chosen, &One);
  sched_setaffinity(0, sizeof(One), &One);
}

OneCore::~OneCore() { sched_setaffinity(0, sizeof(Before), &Before); }

} // namespace lanefuzz::bench
