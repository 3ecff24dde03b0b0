#include "harness/x86/Features.h"

#include "harness/model/Case.h"

#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

namespace lanefuzz {
namespace {

/// LLVM's own tables of X86 features and CPUs.
const llvm::MCSubtargetInfo &subtargetTables() {
  static const std::unique_ptr<const llvm::MCSubtargetInfo> Tables = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    llvm::Triple Triple(DefaultTriple);
    std::string Problem;
    return std::unique_ptr<const llvm::MCSubtargetInfo>(
        llvm::TargetRegistry::lookupTarget(Triple, Problem)->createMCSubtargetInfo(Triple, "", ""));
  }();
  return *Tables;
}

template <typename Row> const Row *findRow(ArrayRef<Row> Rows, StringRef Key) {
  const Row *Found = llvm::lower_bound(Rows, Key);
  return Found != Rows.end() && Key == Found->Key ? Found : nullptr;
}

template <typename Row> std::vector<StringRef> keysOf(ArrayRef<Row> Rows) {
  std::vector<StringRef> Keys;
  for (const Row &Each : Rows)
    Keys.emplace_back(Each.Key);
  return Keys;
}

bool hasEvex512Switch(unsigned Major) { return Major >= 18 && Major <= 21; }

/// Implications that releases First to Last had and ours has not.
constexpr struct {
  StringRef Feature, Implied;
  unsigned First, Last;
} OldImplications[] = {
    {"avx512fp16", "avx512vl", 0, 20},  {"avx512fp16", "avx512dq", 0, 20},
    {"avx10.1-512", "evex512", 18, 21}, {"avx10.2-512", "avx10.1-512", 18, 21},
    {"avx10.1", "vaes", 18, 19},        {"avx10.1", "vpclmulqdq", 18, 19},
};

/// A set of features that is edited as llc's -mattr edits it.
class FeatureState {
public:
  explicit FeatureState(unsigned Major) : Major(Major) {}

  bool has(StringRef Name) const {
    const llvm::SubtargetFeatureKV *Row = findRow(Rows, Name);
    return Row && Bits[Row->Value];
  }

  void enable(const llvm::FeatureBitset &Wanted) {
    if (Wanted.none())
      return;
    for (const llvm::SubtargetFeatureKV &Row : Rows)
      if (Wanted[Row.Value])
        enable(Row);
  }

  /// Ignores an unknown name, as llc does.
  void set(StringRef Name, bool On) {
    if (Name.starts_with("avx10."))
      Name.consume_back("-256");
    if (const llvm::SubtargetFeatureKV *Row = findRow(Rows, Name))
      On ? enable(*Row) : disable(*Row);
  }

  llvm::StringSet<> names() const {
    llvm::StringSet<> Names;
    for (const llvm::SubtargetFeatureKV &Row : Rows)
      if (Bits[Row.Value])
        Names.insert(Row.Key);
    return Names;
  }

private:
  void enable(const llvm::SubtargetFeatureKV &Row) {
    if (Bits[Row.Value])
      return;
    Bits.set(Row.Value);
    enable(Row.Implies.getAsBitset());
    for (const auto &Old : OldImplications)
      if (Major >= Old.First && Major <= Old.Last && Old.Feature == Row.Key)
        set(Old.Implied, true);
  }

  void disable(const llvm::SubtargetFeatureKV &Row) {
    if (!Bits[Row.Value])
      return;
    Bits.reset(Row.Value);
    for (const llvm::SubtargetFeatureKV &Other : Rows)
      if (Other.Implies.getAsBitset()[Row.Value])
        disable(Other);
    for (const auto &Old : OldImplications)
      if (Major >= Old.First && Major <= Old.Last && Old.Implied == Row.Key)
        set(Old.Feature, false);
  }

  ArrayRef<llvm::SubtargetFeatureKV> Rows = subtargetTables().getAllProcessorFeatures();
  llvm::FeatureBitset Bits;
  unsigned Major;
};

/// Gives State the full vector width that its other features allow.
void allowFullWidth(FeatureState &State) {
  State.set("evex512", State.has("avx512f"));
  State.set("avx10.1-512", State.has("avx10.1"));
  State.set("avx10.2-512", State.has("avx10.2"));
}

/// Releases 18 to 21 add evex512 by themselves, but only to a default CPU.
bool getsEvex512Unasked(StringRef CPU, ArrayRef<std::string> Edits) {
  if (CPU != "generic" && CPU != "x86-64" && CPU != "pentium4")
    return false;
  bool AskedForAVX512 = false;
  for (StringRef Edit : Edits) {
    if (Edit.ends_with("evex512"))
      return false;
    AskedForAVX512 = Edit.starts_with("+avx512") || (AskedForAVX512 && Edit != "-avx512f");
  }
  return AskedForAVX512;
}

StringRef attributeOf(const llvm::Function *F, StringRef Name, StringRef Default = {}) {
  StringRef Value = F ? F->getFnAttribute(Name).getValueAsString() : StringRef();
  return Value.empty() ? Default : Value;
}

const llvm::StringMap<bool> &hostMachine() {
  static const llvm::StringMap<bool> Machine = llvm::sys::getHostCPUFeatures();
  return Machine;
}

/// The feature edits in the order in which llc applies them.
std::vector<std::string> editsOf(const Target &Tgt, const llvm::Function *F) {
  std::vector<std::string> Edits = splitFeatures(attributeOf(F, "target-features"));
  if (Tgt.CPU == "native")
    for (const auto &Entry : hostMachine())
      Edits.push_back((Entry.second ? "+" : "-") + Entry.first().str());
  llvm::append_range(Edits, Tgt.Features);
  return Edits;
}

/// Features that never change the code for a program that we run: they add only system and matrix
/// instructions behind intrinsics of their own, merely name a group of other features, or are in
/// every 64-bit CPU.
constexpr StringRef Harmless[] = {
    "avx10.1",   "avx10.1-512", "avx10.2-512", "cldemote", "clflushopt", "clwb",      "clzero",
    "cmpccxadd", "enqcmd",      "evex512",     "fsgsbase", "hreset",     "invpcid",   "lwp",
    "movdir64b", "movdiri",     "mwaitx",      "pconfig",  "pku",        "prefetchi", "ptwrite",
    "raoint",    "rdpid",       "rdpru",       "rdrnd",    "rdseed",     "rtm",       "serialize",
    "sgx",       "shstk",       "tsxldtrk",    "uintr",    "usermsr",    "waitpkg",   "wbnoinvd",
    "xsave",     "xsavec",      "xsaveopt",    "xsaves",   "cx8",        "fxsr",      "movrs",
    "kl",        "widekl"};

/// Vector features that plain IR never reaches.
constexpr StringRef IntrinsicOnly[] = {"aes", "avx512vp2intersect", "sha", "sha512", "sm3", "sm4",
                                       "vaes"};

constexpr StringRef VectorPrefixes[] = {"aes", "avx", "f16c", "fma",  "gfni",    "pclmul", "sha",
                                        "sm",  "sse", "ssse", "vaes", "vpclmul", "xop"};

bool declaresX86Intrinsic(const llvm::Module &M) {
  return llvm::any_of(M, [](const auto &F) { return F.getName().starts_with("llvm.x86."); });
}

/// Whether the bytes could hold EXTRQ, INSERTQ, MOVNTSS or MOVNTSD: a prefix, perhaps REX, 0F and
/// one of three opcodes. Data that looks the same errs on the safe side.
bool mayUseSSE4A(StringRef Object) {
  for (size_t At = 2; At + 1 < Object.size(); ++At) {
    if (Object[At] != 0x0f || !StringRef("\x78\x79\x2b").contains(Object[At + 1]))
      continue;
    char Prefix = Object[At - ((Object[At - 1] & 0xf0) == 0x40 ? 2 : 1)];
    if (StringRef(Object[At + 1] == 0x2b ? "\xf2\xf3" : "\x66\xf2").contains(Prefix))
      return true;
  }
  return false;
}

} // namespace

std::vector<StringRef> x86CPUs() { return keysOf(subtargetTables().getAllProcessorDescriptions()); }
std::vector<StringRef> x86FeatureNames() {
  return keysOf(subtargetTables().getAllProcessorFeatures());
}

llvm::StringSet<> enabledX86Features(const Target &Tgt, unsigned Major, const llvm::Function *F) {
  llvm::Triple Triple = tripleOf(Tgt, F ? F->getParent() : nullptr);
  StringRef Asked = Tgt.CPU == "native" ? llvm::sys::getHostCPUName() : StringRef(Tgt.CPU);
  StringRef CPU = attributeOf(F, "target-cpu", Asked.empty() ? "generic" : Asked);
  ArrayRef<llvm::SubtargetSubTypeKV> CPUs = subtargetTables().getAllProcessorDescriptions();
  const llvm::SubtargetSubTypeKV *Model = findRow(CPUs, CPU);
  if (!Model)
    return {};

  FeatureState State(Major);
  State.enable(Model->Implies.getAsBitset());
  if (const auto *Tuning = findRow(CPUs, attributeOf(F, "tune-cpu", CPU)))
    State.enable(Tuning->TuneImplies.getAsBitset());
  allowFullWidth(State);
  State.set(Triple.isX86_64() ? "64bit-mode" : "32bit-mode", true);
  if (Triple.isX86_64())
    State.set("sse2", true);

  std::vector<std::string> Edits = editsOf(Tgt, F);
  for (StringRef Edit : Edits)
    State.set(Edit.ltrim("+-"), !Edit.starts_with("-"));
  if (!hasEvex512Switch(Major))
    allowFullWidth(State);
  else if (!State.has("avx512f") || getsEvex512Unasked(CPU, Edits))
    State.set("evex512", State.has("avx512f"));
  return State.names();
}

bool featureImplies(StringRef Feature, StringRef Other) {
  FeatureState State(LLVM_VERSION_MAJOR);
  State.set(Feature, true);
  return State.has(Other);
}

std::vector<std::string> missingX86Features(const llvm::StringSet<> &Machine, const Target &Tgt,
                                            const llvm::Function *F,
                                            std::optional<StringRef> Object) {
  bool MayCallIntrinsics = !F || !F->getParent() || declaresX86Intrinsic(*F->getParent());
  auto Matters = [&](StringRef Name) {
    if (Name == "sse4a")
      return !Object || mayUseSSE4A(*Object);
    if (llvm::is_contained(APXFeatures, Name))
      return !Machine.contains("apxf");
    if (Name == "crc32")
      return !Machine.contains("sse4.2");
    if (llvm::is_contained(IntrinsicOnly, Name))
      return MayCallIntrinsics;
    return !Name.starts_with("amx-") && !llvm::is_contained(Harmless, Name);
  };
  // Whichever release compiles the case, its features are among those of these two.
  llvm::StringSet<> Enabled = enabledFeatures(Tgt, LLVM_VERSION_MAJOR, F);
  Enabled.insert_range(enabledFeatures(Tgt, 19, F).keys());
  std::vector<std::string> Missing;
  // Only the keys of hostMachine() matter here: they are the features that CPUID can report.
  for (StringRef Name : hostMachine().keys())
    if (!Machine.contains(Name) && Enabled.contains(Name) && Matters(Name))
      Missing.push_back(Name.str());
  llvm::sort(Missing);
  return Missing;
}

std::vector<std::string> x86VectorFeatures(const llvm::StringSet<> &Features) {
  std::vector<std::string> Names;
  for (StringRef Name : Features.keys())
    if (hostMachine().contains(Name) &&
        llvm::any_of(VectorPrefixes, [&](StringRef Prefix) { return Name.starts_with(Prefix); }))
      Names.push_back(Name.str());
  llvm::sort(Names);
  return Names;
}

} // namespace lanefuzz
