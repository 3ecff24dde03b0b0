#include "harness/exec/CodeChecker.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Caller.h"
#include "harness/exec/Driver.h"
#include "harness/exec/Entry.h"
#include "harness/exec/Executors.h"
#include "harness/exec/ExitStatusCheck.h"
#include "harness/exec/FunctionCheck.h"
#include "harness/exec/VectorLength.h"
#include "harness/ir/Parse.h"

namespace lanefuzz {

using interp::EntryKind;

/// The callers of this many functions are compiled together.
static constexpr size_t FunctionsAtOnce = 32;
/// No more functions of a module are started after this many steps, which take several seconds.
static constexpr uint64_t MaxModuleSteps = 100'000'000;

/// The functions of a module share one budget, but none gets less than in a campaign. An emulator
/// gets a quarter, since a run costs it several times as much.
static interp::InputBudget budgetFor(Effort Inputs, size_t Functions, bool Emulated = false) {
  constexpr interp::InputBudget Budgets[] = {
      {24, 9'000}, {192, 100'000}, {4'000, 4'000'000, interp::MainSteps}};
  interp::InputBudget Whole = Budgets[static_cast<unsigned>(Inputs)];
  unsigned Shares = llvm::divideCeil(Functions, 4) * (Emulated ? 4 : 1);
  return {std::max(Whole.Inputs / Shares, Budgets[0].Inputs),
          std::max(Whole.Steps / Shares, Budgets[0].Steps), Whole.LongestRun};
}

static interp::DivergenceSet tolerableIn(const llvm::Module &M, const Target &Tgt,
                                         StringRef Object) {
  interp::DivergenceSet Result = 0;
  llvm::SmallDenseSet<llvm::AttributeSet> Seen;
  for (const llvm::Function &F : M)
    if (!F.isDeclaration() && Seen.insert(F.getAttributes().getFnAttrs()).second)
      Result |= architectureOf(Tgt, &M).divergencesIn(Object, enabledFeatures(Tgt, 22, &F));
  return Result;
}

static StringRef chosenFunction(const Case &C) { return C.Input ? C.Input->Function : StringRef(); }

static const Witness *recordedInput(const Case &C) {
  return C.Input && !C.Input->OnlyChoosesFunction ? C.Input.get() : nullptr;
}

/// The check of every entry point of one module.
class CodeChecker::ModuleCheck {
public:
  ModuleCheck(CodeChecker &Owner, const llvm::Module &M, const Case &C, StringRef Object,
              const CheckOptions &Options)
      : Owner(Owner), M(M), C(C), Object(Object), Options(Options),
        Entries(findEntries(M, C.Tgt, chosenFunction(C))) {}

  /// On Machine, or else on the first executor that can run the code.
  Expected<Outcome> run(Executor *Machine = nullptr);
  /// As run(), at several vector lengths if the code depends on the length.
  Expected<Outcome> runAtEachLength();

private:
  using Sources = std::vector<std::unique_ptr<TrialSource>>;

  Expected<std::optional<LinkedImage>> link(const std::string &IR, const std::string &Also = {});
  std::string companionsOf(ArrayRef<std::unique_ptr<TrialSource>> Functions) const;
  void record(const llvm::Function &F, Outcome Seen);
  Error recordRun(const llvm::Function &F, Outcome Seen, const LinkedImage &Image);
  Expected<bool> checkByExitStatus(const llvm::Function &Main);
  Sources start(ArrayRef<const llvm::Function *> Functions);
  Error check(ArrayRef<std::unique_ptr<TrialSource>> Functions);
  Outcome summary();

  CodeChecker &Owner;
  const llvm::Module &M;
  const Case &C;
  StringRef Object;
  const CheckOptions &Options;
  std::vector<const llvm::Function *> Entries;
  Executor *Runner = nullptr;

  uint64_t Steps = 0;
  std::string LinkFailure;
  /// How many functions gave the right result, and the worst outcome among the others.
  size_t Right = 0;
  std::optional<Outcome> Worst;
  /// The first hint of a function that gave the right result.
  std::string Remark;
};

/// Links the object with what each of the two texts compiles to.
Expected<std::optional<LinkedImage>> CodeChecker::ModuleCheck::link(const std::string &IR,
                                                                    const std::string &Also) {
  constexpr size_t MaxCached = 256;
  if (Owner.CompiledCallers.size() > MaxCached)
    Owner.CompiledCallers.clear();
  llvm::SmallVector<StringRef, 3> Objects = {Object};
  for (const std::string &Text : {IR, Also}) {
    if (Text.empty())
      continue;
    Case Companion{Text, C.Tgt};
    Companion.Tgt.OptFlags.clear();
    if (C.Tgt.Triple.empty() && !M.getTargetTriple().empty())
      Companion.Tgt.Triple = M.getTargetTriple().str();
    std::string Key = Companion.file();
    if (!Owner.CompiledCallers.contains(Key)) {
      LF_TRY(Compiled, Options.Compile(Companion));
      if (Compiled.empty()) {
        LinkFailure = "the compiler fails on a call of the function";
        return std::nullopt;
      }
      Owner.CompiledCallers[Key] = std::move(Compiled);
    }
    Objects.push_back(Owner.CompiledCallers[Key]);
  }
  Expected<LinkedImage> Image = linkObjects(Objects);
  if (Image)
    return std::move(*Image);
  LinkFailure = llvm::toString(Image.takeError());
  return std::nullopt;
}

std::string
CodeChecker::ModuleCheck::companionsOf(ArrayRef<std::unique_ptr<TrialSource>> Functions) const {
  std::string IR = Functions[0]->function().kind() == EntryKind::Main ? "" : externalVariablesOf(M);
  for (const std::unique_ptr<TrialSource> &Each : Functions)
    IR += callerFor(Each->function(), InModule::Other);
  return IR;
}

static int severity(const Outcome &Seen) {
  return Seen.Result == Verdict::WrongCode ? 2 + Seen.Sig.Broad : Seen.Result != Verdict::Ok;
}

void CodeChecker::ModuleCheck::record(const llvm::Function &F, Outcome Seen) {
  if (Seen.Result == Verdict::WrongCode) {
    Seen.RanOn = Runner->name();
    if (Entries.size() > 1)
      Seen.Log = "The function is " + operandName(F) + ".\n" + Seen.Log;
    Seen.Log = Seen.Sig.Title + "\n" + Seen.Log +
               "Features needed to run it: " + featuresNeeded(F, C.Tgt) + "\n";
  } else if (Seen.WhyNotRun == NotRun::NoReason) {
    ++Right;
    if (Remark.empty())
      Remark = std::move(Seen.Hint);
    return;
  } else if (Entries.size() > 1 && !Worst) {
    Seen.Hint = operandName(F) + ": " + Seen.Hint;
  }
  if (!Worst || severity(Seen) > severity(*Worst))
    Worst = std::move(Seen);
}

Error CodeChecker::ModuleCheck::recordRun(const llvm::Function &F, Outcome Seen,
                                          const LinkedImage &Image) {
  if (Seen.Result == Verdict::WrongCode) {
    LF_TRY(Distrusted, Runner->distrustedInstruction(Image));
    if (Distrusted)
      Seen = onlyCompiled(NotRun::Incomplete, "the result under " + Runner->name() +
                                                  " cannot be trusted, since the code has " +
                                                  *Distrusted);
  }
  record(F, std::move(Seen));
  return Error::success();
}

/// Returns false if the interpreter agrees with the user, and so can compare more than the status.
Expected<bool> CodeChecker::ModuleCheck::checkByExitStatus(const llvm::Function &Main) {
  interp::Run Reference = interp::Interpreter(Main).run({});
  auto Status = static_cast<uint8_t>(*Options.ExpectExit);
  if (Reference.How == interp::Status::Undefined ||
      (Reference.How == interp::Status::Finished && Reference.ExitSpecified == 0xff &&
       Reference.Exit == Status))
    return false;
  LF_TRY(Image, link(""));
  if (!Image) {
    record(Main, onlyCompiled(NotRun::NoExecutor, LinkFailure));
    return true;
  }
  LF_TRY(Seen, checkExitStatus(*Runner, *Image, Reference, Status));
  LF_CHECK(recordRun(Main, std::move(Seen), *Image));
  return true;
}

/// The trials of those functions that have any.
CodeChecker::ModuleCheck::Sources
CodeChecker::ModuleCheck::start(ArrayRef<const llvm::Function *> Functions) {
  Sources Started;
  for (const llvm::Function *F : Functions) {
    std::optional<Outcome> Refusal;
    // opt may fold a global that nothing in the module writes.
    auto Trials = std::make_unique<TrialSource>(
        *F, recordedInput(C), budgetFor(Options.Inputs, Entries.size(), isEmulator(Runner->name())),
        /*VaryGlobals=*/C.Tgt.OptFlags.empty());
    if (std::optional<std::string> Reason = reasonNotToRun(*F, C.Tgt))
      Refusal = onlyCompiled(NotRun::NoExecutor, *Reason);
    else if (Steps > MaxModuleSteps || stopRequested(Owner.Stop))
      Refusal = onlyCompiled(NotRun::Incomplete, "the other functions took all the time; choose it "
                                                 "with --function");
    else
      Refusal = Trials->start();
    Steps += Trials->steps();
    if (!Refusal) {
      Started.push_back(std::move(Trials));
      continue;
    }
    if (Trials->function().kind() == EntryKind::Main && Refusal->Result == Verdict::Ok &&
        Refusal->WhyNotRun != NotRun::NoExecutor)
      Refusal->Hint += "; --expect-exit gives the right exit status";
    record(*F, std::move(*Refusal));
  }
  return Started;
}

Error CodeChecker::ModuleCheck::check(ArrayRef<std::unique_ptr<TrialSource>> Functions) {
  if (Functions.empty())
    return Error::success();
  std::string Companions = companionsOf(Functions);
  LF_TRY(Image, link(Companions));
  if (!Image && Functions.size() > 1) { // One caller that does not compile spoils only itself.
    LF_CHECK(check(Functions.take_front(Functions.size() / 2)));
    return check(Functions.drop_front(Functions.size() / 2));
  }
  if (!Image) {
    record(Functions[0]->function().entry(), onlyCompiled(NotRun::NoExecutor, LinkFailure));
    return Error::success();
  }

  auto LinkWith = [&](const std::string &IR) { return link(Companions, IR); };
  LoadedCode Code{*Runner, *Image, tolerableIn(M, C.Tgt, Object), LinkWith, Owner.Stop};
  for (const std::unique_ptr<TrialSource> &Trials : Functions) {
    if (Worst && Worst->Sig.Broad)
      break;
    Steps -= Trials->steps();
    LF_TRY(Seen, checkFunction(Code, *Trials));
    Steps += Trials->steps();
    // With ExpectExit, the user has said that the exit status is the result.
    bool Answered = Options.ExpectExit && Trials->function().kind() == EntryKind::Main;
    if (Seen.Result == Verdict::Ok && Seen.WhyNotRun == NotRun::NoReason && !Answered &&
        !Trials->uncompared().empty())
      Seen = onlyCompiled(NotRun::Incomplete,
                          Trials->uncompared() + " (the rest was run, and is right)");
    LF_CHECK(recordRun(Trials->function().entry(), std::move(Seen), *Image));
  }
  return Error::success();
}

Outcome CodeChecker::ModuleCheck::summary() {
  if (!Worst)
    return {.Hint = Remark, .RanOn = Runner->name()};
  if (Worst->Result == Verdict::Ok && Entries.size() > 1)
    Worst->Hint = (Twine(Right) + " of " + Twine(Entries.size()) +
                   " functions ran and gave the right result; " + Worst->Hint)
                      .str();
  return std::move(*Worst);
}

Expected<Outcome> CodeChecker::ModuleCheck::run(Executor *Machine) {
  if (Entries.empty())
    return onlyCompiled(NotRun::NoEntryPoint,
                        chosenFunction(C).empty()
                            ? "it defines no function that can be called"
                            : "it does not define @" + chosenFunction(C).str());
  if (std::optional<std::string> Reason = reasonNotToRun(M, C.Tgt))
    return onlyCompiled(NotRun::NoExecutor, *Reason);
  Expected<Executor &> Chosen = Machine ? *Machine : Owner.Machines->choose({C.Tgt, &M, Object});
  if (!Chosen)
    return onlyCompiled(NotRun::NoExecutor, llvm::toString(Chosen.takeError()));
  Runner = &*Chosen;

  if (Options.ExpectExit && interp::entryKindOf(*Entries[0]) == EntryKind::Main &&
      !reasonNotToRun(*Entries[0], C.Tgt)) {
    LF_TRY(Done, checkByExitStatus(*Entries[0]));
    if (Done)
      return summary();
  }
  for (ArrayRef<const llvm::Function *> Rest = Entries;
       !Rest.empty() && !(Worst && Worst->Sig.Broad);
       Rest = Rest.drop_front(std::min(Rest.size(), FunctionsAtOnce))) {
    LF_CHECK(check(start(Rest.take_front(FunctionsAtOnce))));
    if (stopRequested(Owner.Stop))
      return makeError("stopped");
  }
  // Scripts rely on `ok` for such a main, which is common in reduced crashes.
  if (Worst && Worst->Result == Verdict::Inconclusive && Worst->WhyNotRun == NotRun::Undefined &&
      interp::entryKindOf(*Entries[0]) == EntryKind::Main && architectureOf(C.Tgt, &M).emulation())
    return onlyCompiled(NotRun::Undefined, "main has undefined behaviour: " + Worst->Hint);
  return summary();
}

Expected<Outcome> CodeChecker::ModuleCheck::runAtEachLength() {
  CompiledCode Code{C.Tgt, &M, Object};
  if (!architectureOf(C.Tgt, &M).emulation() || reasonNotToRun(M, C.Tgt) ||
      llvm::errorToBool(Owner.Machines->choose(Code).takeError()))
    return run();
  std::vector<Executor *> All = Owner.Machines->forEachVectorLength(Code), Chosen;
  if (All.empty())
    return run();
  // The length that has shown a failure comes first. Those in between are for a user's own file.
  unsigned Recorded = C.Input ? C.Input->VectorBits : 0;
  for (Executor *Machine : All)
    if (Machine->vectorBits() == Recorded)
      Chosen.insert(Chosen.begin(), Machine);
    else if (Machine == All.front() || Machine == All.back() ||
             (!Recorded && Options.Inputs != Effort::Quick))
      Chosen.push_back(Machine);

  std::optional<Outcome> Kept;
  for (Executor *Machine : Chosen) {
    unsigned Bits = Machine->vectorBits();
    Expected<std::unique_ptr<llvm::Module>> Fixed = atVectorLength(M, C.Tgt, Bits);
    if (!Fixed)
      return onlyCompiled(NotRun::NotModelled, llvm::toString(Fixed.takeError()));
    LF_TRY(Seen, ModuleCheck(Owner, *Fixed ? **Fixed : M, C, Object, Options).run(Machine));
    if (Seen.Result == Verdict::WrongCode) {
      Seen.Log += "The vector registers had " + std::to_string(Bits) + " bits" +
                  (*Fixed ? ". Scalable types are shown with the lanes that they had.\n" : ".\n");
      if (Seen.Input) {
        auto Shown = std::make_shared<Witness>(*Seen.Input);
        Shown->VectorBits = Bits;
        Seen.Input = std::move(Shown);
      }
      return std::move(Seen);
    }
    if (Kept && Kept->ran() && !Seen.ran())
      Seen.Hint = "with vector registers of " + std::to_string(Bits) + " bits, " + Seen.Hint;
    if (!Kept || (Kept->ran() && !Seen.ran()))
      Kept = std::move(Seen);
  }
  return std::move(*Kept);
}

CodeChecker::CodeChecker(const StopFlag *Stop)
    : Stop(Stop), Machines(std::make_unique<Executors>(Stop)) {}
CodeChecker::CodeChecker(std::unique_ptr<Executors> Machines) : Machines(std::move(Machines)) {}
CodeChecker::~CodeChecker() = default;

Expected<Outcome> CodeChecker::check(const llvm::Module &M, const Case &C, StringRef Object,
                                     const CheckOptions &Options) {
  if (!hasDriver(M))
    return ModuleCheck(*this, M, C, Object, Options).runAtEachLength();

  // A driver makes system calls, so it cannot be run here. It stands for its function and input.
  Case Bare = withoutDriver(C);
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Own =
      llvm::expectedToOptional(parseIR(Bare, Context)).value_or(nullptr);
  if (!Own || hasDriver(*Own))
    return onlyCompiled(NotRun::NotModelled, "its driver has been edited, and cannot be read");
  LF_TRY(Compiled, Options.Compile(Bare));
  if (Compiled.empty())
    return onlyCompiled(NotRun::NoExecutor, "it does not compile without its driver");
  return ModuleCheck(*this, *Own, Bare, Compiled, {Options.Compile, std::nullopt, Options.Inputs})
      .runAtEachLength();
}

bool isCheckable(const llvm::Module &Given, const Case &C) {
  auto Fixed =
      llvm::expectedToOptional(atVectorLength(Given, C.Tgt, C.Input ? C.Input->VectorBits : 0));
  if (!Fixed)
    return false;
  const llvm::Module &M = *Fixed ? **Fixed : Given;
  return !reasonNotToRun(M, C.Tgt) &&
         llvm::any_of(findEntries(M, C.Tgt, chosenFunction(C)), [&](const llvm::Function *F) {
           return !reasonNotToRun(*F, C.Tgt) &&
                  !TrialSource(*F, recordedInput(C), budgetFor(Effort::Quick, 1), true).start();
         });
}

bool runsRightOnThisCPU(const FailingCase &Emulated) {
  // An instruction that this CPU lacks is then an illegal one, which is not a right result.
  Case Anywhere{Emulated.Subject.IR, {Emulated.Subject.Tgt.Triple}, Emulated.Failure.Input};
  llvm::LLVMContext Context;
  auto M = llvm::expectedToOptional(parseIR(Anywhere, Context)).value_or(nullptr);
  // A caller for that target might pass vectors in other registers, so none is compiled.
  auto NoCaller = [](const Case &) -> Expected<std::string> { return ""; };
  CodeChecker Native(std::make_unique<Executors>("none", nullptr));
  auto Seen =
      M ? llvm::expectedToOptional(Native.check(*M, Anywhere, Emulated.Failure.Code, {NoCaller}))
        : std::nullopt;
  return Seen && Seen->Result == Verdict::Ok && Seen->ran();
}

std::optional<int> expectedExit(const llvm::Module &M) {
  const llvm::Function *Main = M.getFunction("main");
  if (!Main || Main->isDeclaration() || interp::entryKindOf(*Main) != EntryKind::Main)
    return std::nullopt;
  interp::Run Reference = interp::Interpreter(*Main).run({});
  unsigned Width = std::min(Main->getReturnType()->getIntegerBitWidth(), 8U);
  if (Reference.How != interp::Status::Finished ||
      Reference.ExitSpecified < llvm::maskTrailingOnes<uint8_t>(Width))
    return std::nullopt;
  return Reference.Exit;
}

} // namespace lanefuzz
