// What the supervisor and its jobs say to each other.
#pragma once

#include "fuzz/campaign/Campaign.h"
#include "harness/support/Process.h"

#include <variant>

namespace lanefuzz {

/// A job's descriptors.
inline constexpr int JobChannelFD = 3, JobRecordFD = 4, JobCodeFD = 5;
/// The exit status of a job whose compiler has died or changed. No new job could do better.
inline constexpr int JobLostCompiler = 3;

/// To a job, first.
struct JobPlan {
  /// Seconds and Runs are what is left for this job, and Seeds are its share.
  CampaignOptions Options;
  /// The number of its first program. The others follow on.
  uint64_t FirstProgram = 0;
  /// Where the code in JobCodeFD belongs; zero if there is none.
  uint64_t CodeAddress = 0;
  /// Its share of the corpus.
  std::vector<std::string> Corpus;
  /// The corpus has been run on this very compiler, and its coverage is already counted.
  bool CorpusIsCovered = false;
  std::vector<Finding> Known;
  /// The campaign folder, and this job's place among the Options.Jobs that run.
  std::string Folder;
  uint64_t Index = 0;
};

/// Further hits, by finding and by title. The title is empty if it is not worth keeping.
using HitCounts = std::map<std::string, std::map<std::string, uint64_t>>;

/// From a job, a few times a second: what it did since the last one.
struct Tally {
  uint64_t Programs = 0, Executed = 0, Blocks = 0;
  std::map<std::string, double> Activities;
  std::map<std::string, uint64_t> Counters;
  std::map<std::string, YieldRow> Families, Operations;
  HitCounts Hits;
  /// Cases that reached something new.
  std::vector<std::string> Corpus;
  std::vector<std::string> Notes;
};

inline void addYield(YieldRow &To, const YieldRow &Gain) {
  To.Programs += Gain.Programs;
  To.NewCoverage += Gain.NewCoverage;
  To.Findings += Gain.Findings;
  To.Seconds += Gain.Seconds;
}

/// From a job: a confirmed bug, which may be one that the store has.
struct Discovery {
  Finding Found;
  FindingFiles Files;
  /// The title before it was reduced, unless the signature is broad.
  std::string FirstTitle;
};

struct FlakyCase {
  Signature Sig;
  std::string CaseFile, Log;
};

/// From a job, and on to the others: it is examining a failure with this signature, for at most so
/// long. Zero says that it has finished.
struct Claim {
  std::string Signature;
  double Seconds = 0;
};

/// From a job: it has added to the explanation of this finding in the folder.
struct NewEvidence {
  std::string ID;
};

/// A Finding goes to every job when the store gains it, and when it gains evidence.
using Message = std::variant<JobPlan, Finding, Tally, Discovery, FlakyCase, Claim, NewEvidence>;

/// One end of a socket. It never blocks unless it is asked to.
class Channel {
public:
  explicit Channel(Descriptor Socket) : Socket(std::move(Socket)) {}

  /// Queues a message. flush() sends it.
  void post(Message Out);
  /// Sends what the socket takes now or, with Wait, everything.
  void flush(bool Wait);
  /// The next message, if all of it has arrived.
  std::optional<Message> receive();
  /// Returns whether something arrived in that time.
  bool waitForMessage(int Milliseconds) const;

  /// The other end has gone.
  bool closed() const { return Closed; }
  int descriptor() const { return Socket.get(); }

private:
  Descriptor Socket;
  std::string Incoming, Outgoing;
  bool Closed = false;
};

} // namespace lanefuzz
