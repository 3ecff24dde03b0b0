#include "fuzz/gate/ParentPool.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace lanefuzz {

static constexpr size_t CasesPerGroup = 8;
/// By closeness: its weight among the others, and the pool's share once it has such a program.
static constexpr struct {
  double Weight, Share;
} Policy[] = {{1, 0.25}, {3, 0.4}, {3, 0.55}, {12, 0.7}};

void ParentPool::add(Closeness How, uint32_t Key,
                     const std::shared_ptr<const std::string> &CaseFile, Random &R) {
  Group &G = Groups[size_t(How)][Key];
  ++G.Offered;
  if (G.Cases.size() < CasesPerGroup)
    return G.Cases.push_back(CaseFile);
  // In a smaller program, a mutation is likelier to hit the part that matters.
  auto &Old = G.Cases[R.below(CasesPerGroup)];
  if (CaseFile->size() < Old->size() || R.oneIn(4))
    Old = CaseFile;
}

double ParentPool::share() const {
  double Share = 0;
  for (auto [Level, Rule] : llvm::zip(Groups, Policy))
    Share = Level.empty() ? Share : Rule.Share;
  return Share;
}

const std::string &ParentPool::pick(Random &R) const {
  static constexpr size_t Levels[] = {0, 1, 2, 3};
  size_t Level = *R.pickWeighted(
      Levels, [&](size_t Each) { return Groups[Each].empty() ? 0 : Policy[Each].Weight; });
  const Group &G = R.pickWeighted(Groups[Level], [](auto &Each) {
                      return 1 / std::sqrt(double(Each.second.Offered));
                    })->second;
  return *R.pick(G.Cases);
}

} // namespace lanefuzz
