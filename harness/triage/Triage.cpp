#include "harness/triage/Triage.h"

#include "harness/intake/Lines.h"
#include "harness/intake/SourceInput.h"
#include "harness/ir/Parse.h"
#include "harness/ir/TrialParse.h"
#include "harness/model/RunLine.h"
#include "harness/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace {

/// Matches failures to the modules of one report, and parses each module at most once.
class EvidenceFinder {
public:
  EvidenceFinder(ArrayRef<PastedModule> Modules, ArrayRef<FoundTarget> Targets)
      : Modules(Modules), Targets(Targets), Parsed(Modules.size()) {}

  Clues about(const Failure &F) {
    Clues Known;
    if (const PastedModule *Source = moduleOf(F); Source && !isMIR(Source->Program.Tgt)) {
      const Reading &Read = parse(Source - Modules.begin());
      Known = {Source->Program.Tgt, Read.IR.get(), Read.Complaint};
    } else if (Targets.size() == 1) {
      Known.Tgt = Targets.front().Tgt;
    }
    // The failure's own command is better than the one nearest to the module.
    CommandFinder Commands;
    Commands.feed(F.Command, F.Line);
    for (FoundTarget &Own : Commands.finish().Targets)
      if (!Own.Tgt.CPU.empty() || !Own.Tgt.Features.empty())
        Known.Tgt = std::move(Own.Tgt);
    return Known;
  }

private:
  struct Reading {
    bool Tried = false;
    std::unique_ptr<llvm::Module> IR;
    std::string Complaint;
  };

  /// The one that defines the function that failed, or the only one if no function is named.
  const PastedModule *moduleOf(const Failure &F) const {
    if (F.Function.empty())
      return Modules.size() == 1 ? &Modules.front() : nullptr;
    const PastedModule *Found = llvm::find_if(Modules, [&](const PastedModule &Each) {
      StringRef IR = Each.Program.IR;
      return IR.contains("@" + F.Function + "(") || IR.contains("@\"" + F.Function + "\"(");
    });
    return Found == Modules.end() ? nullptr : Found;
  }

  const Reading &parse(size_t Index) {
    Reading &Read = Parsed[Index];
    if (std::exchange(Read.Tried, true))
      return Read;
    std::string Problem =
        llvm::toString(parseIR(Modules[Index].Program, Context).moveInto(Read.IR));
    // A parse error, which starts with its position, may be the paste's fault or our release's.
    if (!Problem.empty() && !llvm::isDigit(Problem[0]))
      Read.Complaint = Problem;
    return Read;
  }

  ArrayRef<PastedModule> Modules;
  ArrayRef<FoundTarget> Targets;
  llvm::LLVMContext Context;
  std::vector<Reading> Parsed;
};

size_t detail(const Failure &F) {
  return F.Body.size() * (F.Shape == Form::CannotSelect) + F.Chain.size() + F.Frames.size() +
         1000 * (!F.Function.empty() + !F.Command.empty());
}

} // namespace

void Triage::add(Failure &&F, StringRef File) {
  auto Place = GroupOfSignature.find(F.Sig.id());
  if (Place == GroupOfSignature.end()) {
    if (Groups.size() == MostGroups) {
      ++Ungrouped;
      return;
    }
    Place = GroupOfSignature.try_emplace(F.Sig.id(), Groups.size()).first;
    Groups.push_back({.File = File.str(), .Line = F.Line});
    Undiagnosed.push_back(true);
  }
  FailureGroup &Group = Groups[Place->second];
  if (Group.Count++ == 0 || (Group.Why.LogOnly && detail(F) > detail(Group.Example))) {
    Group.Example = std::move(F);
    Undiagnosed[Place->second] = true;
  }
}

Error Triage::read(StringRef Path, const FrontEndOptions &Tools) {
  const StopFlag *Stop = Tools.Stop;
  std::string Name = inputName(Path).str();
  ReportReader Reader([&](Failure &&F) { add(std::move(F), Name); }, syntaxOfFile(Path));
  LF_CHECK(
      forEachLineOfFile(Path, [&](StringRef Line, uint64_t N) { Reader.feed(Line, N); }, Stop));
  Report Read = Reader.finish();
  Read.Context.Tools = &Tools;
  std::vector<PastedModule> Pasted;
  if (Read.hasModule())
    Pasted = Read.takeModules();
  else if (Error Failure = compileSource(Read, Path, {}, Tools).moveInto(Pasted))
    Uncompiled.push_back(Name + ": " + llvm::toString(std::move(Failure)));
  llvm::erase_if(Pasted, [&](const PastedModule &Each) {
    Error Refusal = trialParse(Each.Program.IR, "the IR at line " + Twine(Each.FirstLine), Stop);
    if (!Refusal)
      return false;
    Read.Found.Skipped.push_back(llvm::toString(std::move(Refusal)));
    return true;
  });
  if (stopRequested(Stop))
    return makeError("interrupted");

  EvidenceFinder Finder(Pasted, Read.Commands.Targets);
  for (auto [Index, Group] : llvm::enumerate(Groups))
    if (Undiagnosed[Index])
      Group.Why = diagnose(Group.Example, Finder.about(Group.Example));
  Undiagnosed.assign(Groups.size(), false);

  // The files of one crash bundle all lead to the same module.
  for (PastedModule &Each : Pasted)
    if (!Each.MadeBy || llvm::none_of(Modules, [&](const TriagedModule &Old) {
          return Old.Program.Tgt == Each.Program.Tgt && Old.Program.IR == Each.Program.IR;
        }))
      Modules.push_back({std::move(Each), Name});
  for (const std::string &Why : Read.Found.Skipped)
    Skipped.push_back(Name + ": " + Why);
  if (Ungrouped)
    Skipped.push_back(Name + ": left out " + counted(std::exchange(Ungrouped, 0), "failure") +
                      " beyond the limit of " + std::to_string(MostGroups) + " signatures");
  return Error::success();
}

} // namespace lanefuzz
