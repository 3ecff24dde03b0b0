// Gives arbitrary bytes to intake and to the log scanner, and checks what they promise.

#include "harness/intake/AllowList.h"
#include "harness/intake/Input.h"
#include "harness/intake/Lines.h"
#include "harness/intake/SourceCommands.h"
#include "harness/model/RunLine.h"
#include "harness/signature/Classify.h"
#include "harness/signature/Dag.h"
#include "harness/support/Text.h"
#include "harness/triage/PassPipeline.h"

#include <csignal>

using namespace lanefuzz;

static void require(bool Holds) {
  if (!Holds)
    __builtin_trap();
}

static void checkSignature(const Signature &Sig) {
  require(!Sig.Text.empty() && !StringRef(Sig.Text).contains('\n'));
  require(printable(Sig.Text) == Sig.Text && printable(Sig.Title) == Sig.Title);
}

/// Stated apart from the allow-lists, so that a hole in them shows.
static void checkHarmless(StringRef Word) {
  Word.consume_front("-Xclang=");
  require(!Word.starts_with("@") &&
          (Word.starts_with("-D") || Word.starts_with("-U") || !Word.contains('/')));
  for (StringRef Flag : {"-load", "-plugin", "-fplugin", "-fpass-plugin", "-Xclang", "-include",
                         "-Zllvm-plugins", "-Zcodegen-backend", "-Clinker", "--extern", "-o"})
    require(Word.split('=').first != Flag);
}

static void checkIntake(StringRef Text, StringRef Path) {
  std::optional<Input> In = llvm::expectedToOptional(readInput(Text.str(), Path));
  if (!In)
    return;
  require(!In->Cases.empty());
  for (Case &Each : In->Cases) {
    llvm::for_each(Each.Tgt.args(), checkHarmless);
    llvm::for_each(Each.Tgt.OptFlags, checkHarmless);
    require(isMIR(Each.Tgt) || keepCodeGenFlags(Each.Tgt).empty());
  }
  for (const Failure &F : In->Reported)
    checkSignature(F.Sig);
}

static void checkSourceCommands(StringRef Text) {
  ReportReader Reader([](Failure &&) {});
  llvm::consumeError(forEachLine(Text, "", [&](StringRef L, uint64_t N) { Reader.feed(L, N); }));
  Report Read = Reader.finish();
  for (bool ForRust : {false, true})
    for (const SourceCommand &Command : sourceCommands(Read, ForRust, {}))
      llvm::for_each(Command.Flags, checkHarmless);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  constexpr StringRef Paths[] = {"case.ll", "report.txt", "report.txt", "case.mir"};
  StringRef Text(reinterpret_cast<const char *>(Data), Size);
  checkIntake(Text, Paths[Size % std::size(Paths)]);
  checkSourceCommands(Text);
  checkSignature(
      classifyCompile({.How = Ending::Signaled, .Code = SIGABRT, .Err = Text.str()}).Sig);
  if (std::vector<DagNode> Nodes = parseDag(Text, 20); !Nodes.empty())
    operandsOf(Nodes.front(), Nodes);
  PassPipeline Passes(Text.take_front(200));
  require(!Passes.slice(0, Passes.size()).empty());
  return 0;
}
