#include "harness/exec/CodeChecker.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Driver.h"
#include "harness/exec/Entry.h"
#include "harness/exec/Executors.h"
#include "harness/exec/KernelCheck.h"
#include "harness/exec/MainCheck.h"

namespace lanefuzz {

namespace {

/// All that is known before there is any code.
struct Plan {
  const llvm::Function *Entry = nullptr;
  /// The outcome if there is nothing to run, else the reference for a kernel or for main.
  std::variant<Outcome, std::vector<Trial>, interp::Run> Work;
};

} // namespace

static Plan makePlan(const llvm::Module &M, const Case &C, std::optional<int> ExpectExit,
                     llvm::function_ref<Error()> FindExecutor) {
  const llvm::Function *Kernel = findKernel(M), *Main = findMain(M);
  std::shared_ptr<const Witness> First = C.Input;
  if (Kernel && Main) // Our own driver stands for its input.
    if (Case Bare = withoutDriver(C); Bare.IR.size() != C.IR.size()) {
      First = Bare.Input;
      Main = nullptr;
    }

  Plan Result{Main ? Main : Kernel};
  auto Keep = [&](auto &&Planned) { Result.Work = std::forward<decltype(Planned)>(Planned); };
  if (!Result.Entry)
    Keep(onlyCompiled(NotRun::NoEntryPoint,
                      "it defines neither i32 @main() nor void @kernel(ptr, ...)"));
  else if (std::optional<std::string> Reason = reasonNotToRun(*Result.Entry, C.Tgt))
    Keep(onlyCompiled(NotRun::NoExecutor, *Reason));
  else if (Error Missing = FindExecutor())
    Keep(onlyCompiled(NotRun::NoExecutor, llvm::toString(std::move(Missing))));
  else if (Main)
    std::visit(Keep, planMain(*Main, ExpectExit));
  else
    std::visit(Keep, planTrials(*Kernel, First.get()));
  return Result;
}

static interp::DivergenceSet tolerableIn(const llvm::Module &M, const Target &Tgt,
                                         StringRef Object) {
  interp::DivergenceSet Result = 0;
  for (const llvm::Function &F : M)
    if (!F.isDeclaration())
      Result |= architectureOf(Tgt, &M).divergencesIn(Object, enabledFeatures(Tgt, 22, &F));
  return Result;
}

CodeChecker::CodeChecker(const StopFlag *Stop) : Machines(std::make_unique<Executors>(Stop)) {}
CodeChecker::CodeChecker(std::unique_ptr<Executors> Machines) : Machines(std::move(Machines)) {}
CodeChecker::~CodeChecker() = default;

Expected<Outcome> CodeChecker::check(const llvm::Module &M, const Case &C, StringRef Object,
                                     std::optional<int> ExpectExit) {
  Executor *Chosen = nullptr;
  auto [Entry, Work] = makePlan(M, C, ExpectExit, [&]() -> Error {
    LF_TRY(First, Machines->choose({C.Tgt, &M, Object}));
    Chosen = &First;
    return Error::success();
  });
  if (auto *Decided = std::get_if<Outcome>(&Work))
    return std::move(*Decided);
  Expected<LinkedImage> Image = linkObjects(Object);
  if (!Image)
    return onlyCompiled(NotRun::NoExecutor, llvm::toString(Image.takeError()));
  if (!Image->addressOf(Entry->getName()))
    return onlyCompiled(NotRun::NoExecutor, "the object does not define " + Entry->getName());

  interp::DivergenceSet Tolerable = tolerableIn(M, C.Tgt, Object);
  const auto *Trials = std::get_if<std::vector<Trial>>(&Work);
  LF_TRY(Result, Trials ? checkKernel(*Chosen, *Image, *Entry, *Trials, Tolerable)
                        : checkMain(*Chosen, *Image, *Entry, std::get<interp::Run>(Work),
                                    ExpectExit, Tolerable));
  if (Result.Result == Verdict::WrongCode) {
    LF_TRY(Distrusted, Chosen->distrustedInstruction(*Image));
    if (Distrusted)
      return onlyCompiled(NotRun::Incomplete, "the result under " + Chosen->name() +
                                                  " cannot be trusted, since the code has " +
                                                  *Distrusted);
  }
  if (Result.WhyNotRun == NotRun::NoReason)
    Result.RanOn = Chosen->name();
  if (Result.Result == Verdict::WrongCode)
    Result.Log = Result.Sig.Title + "\n" + Result.Log +
                 "Features needed to run it: " + featuresNeeded(*Entry, C.Tgt) + "\n";
  return std::move(Result);
}

bool isCheckable(const llvm::Module &M, const Case &C, std::optional<int> ExpectExit) {
  return !std::holds_alternative<Outcome>(makePlan(M, C, ExpectExit, Error::success).Work);
}

std::optional<int> expectedExit(const llvm::Module &M) {
  const llvm::Function *Main = findMain(M);
  if (!Main)
    return std::nullopt;
  auto Planned = planMain(*Main, std::nullopt);
  const auto *Reference = std::get_if<interp::Run>(&Planned);
  return Reference ? std::optional<int>(Reference->Exit) : std::nullopt;
}

} // namespace lanefuzz
