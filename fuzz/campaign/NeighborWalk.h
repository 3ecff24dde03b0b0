// Walks the neighborhoods of programs that made a combine do something new.
//
// Such a program has an idiom somewhere in it. The walk first shrinks the program for as long as it
// still reaches the new block, which leaves little more than the idiom, and then tries each of its
// neighbors. A neighbor that reaches another new block is walked in turn.
//
// Early in a campaign there are far more such programs than there is time for. So a visit takes
// only every Nth neighbor, and a program is visited again for the others once no new one waits.
#pragma once

#include "fuzz/gen/Generator.h"
#include "fuzz/neighbors/Neighborhood.h"
#include "harness/model/Case.h"

#include <deque>
#include <unordered_set>

namespace lanefuzz {

class NeighborWalk {
public:
  /// Compiles a case, and says whether that reaches the block at an offset in the compiler's code.
  using BlockTest = std::function<Expected<bool>(const Case &, uint32_t Block)>;

  /// Major is the release under test.
  NeighborWalk(unsigned Major, BlockTest Reaches) : Major(Major), Reaches(std::move(Reaches)) {}

  /// C was the first program to reach Block. Seed is as in Program.
  void add(Case C, std::string Seed, uint32_t Block);
  bool empty() const { return Waiting.empty() && Unfinished.empty() && !Current; }

  /// The next program of the walk: first the shrunk program itself, and then its neighbors. It is
  /// valid until the next call. Unset if there is nothing to walk.
  Expected<std::optional<Program>> next();
  /// Whether the last program from next() was the shrunk one itself.
  bool atCenter() const { return Current && Current->Next == 0; }

private:
  struct Start {
    Case Subject;
    std::string Seed;
    uint32_t Block;
    /// How often it has been visited. After the first time, Subject is the shrunk program.
    size_t Visits = 0;
  };
  struct Visit {
    llvm::LLVMContext Context;
    Program Center;
    std::optional<Neighborhood> Near;
    /// The index of the next neighbor, and the distance to the one after it.
    size_t Next = 0, Stride = 1;
  };

  /// Leaves Current unset if the shrunk program has been walked before.
  Error begin(Start From);

  unsigned Major;
  BlockTest Reaches;
  /// The last is walked first: the later a block was found, the harder it is to reach.
  std::deque<Start> Waiting;
  /// Those with neighbors left, in the order of their last visit.
  std::deque<Start> Unfinished;
  std::unique_ptr<Visit> Current;
  /// Hashes of the programs that have been walked.
  std::unordered_set<size_t> Walked;
};

} // namespace lanefuzz
