#include "harness/oracle/Adapt.h"

#include "harness/arch/Subtarget.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/signature/Classify.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

#include <set>

namespace lanefuzz {
namespace {

using Features = std::set<std::string>;

const Pattern &featureAttribute() {
  static const Pattern Attribute(R"re("target-features"="([^"]*)")re");
  return Attribute;
}

/// With their signs. Empty if the release lacks the CPU too, which nothing can make up for.
Features unknownFeatures(StringRef Log) {
  static const Pattern Warning(R"('([+-][^' ]+)' is not a recognized feature)");
  Features Unknown;
  if (!Log.contains("is not a recognized processor"))
    for (const Groups &Each : Warning.findAll(Log))
      Unknown.insert(Each[1].str());
  return Unknown;
}

/// Works on the text, so that the rest of the IR stays as it came.
Case withoutFeatures(const Case &C, const Features &Dropped) {
  Case Result{"", C.Tgt, C.Input};
  auto IsDropped = [&](const std::string &Feature) { return Dropped.contains(Feature); };
  llvm::erase_if(Result.Tgt.Features, IsDropped);
  const char *Copied = C.IR.data();
  for (const Groups &Each : featureAttribute().findAll(C.IR)) {
    std::vector<std::string> List = splitFeatures(Each[1]);
    llvm::erase_if(List, IsDropped);
    Result.IR.append(Copied, Each[1].begin()).append(llvm::join(List, ","));
    Copied = Each[1].end();
  }
  Result.IR.append(Copied, C.IR.data() + C.IR.size());
  return Result;
}

/// The instructions that a compiler makes of C or, if it fails, its signature. Directives are left
/// out, since some list the features.
Expected<std::string> behavior(Compiler &On, const Case &C) {
  LF_TRY(Run, On.compile(C, {.Output = Emit::Assembly, .Fresh = true}));
  auto Without = [](StringRef Text, StringRef Part) {
    std::string Rest;
    for (StringRef Line : llvm::split(Text, '\n'))
      if (!Line.contains(Part))
        (Rest += Line) += '\n';
    return Rest;
  };
  if (Run.succeeded())
    return Without(Run.Out, "\t.");
  Run.Err = Without(Run.Err, "is not a recognized feature");
  return classifyCompile(Run).Sig.id();
}

/// A front end lists in each function all the features that it knows, on or off. Those in llc's
/// flags alone were asked for, and stay unless the rest of the target implies them.
Expected<bool> areUnused(const Features &Unknown, const Case &C, const Oracle &Judge) {
  Features Listed, SwitchedOn;
  for (const Groups &Each : featureAttribute().findAll(C.IR))
    for (std::string &Feature : splitFeatures(Each[1]))
      Listed.insert(std::move(Feature));
  for (const std::string &Feature : Unknown) {
    if (Feature[0] == '+' && isImplied(C.Tgt, Feature))
      continue;
    if (!Listed.contains(Feature))
      return false;
    if (Feature[0] == '+')
      SwitchedOn.insert(Feature);
  }
  if (SwitchedOn.empty())
    return true;
  // Only a release that knows a feature can tell whether the program makes use of it.
  LF_TRY(Newest, findToolchain(""));
  std::unique_ptr<Oracle> Reference = Judge.with(Newest, Judge.stopFlag());
  LF_TRY(With, behavior(Reference->compiler(), C));
  LF_TRY(Without, behavior(Reference->compiler(), withoutFeatures(C, SwitchedOn)));
  return With == Without;
}

/// An older release may also crash on a newer spelling, as 21 does on lifetime without a size.
Expected<bool> isMisread(Oracle &Judge, const Case &C, const Outcome &Seen) {
  if (Seen.Result == Verdict::Unsupported)
    return Seen.Lacks == Lack::Syntax || Seen.Lacks == Lack::Intrinsic;
  if (Seen.Result != Verdict::Crash || !Seen.Sig.Pass.empty() ||
      Judge.toolchain().Major >= LLVM_VERSION_MAJOR || Judge.toolchain().Llc.empty())
    return Seen.Result == Verdict::InvalidIR;
  Case OnlyRead = C;
  OnlyRead.Tgt.Flags.emplace_back("-stop-before=pre-isel-intrinsic-lowering");
  LF_TRY(Run, Judge.compiler().compile(OnlyRead));
  return isBug(classifyCompile(Run).Result);
}

/// Unset if the LLVM that we link cannot read it either.
std::optional<Case> reprinted(const Case &C, unsigned Major) {
  llvm::LLVMContext Context;
  auto M = llvm::expectedToOptional(parseIR(C, Context));
  if (!M)
    return std::nullopt;
  return Case{printIR(**M, Major, /*KeepTriple=*/true), C.Tgt, C.Input};
}

} // namespace

Expected<std::vector<std::string>> adaptToRelease(Oracle &Judge, Case &C, Outcome &Seen,
                                                  const JudgeOptions &Options) {
  bool Printed = false;
  Features Dropped;
  // A release stops at its first complaint, and warns of a feature only when it meets it.
  for (;;) {
    Features Unknown = Seen.Result == Verdict::Unsupported ? unknownFeatures(Seen.Log) : Features();
    std::optional<Case> Next;
    if (!Unknown.empty() && !isBitcode(C.IR)) {
      LF_TRY(Unused, areUnused(Unknown, C, Judge));
      if (Unused && !Dropped.contains(*Unknown.begin()))
        Next = withoutFeatures(C, Unknown);
    } else if (!Printed) {
      LF_TRY(Misread, isMisread(Judge, C, Seen));
      if (Misread || !Unknown.empty())
        Next = reprinted(C, Judge.toolchain().Major);
      Unknown.clear();
    }
    if (!Next)
      break;
    JudgeOptions Again = Options;
    Again.Parsed = nullptr;
    LF_TRY(Now, Judge.judge(*Next, Again));
    if (Unknown.empty() && !isBitcode(C.IR) && Now.sameFailure(Seen))
      break;
    Printed |= Unknown.empty();
    Dropped.merge(Unknown);
    C = std::move(*Next);
    Seen = std::move(Now);
  }
  std::vector<std::string> Changes;
  if (Printed)
    Changes.emplace_back("printed the IR in this release's syntax, without the flags and "
                         "attributes that it lacks");
  if (!Dropped.empty())
    Changes.push_back("dropped unused features that it does not know: " +
                      oneLine(llvm::join(Dropped, ","), 200));
  return Changes;
}

} // namespace lanefuzz
