// A job's side of its channel: the statistics that it owes the supervisor, and the findings and
// claims that come back.
#pragma once

#include "fuzz/campaign/Suspects.h"
#include "harness/support/Clock.h"

namespace lanefuzz {

class SupervisorLink {
public:
  /// Both outlive the link.
  SupervisorLink(Channel &Supervisor, const Generator &Gen)
      : Supervisor(Supervisor), Gen(Gen), ByOperation(Gen.operations().size()) {}

  /// What the job has done since the last exchange.
  Tally &tally() { return Unsent; }
  /// Adds Gain once to each of the generator's Operations, and once to each of their families.
  void credit(ArrayRef<unsigned> Operations, const YieldRow &Gain);

  /// Sends a message now.
  void send(Message Out);
  /// Sends the tally and the hits in Failures, and tells Failures what the other jobs have found
  /// or claimed. Now is the job's age.
  void exchange(Suspects &Failures, double Now);
  bool exchangeIsDue() const { return SinceExchange.seconds() > 0.25; }
  /// Waits up to a second for the supervisor to say something.
  bool waitForReply() const { return Supervisor.waitForMessage(1000); }
  bool closed() const { return Supervisor.closed(); }

private:
  Channel &Supervisor;
  const Generator &Gen;
  Tally Unsent;
  std::vector<YieldRow> ByOperation;
  Stopwatch SinceExchange;
};

} // namespace lanefuzz
