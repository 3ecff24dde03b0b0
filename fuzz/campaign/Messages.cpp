#include "fuzz/campaign/Messages.h"

#include <poll.h>
#include <sys/socket.h>

namespace lanefuzz {
namespace {

/// Writes values as bytes, or reads them back. Both ends are one build on one machine.
class Archive {
public:
  explicit Archive(std::string &Out) : Out(&Out) {}
  explicit Archive(StringRef In) : In(In) {}

  template <typename... Types> void all(Types &...Values) { (one(Values), ...); }

private:
  void bytes(void *Data, size_t Size) {
    if (Out)
      return void(Out->append(static_cast<char *>(Data), Size));
    std::memcpy(Data, In.data(), Size);
    In = In.drop_front(Size);
  }
  size_t length(size_t Size) {
    one(Size);
    return Size;
  }

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void one(T &Value) {
    bytes(&Value, sizeof(T));
  }
  void one(std::string &Text) {
    Text.resize(length(Text.size()));
    bytes(Text.data(), Text.size());
  }
  template <typename T> void one(std::vector<T> &Items) {
    Items.resize(length(Items.size()));
    for (T &Item : Items)
      one(Item);
  }
  template <typename T>
    requires(!std::is_trivially_copyable_v<T>)
  void one(std::optional<T> &Maybe) {
    if (length(Maybe.has_value()))
      one(Maybe ? *Maybe : Maybe.emplace());
  }
  template <typename T> void one(std::map<std::string, T> &Map) {
    std::vector<std::pair<std::string, T>> Items(Map.begin(), Map.end());
    Items.resize(length(Items.size()));
    for (auto &[Key, Value] : Items)
      all(Key, Value);
    Map.insert(Items.begin(), Items.end());
  }

  // Binding every member makes the compiler object when one is added and not sent.
#define FIELDS(Type, ...)                                                                          \
  void one(Type &Whole) { /* NOLINT(bugprone-macro-parentheses) */                                 \
    auto &[__VA_ARGS__] = Whole;                                                                   \
    all(__VA_ARGS__);                                                                              \
  }
  FIELDS(Target, Triple, CPU, Features, OptLevel, Flags, ISel, OptFlags)
  FIELDS(Signature, Text, Title, Kind, Pass, Site, Broad, Operation, Frame)
  FIELDS(ReleaseResult, Version, Result, Same, Title, Name, RanOn)
  FIELDS(KeyEntry, Is, Name, Types)
  FIELDS(Cure, Function, Build, Address, How)
  FIELDS(SuspectFunction, Function, Source, Line, CuresByDoingNothing, CuringBranches, MadeNode,
         InLoop, OnStack, PassingRuns, PassingRunsReaching)
  FIELDS(AssemblyComparison, Bad, Good, GoodCompiler)
  FIELDS(Explanation, Build, Pass, Suspects, NodeCreator, BestCure, CureWasRun, CuredBy, NotCuredBy,
         FailingCPUs, FailsAfterOpt, Assembly)
  FIELDS(CSource, Text, Command, Compiler)
  FIELDS(Finding, ID, Result, Sig, Key, LLVM, Tgt, Hint, Reduced, Releases, RanOn, Origin,
         OrdinaryIR, Explained, InC, Vendor, TimeLimit)
  FIELDS(FindingFiles, Original, Test, Log, Report)
  FIELDS(Toolchain, Version, Major, Llc, Library, NoFastPath, Assertions, Sanitized, Wrapper, Label,
         Build, Files, Stamp)
  FIELDS(GeneratorOptions, Families, CPUs, Features, HostShare, OrdinaryOnly, Excluded, Triple,
         ISel)
  FIELDS(GatePlan, Baseline, ChangedBlocks, NearbyBlocks, Unrelated)
  FIELDS(CampaignOptions, Tested, Bounds, Programs, Seconds, Runs, Jobs, Seed, Shard, Shards,
         Execute, Reduce, Guided, Measure, Seeds, SeedsOnly, SaveAll, Gate)
  FIELDS(JobPlan, Options, FirstProgram, CodeAddress, Corpus, CorpusIsCovered, Known, Folder, Index)
  FIELDS(Tally, Programs, Executed, Blocks, Activities, Counters, Families, Operations, Hits,
         Corpus, Notes)
  FIELDS(Discovery, Found, Files, FirstTitle)
  FIELDS(FlakyCase, Sig, CaseFile, Log)
  FIELDS(Claim, Signature, Seconds)
  FIELDS(NewEvidence, ID)
#undef FIELDS

  std::string *Out = nullptr;
  StringRef In;
};

struct Header {
  uint64_t Size, Kind;
};

} // namespace

static void transfer(Archive Stream, Message &Value) {
  std::visit([&](auto &Each) { Stream.all(Each); }, Value);
}

template <size_t Kind = 0> static Message emptyMessage(size_t Wanted) {
  if constexpr (Kind + 1 < std::variant_size_v<Message>)
    if (Kind != Wanted)
      return emptyMessage<Kind + 1>(Wanted);
  return Message(std::in_place_index<Kind>);
}

void Channel::post(Message Out) {
  std::string Body;
  transfer(Archive(Body), Out);
  Header Head{Body.size(), Out.index()};
  Archive(Outgoing).all(Head);
  Outgoing += Body;
}

void Channel::flush(bool Wait) {
  while (!Outgoing.empty()) {
    ssize_t Sent = send(Socket.get(), Outgoing.data(), Outgoing.size(),
                        MSG_NOSIGNAL | (Wait ? 0 : MSG_DONTWAIT));
    if (Sent < 0 && errno != EINTR)
      return;
    Outgoing.erase(0, std::max<ssize_t>(Sent, 0));
  }
}

bool Channel::waitForMessage(int Milliseconds) const {
  pollfd Event{Socket.get(), POLLIN, 0};
  return poll(&Event, 1, Milliseconds) > 0;
}

std::optional<Message> Channel::receive() {
  Closed = Closed || !readAvailable(Socket.get(), Incoming);
  Header Head{};
  if (Incoming.size() < sizeof(Head))
    return std::nullopt;
  Archive(StringRef(Incoming)).all(Head);
  if (Incoming.size() < sizeof(Head) + Head.Size)
    return std::nullopt;
  Message In = emptyMessage(Head.Kind);
  transfer(Archive(StringRef(Incoming).drop_front(sizeof(Head))), In);
  Incoming.erase(0, sizeof(Head) + Head.Size);
  return In;
}

} // namespace lanefuzz
