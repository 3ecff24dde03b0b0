// The failing programs that wait to be confirmed and reduced, and whose turn it is.
//
// A failure is taken for a known finding only on evidence: a known divergence explains it, the
// compiler's message is specific and the same, or the finding's cure fixes it. Any other waits. The
// first of a signature is always examined, and later ones within a share of the time. One that
// never gets its turn is counted as not examined.
#pragma once

#include "fuzz/campaign/Messages.h"
#include "reducers/Reduce.h"

#include <map>

namespace lanefuzz {

struct Suspect {
  FailingCase Failing;
  /// findingKey() of the program as it is.
  std::vector<KeyEntry> Key;
  /// The generator's operations that made it.
  std::vector<unsigned> Operations;
  /// For Finding::Origin.
  std::string Origin;
  /// The ids of the findings whose cure does not fix it.
  std::vector<std::string> NotCuredBy;
};

/// A wrong result that no known divergence explains.
bool isMiscompile(const Outcome &Seen);

class Suspects {
public:
  /// Reducing says whether a second look at a known signature could tell anything.
  explicit Suspects(bool Reducing) : Reducing(Reducing) {}

  /// A finding of the store, or a newer version of one.
  void learn(const Finding &Known);
  ArrayRef<Finding> knownWith(const Signature &Sig) const;
  bool isKnown(const Finding &F) const;
  /// How many suspects have had the signature. At least 1, if a known finding has it.
  uint64_t timesMet(const Signature &Sig) const;
  /// next() gives no suspect with this signature until then: another job is looking at one.
  void leaveAlone(const std::string &Signature, double Until) { Groups[Signature].Taken = Until; }

  /// Keeps the suspect for next(), unless its message shows which finding it is.
  void add(Suspect S);
  /// Counts a failure as a hit of the finding whose cure fixes it.
  void addCured(const Outcome &Seen, const Finding &By);

  /// The suspect to examine now, if any, when the job has run for so many seconds.
  std::optional<Suspect> next(double Elapsed, bool HangsToo);
  /// What the last one from next() cost, and whether it was a bug that was not known.
  void examined(double Seconds, bool WasNew);
  /// F was reduced, and then proved to be a known finding. Programs like it lose their priority.
  void noteDuplicate(const Finding &F);

  /// Counts all that still wait as not examined.
  void dismissAll();
  /// What became of the failures that were not reduced, since the last call.
  std::map<std::string, uint64_t> takeCounters() { return std::exchange(Counters, {}); }
  /// Those since the last call.
  HitCounts takeHits() { return std::exchange(Hits, {}); }

private:
  /// How likely a suspect is to be a new bug, the likeliest first. A program resembles a reduced
  /// case if it has that case's main operations.
  enum class Novelty { ResemblesNothing, ResistsTheCures, ResemblesKnown };

  struct Queued {
    Suspect Case;
    Novelty Rank;
    /// Lower comes first.
    auto order() const { return std::pair(Rank, Case.Failing.Subject.IR.size()); }
  };

  /// All that is known of one signature.
  struct Group {
    std::vector<Finding> Known;
    std::vector<std::vector<KeyEntry>> DuplicateKeys;
    /// In the order in which they are to be examined.
    std::vector<Queued> Waiting;
    uint64_t Met = 0;
    unsigned Examined = 0;
    /// Spent on it since it last gave something new.
    double Seconds = 0;
    /// Until when it is left alone.
    double Taken = 0;
  };

  static Novelty noveltyOf(const Group &G, const Suspect &S);
  void enqueue(Group &G, Suspect S);
  /// Ranks the waiting suspects again, after more has become known.
  void requeue(Group &G);
  void dismiss(const Group &G, const Outcome &Seen);
  void count(const Outcome &Seen, StringRef Fate);

  bool Reducing;
  std::map<std::string, Group> Groups;
  HitCounts Hits;
  std::map<std::string, uint64_t> Counters;
  Group *Current = nullptr;
  /// Spent on examinations that gave nothing new.
  double FruitlessSeconds = 0;
};

} // namespace lanefuzz
