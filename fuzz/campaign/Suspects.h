// Decides which failing programs are worth confirming and reducing, and when. The first of a
// signature always is. Later ones may be another bug, so some of them are too, within a share of
// the time: a thinning sample of the crashes, and each miscompile whose operations are new.
#pragma once

#include "fuzz/campaign/Messages.h"
#include "reducers/Reduce.h"

#include <map>
#include <set>

namespace lanefuzz {

struct Suspect {
  FailingCase Failing;
  /// findingKey() of the program as it is.
  std::vector<KeyEntry> Key;
  /// The generator's operations that made it.
  std::vector<unsigned> Operations;
  /// For Finding::Origin.
  std::string Origin;
};

class Suspects {
public:
  /// Reducing says whether a second look at a known signature could tell anything.
  explicit Suspects(bool Reducing) : Reducing(Reducing) {}

  void learn(const Finding &Known);
  /// How many suspects have had the signature. At least 1, if a known finding has it.
  uint64_t timesMet(const Signature &Sig) const;
  /// next() gives no suspect with this signature until then: another job is looking at one.
  void leaveAlone(const std::string &Signature, double Until) { Groups[Signature].Taken = Until; }

  /// Keeps the suspect for next(), or counts it as a hit of the finding that it most resembles.
  void add(Suspect S);
  /// The suspect to examine now, if any, when the job has run for so many seconds.
  std::optional<Suspect> next(double Elapsed, bool HangsToo);
  /// What the last one from next() cost, and whether it was a bug that was not known.
  void examined(double Seconds, bool WasNew);
  bool isKnown(const Finding &F) const;
  /// Whether F is known, and no results on other releases could change that.
  bool isSurelyKnown(const Finding &F) const;
  /// F has another key than the known finding that it is. Programs with that key are then hits.
  void learnAlias(const Finding &F);

  /// Counts all that still wait as hits.
  void dismissAll();
  /// What became of the miscompiles that were not examined, since the last call, as counters.
  std::map<std::string, uint64_t> takeCounters() { return std::exchange(Counters, {}); }
  /// Those since the last call.
  HitCounts takeHits() { return std::exchange(Hits, {}); }

private:
  /// All that is known of one signature.
  struct Group {
    std::vector<Finding> Known;
    std::vector<Suspect> Waiting;
    uint64_t Met = 0, Explained = 0;
    unsigned Examined = 0;
    /// Spent on it since it last gave something new, times CostFactor.
    double Seconds = 0, CostFactor = 1;
    /// Until when it is left alone.
    double Taken = 0;
  };

  static const Finding *explain(const Group &G, const Suspect &S);
  /// The best suspect is the shortest of those that no known finding accounts for.
  Suspect takeWaiting(Group &G, bool Best);
  /// Counts S as a hit. If it is a miscompile, Why names the counter for it.
  void dismiss(const Group &G, const Suspect &S, StringRef Why = "not-examined");

  bool Reducing;
  std::map<std::string, Group> Groups;
  HitCounts Hits;
  std::map<std::string, uint64_t> Counters;
  /// The keys of the miscompiles that have been examined or are waiting.
  std::set<std::vector<KeyEntry>> MiscompileKeys;
  Group *Current = nullptr;
  /// Spent on examinations that gave nothing new.
  double FruitlessSeconds = 0;
  size_t WaitingCount = 0;
};

} // namespace lanefuzz
