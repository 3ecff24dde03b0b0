#include "harness/symbols/FunctionMap.h"

#include "harness/support/Files.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "harness/symbols/Archives.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Endian.h"

namespace lanefuzz {

namespace object = llvm::object;
using llvm::expectedToOptional;

std::string LibraryFunction::name() const {
  // A suffix such as ".cold" or ".isra.0" marks a part or a clone of the function.
  std::string Mangled = StringRef(Symbol).split('.').first.str();
  llvm::ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Mangled.c_str()) || !Demangler.isFunction())
    return Mangled;
  std::unique_ptr<char, decltype(&std::free)> Full(Demangler.getFunctionName(nullptr, nullptr),
                                                   std::free);
  // For a lambda this reads "llvm::outer(int)::$_0::operator()".
  std::string Name = llvm::join(llvm::split(Full.get(), "(anonymous namespace)::"), "");
  StringRef Outer = StringRef(Name).take_until([](char C) { return C == '(' || C == '<'; });
  Outer.consume_front("llvm::");
  return Outer.str();
}

bool isCombineOrLowering(const LibraryFunction &F) {
  std::string Name = F.name();
  auto [Scope, Own] = StringRef(Name).rsplit("::");
  if (Own.empty())
    std::swap(Scope, Own);
  bool InSelection = Scope.empty()
                         ? StringRef(F.Source).contains("ISel") || F.Source == "DAGCombiner.cpp"
                         : Scope == "DAGCombiner" || Scope.ends_with("TargetLowering");
  static constexpr StringRef Verbs[] = {"combine", "lower",    "visit",       "fold",
                                        "match",   "simplify", "expand",      "detect",
                                        "reduce",  "narrow",   "canonicalize"};
  return InSelection &&
         llvm::any_of(Verbs, [&](StringRef Verb) { return Own.contains_insensitive(Verb); });
}

LibrarySection findSection(const object::ObjectFile &Library, StringRef Name) {
  for (const object::SectionRef &Each : Library.sections())
    if (expectedToOptional(Each.getName()) == Name)
      return {Each.getAddress(), expectedToOptional(Each.getContents()).value_or("")};
  return {};
}

std::vector<LibraryFunction> unwindFunctions(const object::ObjectFile &Library) {
  LibrarySection Table = findSection(Library, ".eh_frame_hdr"),
                 Text = findSection(Library, ".text"), Frames = findSection(Library, ".eh_frame");
  auto Read = [](StringRef Bytes, size_t At) {
    return int32_t(llvm::support::endian::read32le(Bytes.data() + At));
  };
  // Linkers write one encoding: a header of 12 bytes, then for each function the 32-bit offsets of
  // its code and of its frame description. The code's size is that description's fourth word.
  std::vector<LibraryFunction> Functions;
  if (!Table.Contents.starts_with("\x01\x1b\x03\x3b"))
    return Functions;
  uint64_t Free = Text.Address;
  for (size_t At = 12; At + 8 <= Table.Contents.size(); At += 8) {
    uint64_t Start = Table.Address + Read(Table.Contents, At);
    StringRef Frame =
        Frames.Contents.substr(Table.Address + Read(Table.Contents, At + 4) - Frames.Address);
    uint64_t Size = Frame.size() < 16 ? 0 : uint32_t(Read(Frame, 12));
    if (Size == 0 || Start < Free || Start + Size > Text.Address + Text.Contents.size())
      continue;
    Functions.push_back({Start, Size});
    Free = Start + Size;
  }
  return Functions;
}

/// A symbol table lists each file's local symbols after an entry with the file's name.
static void nameFromSymbols(llvm::MutableArrayRef<LibraryFunction> Functions,
                            object::ELFObjectFileBase::elf_symbol_iterator_range Symbols) {
  StringRef Source;
  for (const object::ELFSymbolRef &Symbol : Symbols) {
    StringRef Name = expectedToOptional(Symbol.getName()).value_or("");
    if (Symbol.getELFType() == llvm::ELF::STT_FILE)
      Source = Name;
    uint64_t Address = expectedToOptional(Symbol.getAddress()).value_or(0);
    auto *F = std::ranges::lower_bound(Functions, Address, {}, &LibraryFunction::Address);
    if (Symbol.getELFType() != llvm::ELF::STT_FUNC || F == Functions.end() || F->Address != Address)
      continue;
    F->Symbol = Name;
    if (Symbol.getBinding() == llvm::ELF::STB_LOCAL)
      F->Source = Source;
  }
}

/// The cache has a line "SYMBOL SOURCE" for each function. Its key is the unwind table, so a copy
/// of the library with a patched instruction shares the entry.
static void nameStripped(llvm::MutableArrayRef<LibraryFunction> Functions,
                         const object::ObjectFile &Library, const Toolchain &TC) {
  std::string Cached =
      cachePath("functions/" + stableHash(findSection(Library, ".eh_frame_hdr").Contents));
  std::string Lines = expectedToOptional(readFile(Cached)).value_or("");
  if (StringRef(Lines).count('\n') == Functions.size()) {
    StringRef Line, Rest = Lines;
    for (LibraryFunction &F : Functions) {
      std::tie(Line, Rest) = Rest.split('\n');
      std::tie(F.Symbol, F.Source) = Line.split(' ');
    }
    return;
  }
  std::vector<std::string> Archives = findArchives(TC);
  if (Archives.empty())
    return;
  LibrarySection Text = findSection(Library, ".text");
  nameFromArchives(Functions, Text.Contents, Text.Address, Archives);
  Lines.clear();
  for (const LibraryFunction &F : Functions)
    Lines += F.Symbol + " " + F.Source + "\n";
  llvm::consumeError(makeFolder(cachePath("functions")));
  llvm::consumeError(writeFile(Cached, Lines));
}

Expected<FunctionMap> FunctionMap::load(const Toolchain &TC) {
  if (TC.Library.empty())
    return makeError(TC.path() + " does not use a shared libLLVM");
  LF_TRY(File, object::ObjectFile::createObjectFile(TC.Library));
  const auto *Library = llvm::dyn_cast<object::ELFObjectFileBase>(File.getBinary());
  FunctionMap Map;
  if (Library)
    Map.Functions = unwindFunctions(*Library);
  if (!Library || Map.Functions.empty())
    return makeError(TC.Library + " has no table of functions");
  if (Library->symbols().empty()) {
    nameStripped(Map.Functions, *Library, TC);
    nameFromSymbols(Map.Functions, Library->getDynamicSymbolIterators());
  } else {
    nameFromSymbols(Map.Functions, Library->symbols());
  }
  return Map;
}

const LibraryFunction *FunctionMap::at(uint64_t Address) const {
  auto After = std::ranges::upper_bound(Functions, Address, {}, &LibraryFunction::Address);
  if (After == Functions.begin())
    return nullptr;
  const LibraryFunction &F = *std::prev(After);
  return Address < F.Address + F.Size ? &F : nullptr;
}

std::vector<const LibraryFunction *> FunctionMap::named(StringRef Name) const {
  StringRef Unqualified = Name.substr(Name.rfind(':') + 1);
  std::string Ending = ("::" + Name).str();
  std::vector<const LibraryFunction *> Found;
  for (const LibraryFunction &F : Functions)
    if (StringRef(F.Symbol).contains(Unqualified) && ("::" + F.name()).ends_with(Ending))
      Found.push_back(&F);
  return Found;
}

bool FunctionMap::namesLocalFunctions() const {
  return llvm::any_of(Functions, [](const LibraryFunction &F) { return !F.Source.empty(); });
}

} // namespace lanefuzz
