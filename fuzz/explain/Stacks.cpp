#include "fuzz/explain/Stacks.h"

#include "harness/signature/Frames.h"

namespace lanefuzz {

// Each of these takes the node as its second argument. A node without operands is only seen when it
// is put in the map that finds common subexpressions.
static constexpr StringRef GivesOperands = "SelectionDAG::createOperands",
                           Inserts = "FoldingSetBase::InsertNode",
                           CannotSelect = "SelectionDAGISel::CannotYetSelect";

/// The stack without SelectionDAG's own builders, or nothing if the event is no node's creation.
static Stack creationStack(ArrayRef<uint32_t> Frames, const LibraryIndex &Library) {
  if (Library.nameAt(Frames.front()) == Inserts) {
    Frames = Frames.drop_front();
    if (Frames.empty() || !Library.nameAt(Frames.front()).starts_with("SelectionDAG::get"))
      return {};
  }
  return Frames.drop_while([&](uint32_t Frame) {
    StringRef Name = Library.nameAt(Frame);
    return Name.starts_with("SelectionDAG::get") || Name == GivesOperands;
  });
}

static Expected<Stack> findNodeCreation(CureTester &Subject, const LibraryIndex &Library) {
  LF_TRY(Run,
         Subject.compile({.Seconds = 1 + 10 * Subject.Seconds,
                          .Breakpoints = Library.entriesOf({GivesOperands, Inserts, CannotSelect}),
                          .Records = probe::Record::EveryEvent}));
  if (Run.Events.empty() || Library.nameAt(Run.Events.back().Frames.front()) != CannotSelect)
    return Stack();
  // Nodes are recycled, so the last one that was made at the address is the one.
  uint64_t Node = Run.Events.back().Argument;
  for (const ProbeRun::Event &Each : llvm::drop_begin(llvm::reverse(Run.Events)))
    if (Each.Argument == Node)
      if (Stack Creation = creationStack(Each.Frames, Library); !Creation.empty())
        return Creation;
  return Stack();
}

static Expected<std::vector<uint32_t>> findLoopCreators(CureTester &Subject,
                                                        const LibraryIndex &Library) {
  // A function that made fewer nodes than this is only passing through.
  constexpr unsigned MinNodes = 4;
  LF_TRY(Run, Subject.compile({.Seconds = Subject.Seconds + 0.1,
                               .Breakpoints = Library.entriesOf({GivesOperands}),
                               .Records = probe::Record::EveryEvent,
                               .Delay = Subject.Seconds}));
  llvm::StringMap<unsigned> Made;
  std::vector<uint32_t> Creators;
  for (const ProbeRun::Event &Each : Run.Events)
    if (Stack Creation = creationStack(Each.Frames, Library);
        !Creation.empty() && ++Made[Library.nameAt(Creation.front())] == MinNodes)
      Creators.push_back(Creation.front());
  return Creators;
}

Expected<StackEvidence> examineStacks(CureTester &Subject, const LibraryIndex &Library) {
  StackEvidence Evidence;
  if (isEndless(Subject.bug().Result))
    LF_CHECK(findLoopCreators(Subject, Library).moveInto(Evidence.LoopCreators));
  if (Subject.bug().Result != Verdict::Crash)
    return Evidence;

  LF_TRY(Run, Subject.compile({.FinalStack = true}));
  if (Run.Events.empty())
    return Evidence;
  Evidence.Crash = ArrayRef(Run.Events.back().Frames).drop_while([&](uint32_t Address) {
    return reportsTheFault({.Name = Library.nameAt(Address).str()});
  });
  if (!Evidence.Crash.empty() && Library.nameAt(Evidence.Crash.front()) == CannotSelect)
    LF_CHECK(findNodeCreation(Subject, Library).moveInto(Evidence.NodeCreation));
  return Evidence;
}

} // namespace lanefuzz
