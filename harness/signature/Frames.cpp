#include "harness/signature/Frames.h"

#include "harness/signature/ShortText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace lanefuzz {

/// Further than this from a symbol, a frame is in some unnamed function that lies after it.
static constexpr uint64_t LargestFunction = 1 << 16;

/// The scopes and the name in "_ZN4llvm3fooEv". A full demangler's output can be exponential in its
/// input, and a log is not to be trusted.
static std::string qualifiedName(StringRef Mangled) {
  bool Nested = Mangled.consume_front("_ZN");
  Mangled = Mangled.ltrim("_ZKL");
  std::string Name;
  for (size_t Length = 0; (Nested || Name.empty()) && !Mangled.consumeInteger(10, Length);) {
    if (!Mangled.starts_with("_GLOBAL__N"))
      Name += ((Name.empty() ? "" : "::") + Mangled.take_front(Length)).str();
    Mangled = Mangled.substr(Length);
  }
  return Name;
}

static std::string functionName(StringRef Symbol, uint64_t Offset = 0) {
  if (Offset > LargestFunction)
    return {};
  std::string Plain;
  if (Symbol.starts_with("_Z"))
    Symbol = Plain = qualifiedName(Symbol);
  Symbol.consume_front("(anonymous namespace)::");
  Symbol = Symbol.take_until([](char C) { return C == '(' || C == '<'; }).trim();
  return Symbol.substr(Symbol.rfind(' ') + 1).take_front(200).str();
}

static StringRef baseName(StringRef Path) { return Path.substr(Path.find_last_of("/\\") + 1); }

static bool takeAddress(StringRef &Text, uint64_t &Address) {
  if (!Text.consume_front("0x") || Text.consumeInteger(16, Address))
    return false;
  bool Ends = Text.empty() || Text.front() == ' ';
  Text = trimLeft(Text);
  return Ends;
}

/// "#4 0x7f01 name(int) (/lib/libLLVM.so+0x14d)", or with "File.cpp:1:2", or gdb's "in name () at".
static std::optional<Frame> parseNumbered(StringRef Line) {
  unsigned Index = 0;
  Frame F;
  if (!Line.consume_front("#") || Line.consumeInteger(10, Index))
    return std::nullopt;
  Line = trimLeft(Line);
  if (!takeAddress(Line, F.Address))
    return std::nullopt;
  Line.consume_front("in ");
  size_t Split = Line.rfind(' ') + 1;
  StringRef Last = Line.substr(Split);
  if (has(Last, "+0x") || Last.contains('/') || has(Last, ".c")) {
    F.Place = baseName(Last.trim("()").split("+0x").first);
    Line = Line.take_front(Split);
  }
  if (!Line.starts_with("??"))
    F.Name = functionName(Line);
  return F;
}

/// "4  libLLVM.so 0x00007f01 name(int) + 4". The number may have been taken for a line number.
static std::optional<Frame> parseColumns(StringRef Line) {
  auto [Place, Rest] = llvm::getToken(Line.ltrim("0123456789").ltrim());
  Frame F;
  Rest = trimLeft(Rest);
  if (!Rest.starts_with("0x0000") || !takeAddress(Rest, F.Address))
    return std::nullopt;
  auto [Symbol, Distance] = Rest.rsplit(" + ");
  uint64_t Offset = 0;
  llvm::to_integer(Distance, Offset, 10);
  F.Place = Place;
  F.Name = functionName(Symbol, Offset);
  return F;
}

/// "/lib/libLLVM.so(_ZN4llvm3fooEv+0x31)[0x7f01]".
static std::optional<Frame> parseBacktraceSymbol(StringRef Line) {
  Frame F;
  if (!Line.consume_back("]"))
    return std::nullopt;
  auto [Left, Address] = Line.rsplit('[');
  if (!takeAddress(Address, F.Address))
    return std::nullopt;
  auto [Place, Inside] = Left.rtrim(") ").split('(');
  auto [Symbol, Distance] = Inside.split('+');
  uint64_t Offset = 0;
  llvm::to_integer(Distance, Offset);
  F.Place = baseName(Place);
  F.Name = functionName(Symbol, Offset);
  return F;
}

/// "_ZN4llvm3fooEv at /lib/libLLVM-15jl.so (unknown line)".
static std::optional<Frame> parseJulia(StringRef Line) {
  if (!Line.consume_back(" (unknown line)"))
    return std::nullopt;
  auto [Symbol, Place] = Line.split(" at ");
  return Frame{functionName(Symbol), baseName(Place).str()};
}

std::optional<Frame> parseFrame(StringRef Line) {
  Line = trim(Line);
  if (has(Line, ": ") && Line.contains('=')) // A node of a tree, most likely.
    return std::nullopt;
  for (auto *Parse : {parseNumbered, parseColumns, parseBacktraceSymbol, parseJulia})
    if (std::optional<Frame> F = Parse(Line))
      return F;
  return std::nullopt;
}

static bool isSystem(const Frame &F) {
  static constexpr StringRef Libraries[] = {"libc.",     "libc-",     "libpthread", "libstdc++",
                                            "libgcc_s",  "libsystem", "libc++",     "linux-vdso",
                                            "ucrtbase.", "ld-"};
  StringRef Place = F.Place;
  return Place.contains(".c:") || Place.contains(".S:") || F.Name == "__restore_rt" ||
         llvm::any_of(Libraries, [&](StringRef Name) { return Place.starts_with(Name); });
}

bool reportsTheFault(const Frame &F) {
  static constexpr StringRef Parts[] = {
      "PrintStackTrace",    "SignalHandler",        "CleanupOnSignal", "CrashRecovery",
      "report_fatal_error", "reportFatal",          "bad_alloc",       "__assert",
      "llvm_unreachable",   "interceptor_backtrace"};
  StringRef Name = F.Name;
  return Name == "abort" || Name == "raise" ||
         llvm::any_of(Parts, [&](StringRef Part) { return Name.contains(Part); });
}

ArrayRef<Frame> faultingFrames(ArrayRef<Frame> Frames) {
  // The handler's own frames may have no names, but the C library's trampoline comes after them.
  ArrayRef<Frame> Top = Frames.take_front(6);
  const Frame *Trampoline = llvm::find_if(Top, isSystem);
  if (Trampoline != Top.end() && (Top.front().Name.empty() || reportsTheFault(Top.front())))
    Frames = Frames.drop_front(Trampoline - Top.begin());
  return Frames.drop_while([](const Frame &F) { return isSystem(F) || reportsTheFault(F); });
}

/// The page offsets of the return addresses that recur.
static std::vector<uint64_t> cycleOf(ArrayRef<Frame> Frames) {
  std::map<uint64_t, unsigned> Counts;
  for (const Frame &F : Frames)
    if (F.Address)
      ++Counts[F.Address];
  std::vector<uint64_t> Cycle;
  for (auto [Address, Count] : Counts)
    if (Count >= 8)
      Cycle.push_back(Address & 0xfff);
  llvm::sort(Cycle);
  return Cycle;
}

bool showsStackOverflow(ArrayRef<Frame> Frames) {
  // LLVM prints 256 frames at most.
  return Frames.size() >= 250 && !cycleOf(Frames).empty();
}

std::string siteOf(ArrayRef<Frame> Frames) {
  std::vector<uint64_t> Offsets;
  if (showsStackOverflow(Frames))
    Offsets = cycleOf(Frames);
  else
    for (const Frame &F : faultingFrames(Frames))
      if (F.Address)
        Offsets.push_back(F.Address & 0xfff);
  // A symbolizer repeats an address for each function that was inlined there.
  Offsets.erase(llvm::unique(Offsets), Offsets.end());
  std::string Site;
  for (uint64_t Offset : ArrayRef(Offsets).take_front(4))
    Site += (Site.empty() ? "" : "-") + llvm::utohexstr(Offset, /*LowerCase=*/true, 3);
  return Site;
}

} // namespace lanefuzz
