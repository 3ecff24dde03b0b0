// The programs that a gate mutates, grouped by how close they came to the patch.
#pragma once

#include "harness/support/Random.h"

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace lanefuzz {

/// From the furthest to the closest.
enum class Closeness : uint8_t {
  /// It reached a block of a changed function.
  NearbyBlock,
  /// It reached a block that the patch changed.
  ChangedBlock,
  /// The two builds compiled it differently, and the code could not be run.
  Differs,
  /// They compiled it differently, and the code was run.
  DiffersAndRan,
};

class ParentPool {
public:
  /// Offers CaseFile to the group with this closeness and key, such as the offset of a block.
  void add(Closeness How, uint32_t Key, const std::shared_ptr<const std::string> &CaseFile,
           Random &R);

  /// The share of programs that are worth making from the pool, from 0 to 1.
  double share() const;
  /// Prefers closer groups, and of equally close ones those that few programs fall in. The pool is
  /// not empty.
  const std::string &pick(Random &R) const;

private:
  struct Group {
    uint64_t Offered = 0;
    std::vector<std::shared_ptr<const std::string>> Cases;
  };
  std::array<std::map<uint32_t, Group>, 4> Groups;
};

} // namespace lanefuzz
