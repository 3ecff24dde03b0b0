#include "fuzz/campaign/NeighborWalk.h"

#include "fuzz/neighbors/Shrink.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"

#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {

static constexpr size_t MaxWaitingStarts = 4000;
static constexpr unsigned MaxCompilesToShrink = 20;
/// A larger neighborhood is sampled at even intervals.
static constexpr size_t MaxNeighbors = 120;

void NeighborWalk::add(Case C, std::string Seed, uint32_t Block) {
  Waiting.push_back({std::move(C), std::move(Seed), Block});
  if (Waiting.size() > MaxWaitingStarts)
    Waiting.pop_front();
}

Error NeighborWalk::begin(const Start &From) {
  auto Next = std::make_unique<Walk>();
  const Target &Tgt = From.Subject.Tgt;
  LF_TRY(Whole, parseIR(From.Subject, Next->Context));
  LF_TRY(Core, shrink(*Whole, MaxCompilesToShrink, [&](const llvm::Module &M) {
           return Reaches({printIR(M, Major), Tgt}, From.Block);
         }));
  if (!Walked.insert(llvm::hash_value(Case{printIR(*Core, Major), Tgt}.file())).second)
    return Error::success();
  Next->Center = {.IR = std::move(Core), .Tgt = Tgt, .Seed = From.Seed};
  Next->Near.emplace(*Next->Center.IR, Tgt, Major);
  Current = std::move(Next);
  return Error::success();
}

Expected<std::optional<Program>> NeighborWalk::next() {
  auto Like = [&](std::unique_ptr<llvm::Module> M) {
    return Program{.IR = std::move(M), .Tgt = Current->Center.Tgt, .Seed = Current->Center.Seed};
  };
  if (Current) {
    size_t Size = Current->Near->size(), Count = std::min(Size, MaxNeighbors);
    while (Current->Taken < Count)
      if (std::unique_ptr<llvm::Module> Neighbor =
              Current->Near->make(Current->Taken++ * Size / Count))
        return Like(std::move(Neighbor));
    Current.reset();
  }
  if (Waiting.empty())
    return std::nullopt;
  Start From = std::move(Waiting.back());
  Waiting.pop_back();
  LF_CHECK(begin(From));
  return Current ? std::optional(Like(llvm::CloneModule(*Current->Center.IR))) : std::nullopt;
}

} // namespace lanefuzz
