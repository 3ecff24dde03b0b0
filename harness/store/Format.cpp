// Each record lists its fields once, in a fields() function that both Writer and Reader walk.
#include "harness/store/Format.h"

#include "harness/signature/Pattern.h"
#include "harness/support/Files.h"
#include "harness/support/Text.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <cmath>

namespace lanefuzz {
namespace json = llvm::json;
namespace {

/// Reading fails without a required field. Any other keeps its default.
constexpr bool Required = true;

void fields(auto &, FolderMarker &) {}

void fields(auto &Field, ReleaseResult &R) {
  Field("llvm", R.Version, Required);
  Field("verdict", R.Result, Required);
  Field("same", R.Same);
  Field("title", R.Title);
  Field("name", R.Name);
  Field("ran_on", R.RanOn);
}

void fields(auto &Field, Recheck &Check) {
  Field("time", Check.Time, Required);
  Field("results", Check.Results);
}

void fields(auto &Field, Decision &Made) {
  Field("finding", Made.Other, Required);
  Field("same_bug", Made.SameBug, Required);
  Field("time", Made.Time, Required);
}

void fields(auto &Field, Cure &Patch) {
  Field("function", Patch.Function, Required);
  Field("build", Patch.Build, Required);
  Field("address", Patch.Address, Required);
  Field("how", Patch.How, Required);
}

void fields(auto &Field, SuspectFunction &Suspect) {
  Field("function", Suspect.Function, Required);
  Field("source", Suspect.Source);
  Field("line", Suspect.Line);
  Field("cures_by_doing_nothing", Suspect.CuresByDoingNothing);
  Field("curing_branches", Suspect.CuringBranches);
  Field("made_node", Suspect.MadeNode);
  Field("in_loop", Suspect.InLoop);
  Field("on_stack", Suspect.OnStack);
  Field("passing_runs", Suspect.PassingRuns);
  Field("passing_runs_reaching", Suspect.PassingRunsReaching);
}

void fields(auto &Field, AssemblyComparison &Assembly) {
  Field("bad", Assembly.Bad);
  Field("good", Assembly.Good);
  Field("good_compiler", Assembly.GoodCompiler);
}

void fields(auto &Field, Explanation &Why) {
  Field("build", Why.Build);
  Field("pass", Why.Pass);
  Field("suspects", Why.Suspects);
  Field("node_creator", Why.NodeCreator);
  Field("cure", Why.BestCure);
  Field("cure_was_run", Why.CureWasRun);
  Field("cured_by", Why.CuredBy);
  Field("not_cured_by", Why.NotCuredBy);
  Field("failing_cpus", Why.FailingCPUs);
  Field("fails_after_opt", Why.FailsAfterOpt);
  Field("assembly", Why.Assembly);
}

void fields(auto &Field, CSource &Source) {
  Field("text", Source.Text);
  Field("command", Source.Command);
  Field("compiler", Source.Compiler);
}

constexpr StringRef CureNames[] = {"does-nothing", "always-taken", "never-taken"};

void fields(auto &Field, StoredFinding &F) {
  Field("id", F.ID);
  Field("verdict", F.Result, Required);
  Field("title", F.Sig.Title);
  Field("signature", F.Sig.Text, Required);
  Field("kind", F.Sig.Kind);
  Field("pass", F.Sig.Pass);
  Field("site", F.Sig.Site);
  Field("broad", F.Sig.Broad);
  // The first release wrote these two only as parts of the title and the kind.
  static const Pattern RejectedOpcode(R"(^Bad machine code: .* \(([A-Z]\w+)\)(?:, on |$))"),
      FaultingFrame(R"(fatal signal.* at (.+))");
  if (F.Sig.Operation.empty() && F.Sig.Frame.empty()) {
    F.Sig.Operation = RejectedOpcode.group(F.Sig.Title);
    F.Sig.Frame = FaultingFrame.group(F.Sig.Kind);
  }
  Field("operation", F.Sig.Operation);
  Field("frame", F.Sig.Frame);
  Field("ran_on", F.RanOn);
  Field("origin", F.Origin);
  Field("key", F.Key);
  Field("llvm", F.LLVM, Required);
  Field("llc_args", F.Tgt, Required);
  Field("hint", F.Hint);
  Field("reduced", F.Reduced);
  Field("revision", F.Revision);
  Field("first_seen", F.FirstSeen);
  Field("hits", F.Hits);
  Field("other_titles", F.OtherTitles);
  Field("mark", F.Marked.State);
  Field("link", F.Marked.Link);
  Field("marked", F.Marked.Time);
  Field("releases", F.Releases);
  Field("rechecks", F.Rechecks);
  Field("ordinary_ir", F.OrdinaryIR);
  Field("explanation", F.Explained);
  Field("c", F.InC);
  Field("vendor", F.Vendor);
  Field("time_limit", F.TimeLimit);
  Field("decisions", F.Decisions);
  Field("merged", F.Merged);
}

void fields(auto &Field, YieldRow &Row) {
  Field("programs", Row.Programs);
  Field("new_coverage", Row.NewCoverage);
  Field("findings", Row.Findings);
  Field("seconds", Row.Seconds);
}

void fields(auto &Field, TimelinePoint &Point) {
  Field("seconds", Point.Seconds);
  Field("programs", Point.Programs);
  Field("findings", Point.Findings);
  Field("blocks", Point.Blocks);
  Field("opcodes", Point.Opcodes);
}

void fields(auto &Field, RunRecord &Run) {
  Field("id", Run.ID);
  Field("started", Run.Started, Required);
  Field("llvm", Run.LLVM);
  Field("seed", Run.Seed, Required);
  Field("shard", Run.Shard);
  Field("shards", Run.Shards);
  Field("next_program", Run.NextProgram, Required);
  Field("seconds", Run.Seconds);
  Field("programs", Run.Programs);
  Field("executed", Run.Executed);
  Field("only_compiled", Run.OnlyCompiled);
  Field("activities", Run.Activities);
  Field("counters", Run.Counters);
  Field("families", Run.Families);
  Field("operations", Run.Operations);
  Field("timeline", Run.Timeline);
}

class Writer {
public:
  /// Old, which may be null, is an earlier version of the object that is being written.
  Writer(json::OStream &Out, const json::Value *Old) : Out(Out) {
    if (const json::Object *Fields = Old ? Old->getAsObject() : nullptr)
      for (const auto &[Name, Value] : *Fields)
        Unwritten[Name] = &Value;
  }

  void operator()(StringRef Name, auto &Value, bool = false) {
    auto Before = Unwritten.extract(Name);
    OldValue = Before ? Before.mapped() : nullptr;
    Out.attributeBegin(printable(Name));
    write(Value);
    Out.attributeEnd();
  }

  template <typename T> void operator()(StringRef Name, std::optional<T> &Value) {
    if (Value)
      (*this)(Name, *Value);
    Unwritten.erase(Name);
  }

  /// Writes the fields of Record, and then those of the old object that this release does not know.
  void writeFields(auto &Record) {
    fields(*this, Record);
    for (auto [Name, Value] : Unwritten)
      Out.attribute(Name, *Value);
  }

private:
  /// The element of an old array that is the same entry as Item, or null.
  static const json::Value *counterpart(const json::Value *Old, const auto &Item) {
    json::Object Identity;
    if constexpr (requires { Item.ID; })
      Identity["id"] = Item.ID;
    else if constexpr (requires { Item.Time; })
      Identity["time"] = Item.Time;
    else if constexpr (requires { Item.Version; })
      Identity["llvm"] = printable(Item.Version);
    else if constexpr (requires { Item.Function; })
      Identity["function"] = printable(Item.Function);
    if (!Old || !Old->getAsArray() || Identity.empty())
      return nullptr;
    const auto &[Name, Value] = *Identity.begin();
    for (const json::Value &Each : *Old->getAsArray())
      if (const json::Value *Field = Each.getAsObject() ? Each.getAsObject()->get(Name) : nullptr;
          Field && *Field == Value)
        return &Each;
    return nullptr;
  }

  void write(Cure::Kind &How) { Out.value(CureNames[How]); }
  void write(KeyEntry &Entry) {
    std::string Text = Entry.text();
    write(Text);
  }
  void write(std::string &Text) { Out.value(json::isUTF8(Text) ? Text : json::fixUTF8(Text)); }
  void write(Verdict &V) { Out.value(verdictName(V)); }
  void write(Status &S) { Out.value(statusName(S)); }
  void write(double &Seconds) {
    Out.rawValue(llvm::formatv("{0:f3}", std::isfinite(Seconds) ? Seconds : 0).str());
  }
  void write(Target &Tgt) {
    std::vector<std::string> Args = Tgt.args();
    write(Args);
  }
  template <typename T> void write(std::vector<T> &Items) {
    Out.array([&, Old = OldValue] {
      for (T &Item : Items) {
        OldValue = counterpart(Old, Item);
        write(Item);
      }
    });
  }
  template <typename T> void write(std::map<std::string, T> &Items) {
    Writer Inner(Out, OldValue);
    Out.object([&] { llvm::for_each(Items, [&](auto &Item) { Inner(Item.first, Item.second); }); });
  }
  template <typename T> void write(T &Value) {
    if constexpr (std::is_integral_v<T>)
      Out.value(Value);
    else
      Out.object([&] { Writer(Out, OldValue).writeFields(Value); });
  }

  json::OStream &Out;
  std::map<StringRef, const json::Value *> Unwritten;
  /// The earlier version of the value that is being written, or null.
  const json::Value *OldValue = nullptr;
};

class Reader {
public:
  explicit Reader(const json::Object &From) : From(From) {}

  void operator()(StringRef Name, auto &Value, bool IsRequired = false) {
    const json::Value *Found = From.get(Name);
    if (Found ? !read(*Found, Value) : IsRequired)
      BadField = Name;
  }

  /// One that is missing or of the wrong type, if any.
  StringRef BadField;

private:
  static bool assign(const auto &Maybe, auto &Into) {
    if (Maybe)
      Into = *Maybe;
    return Maybe.has_value();
  }
  static bool read(const json::Value &V, std::string &Into) {
    return assign(V.getAsString(), Into);
  }
  static bool read(const json::Value &V, bool &Into) { return assign(V.getAsBoolean(), Into); }
  static bool read(const json::Value &V, double &Into) { return assign(V.getAsNumber(), Into); }
  static bool read(const json::Value &V, int64_t &Into) { return assign(V.getAsInteger(), Into); }
  static bool read(const json::Value &V, uint64_t &Into) { return assign(V.getAsUINT64(), Into); }
  static bool read(const json::Value &V, Verdict &Into) {
    return assign(parseVerdict(V.getAsString().value_or("")), Into);
  }
  static bool read(const json::Value &V, Status &Into) {
    return assign(parseMark(V.getAsString().value_or("")), Into);
  }
  static bool read(const json::Value &V, Cure::Kind &Into) {
    const StringRef *Name = llvm::find(CureNames, V.getAsString().value_or(""));
    Into = Cure::Kind(Name - CureNames);
    return Name != std::end(CureNames);
  }
  static bool read(const json::Value &V, KeyEntry &Into) {
    Into = V.getAsString().value_or("").str().c_str();
    return V.getAsString().has_value();
  }
  template <typename T> static bool read(const json::Value &V, std::optional<T> &Into) {
    return read(V, Into.emplace());
  }
  static bool read(const json::Value &V, Target &Into) {
    std::vector<std::string> Args;
    return read(V, Args) && assign(llvm::expectedToStdOptional(Target::fromArgs(Args)), Into);
  }
  template <typename T> static bool read(const json::Value &V, std::vector<T> &Into) {
    const json::Array *Items = V.getAsArray();
    return Items &&
           llvm::all_of(*Items, [&](auto &Item) { return read(Item, Into.emplace_back()); });
  }
  template <typename T> static bool read(const json::Value &V, std::map<std::string, T> &Into) {
    const json::Object *Items = V.getAsObject();
    return Items && llvm::all_of(*Items, [&](auto &Item) {
             return read(Item.second, Into[Item.first.str()]);
           });
  }
  template <typename T> static bool read(const json::Value &V, T &Into) {
    if (!V.getAsObject())
      return false;
    Reader Inner(*V.getAsObject());
    fields(Inner, Into);
    return Inner.BadField.empty();
  }

  const json::Object &From;
};

/// llvm::json::parse recurses without a limit.
bool nestsTooDeeply(StringRef Text) {
  constexpr int Limit = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= Limit; ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > Limit;
}

Expected<json::Value> parseFile(const std::string &Path) {
  LF_TRY(Text, readFile(Path, 64 << 20));
  Expected<json::Value> Parsed =
      nestsTooDeeply(Text) ? makeError("it nests too deeply") : json::parse(Text);
  if (!Parsed)
    return makeError(Path + " is damaged: " + llvm::toString(Parsed.takeError()));
  return Parsed;
}

template <typename T> std::string toText(T Record, const std::string &OldPath) {
  std::optional<json::Value> Old = llvm::expectedToOptional(parseFile(OldPath));
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  json::OStream Out(OS, 1);
  Out.object([&] {
    Writer Field(Out, Old ? &*Old : nullptr);
    Field("format", StoreFormat);
    Field.writeFields(Record);
  });
  return Text + '\n';
}

Error fromFile(const std::string &Path, auto &Into) {
  auto Damaged = [&](const Twine &Why) { return makeError(Path + " is damaged: " + Why); };
  LF_TRY(Parsed, parseFile(Path));
  const json::Object *Top = Parsed.getAsObject();
  int64_t Format = Top ? Top->getInteger("format").value_or(0) : 0;
  if (Format > StoreFormat)
    return llvm::make_error<NewerFormat>(Path + " has format " + Twine(Format) +
                                             ", which is newer than this lanefuzz reads (" +
                                             Twine(StoreFormat) + "); use a later lanefuzz",
                                         llvm::inconvertibleErrorCode());
  if (Format < 1)
    return Damaged("it has no format number");
  Reader Field(*Top);
  fields(Field, Into);
  if (!Field.BadField.empty())
    return Damaged("\"" + Field.BadField + "\" is missing or wrong");
  return Error::success();
}

} // namespace

std::string serialize(const FolderMarker &Marker) { return toText(Marker, ""); }
std::string serialize(const StoredFinding &F, const std::string &OldPath) {
  return toText(F, OldPath);
}
std::string serialize(const RunRecord &Run, const std::string &OldPath) {
  return toText(Run, OldPath);
}

Error readRecord(const std::string &Path, FolderMarker &Into) { return fromFile(Path, Into); }
Error readRecord(const std::string &Path, StoredFinding &Into) { return fromFile(Path, Into); }
Error readRecord(const std::string &Path, RunRecord &Into) { return fromFile(Path, Into); }

} // namespace lanefuzz
