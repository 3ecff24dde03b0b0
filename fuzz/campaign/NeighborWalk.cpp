#include "fuzz/campaign/NeighborWalk.h"

#include "fuzz/neighbors/Shrink.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"

#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

static constexpr size_t MaxWaitingStarts = 4000;
static constexpr unsigned MaxCompilesToShrink = 28;
static constexpr size_t NeighborsPerVisit = 24;

void NeighborWalk::add(Case C, std::string Seed, uint32_t Block) {
  Waiting.push_back({std::move(C), std::move(Seed), Block});
  if (Waiting.size() > MaxWaitingStarts)
    Waiting.pop_front();
}

Error NeighborWalk::begin(Start From) {
  auto Next = std::make_unique<Visit>();
  const Target &Tgt = From.Subject.Tgt;
  LF_TRY(Core, parseIR(From.Subject, Next->Context));
  if (From.Visits == 0) {
    LF_CHECK(shrink(*Core, MaxCompilesToShrink, [&](const llvm::Module &M) {
               return Reaches({printIR(M, Major), Tgt}, From.Block);
             }).moveInto(Core));
    From.Subject.IR = printIR(*Core, Major);
    if (!Walked.insert(llvm::hash_value(From.Subject.file())).second)
      return Error::success();
  }
  Next->Center = {.IR = std::move(Core), .Tgt = Tgt, .Seed = From.Seed};
  Next->Near.emplace(*Next->Center.IR, Tgt, Major);
  Next->Stride = std::max<size_t>(llvm::divideCeil(Next->Near->size(), NeighborsPerVisit), 1);
  Next->Next = From.Visits++;
  if (From.Visits < Next->Stride && Unfinished.size() < MaxWaitingStarts)
    Unfinished.push_back(std::move(From));
  Current = std::move(Next);
  return Error::success();
}

Expected<std::optional<Program>> NeighborWalk::next() {
  auto Like = [&](std::unique_ptr<llvm::Module> M) {
    return Program{.IR = std::move(M), .Tgt = Current->Center.Tgt, .Seed = Current->Center.Seed};
  };
  while (Current && Current->Next < Current->Near->size())
    if (std::unique_ptr<llvm::Module> Neighbor =
            Current->Near->make(std::exchange(Current->Next, Current->Next + Current->Stride)))
      return Like(std::move(Neighbor));
  Current.reset();

  if (!Waiting.empty()) {
    Start From = std::move(Waiting.back());
    Waiting.pop_back();
    LF_CHECK(begin(std::move(From)));
    return Current ? std::optional(Like(llvm::CloneModule(*Current->Center.IR))) : std::nullopt;
  }
  if (Unfinished.empty())
    return std::nullopt;
  Start From = std::move(Unfinished.front());
  Unfinished.pop_front();
  LF_CHECK(begin(std::move(From)));
  return next();
}

} // namespace lanefuzz
