#include "harness/symbols/Archives.h"

#include "harness/support/Files.h"

#include "llvm/Object/Archive.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {
namespace {

namespace object = llvm::object;
using llvm::expectedToOptional;

/// A function in an archive member. The linker fills in the bytes around each relocation.
struct ObjectFunction {
  StringRef Symbol, Bytes;
  /// Other members may define it too, and then the linker keeps only one copy.
  bool IsWeak = false;
  /// The ranges of Bytes that the linker leaves alone.
  llvm::SmallVector<std::pair<size_t, size_t>> Fixed;

  bool matches(StringRef Linked) const {
    return llvm::all_of(Fixed, [&](auto Range) {
      return Bytes.slice(Range.first, Range.second) == Linked.slice(Range.first, Range.second);
    });
  }
};

/// Relocations holds the offsets, ascending, in the section in which the function is at Start.
void findFixedBytes(ObjectFunction &F, uint64_t Start, ArrayRef<uint64_t> Relocations) {
  // Relaxation may rewrite the three opcode bytes before a four-byte field as well.
  constexpr uint64_t Before = 3, Field = 4;
  size_t From = 0;
  for (const uint64_t *It = llvm::lower_bound(Relocations, Start);
       It != Relocations.end() && *It < Start + F.Bytes.size(); ++It) {
    size_t Offset = *It - Start;
    F.Fixed.emplace_back(From, std::max(From, Offset - std::min(Offset, Before)));
    From = Offset + Field;
  }
  F.Fixed.emplace_back(From, F.Bytes.size());
}

/// In the order in which the linker lays them out.
std::vector<ObjectFunction> functionsOf(const object::ELFObjectFileBase &Member) {
  llvm::DenseMap<uint64_t, std::vector<uint64_t>> Relocations;
  for (const object::SectionRef &Section : Member.sections())
    if (auto Target = expectedToOptional(Section.getRelocatedSection());
        Target && *Target != Member.section_end() && (*Target)->isText()) {
      std::vector<uint64_t> &Offsets = Relocations[(*Target)->getIndex()];
      for (const object::RelocationRef &Each : Section.relocations())
        Offsets.push_back(Each.getOffset());
      llvm::sort(Offsets);
    }

  std::map<std::pair<uint64_t, uint64_t>, ObjectFunction> ByPlace;
  for (const object::ELFSymbolRef &Symbol : Member.symbols()) {
    auto Section = expectedToOptional(Symbol.getSection());
    if (Symbol.getELFType() != llvm::ELF::STT_FUNC || !Symbol.getSize() || !Section ||
        *Section == Member.section_end())
      continue;
    uint64_t Start = expectedToOptional(Symbol.getValue()).value_or(0);
    StringRef Contents = expectedToOptional((*Section)->getContents()).value_or("");
    ObjectFunction F{expectedToOptional(Symbol.getName()).value_or(""),
                     Contents.substr(Start, Symbol.getSize()),
                     Symbol.getBinding() == llvm::ELF::STB_WEAK};
    findFixedBytes(F, Start, Relocations[(*Section)->getIndex()]);
    ByPlace.try_emplace({(*Section)->getIndex(), Start}, std::move(F));
  }
  auto Functions = llvm::make_second_range(ByPlace);
  return {Functions.begin(), Functions.end()};
}

class Matcher {
public:
  Matcher(llvm::MutableArrayRef<LibraryFunction> Functions, StringRef Code, uint64_t CodeAddress)
      : Functions(Functions), Code(Code), CodeAddress(CodeAddress),
        Sorted(llvm::to_vector(llvm::seq(Functions.size()))) {
    llvm::sort(Sorted, [&](size_t A, size_t B) {
      return std::pair(Functions[A].Size, bytes(A)) < std::pair(Functions[B].Size, bytes(B));
    });
  }

  /// Many small functions differ only in their relocations. The linker keeps a member's functions
  /// in order, so such a function is taken to be the one that follows the last match. The same rule
  /// names a function whose bytes were patched after linking.
  void nameMember(const object::ELFObjectFileBase &Member, StringRef Source) {
    size_t Next = Functions.size();
    for (const ObjectFunction &F : functionsOf(Member)) {
      bool NextFits = Next < Functions.size() && Functions[Next].Size == F.Bytes.size();
      bool InPlace = NextFits && F.matches(bytes(Next));
      std::optional<size_t> Found = InPlace ? Next : onlyMatch(F);
      if (!Found && NextFits && !F.IsWeak)
        Found = Next;
      if (!Found)
        continue;
      LibraryFunction &Linked = Functions[*Found];
      if (Linked.Symbol.empty() || *Found == Next) {
        Linked.Symbol = F.Symbol;
        Linked.Source = Source;
      }
      if (*Found == Next || !F.IsWeak)
        Next = *Found + 1;
    }
  }

private:
  StringRef bytes(size_t Index) const {
    return Code.substr(Functions[Index].Address - CodeAddress, Functions[Index].Size);
  }

  std::optional<size_t> onlyMatch(const ObjectFunction &F) const {
    size_t Known = F.Fixed.front().second;
    auto Key = [&](size_t Index) {
      return std::pair(Functions[Index].Size, bytes(Index).take_front(Known));
    };
    std::optional<size_t> Found;
    for (size_t Index : std::ranges::equal_range(
             Sorted, std::pair<uint64_t, StringRef>(F.Bytes.size(), F.Bytes.take_front(Known)), {},
             Key))
      if (F.matches(bytes(Index)) && std::exchange(Found, Index))
        return std::nullopt;
    return Found;
  }

  llvm::MutableArrayRef<LibraryFunction> Functions;
  StringRef Code;
  uint64_t CodeAddress;
  /// Indices into Functions, by size and then by bytes.
  llvm::SmallVector<size_t, 0> Sorted;
};

} // namespace

std::vector<std::string> findArchives(const Toolchain &TC) {
  static constexpr StringRef Endings[] = {"CodeGen.a",      "SelectionDAG.a",   "GlobalISel.a",
                                          "AsmPrinter.a",   "Desc.a",           "LLVMMC.a",
                                          "LLVMAnalysis.a", "TransformUtils.a", "ScalarOpts.a"};
  namespace path = llvm::sys::path;
  for (const std::string &Folder :
       {joinPath(path::parent_path(path::parent_path(TC.path())), "lib"),
        path::parent_path(TC.Library).str(),
        "/usr/lib/llvm-" + std::to_string(TC.Major) + "/lib"}) {
    std::vector<std::string> Archives = listFolder(Folder);
    llvm::erase_if(Archives, [](StringRef Path) {
      return !path::filename(Path).starts_with("libLLVM") ||
             llvm::none_of(Endings, [&](StringRef End) { return Path.ends_with(End); });
    });
    if (!Archives.empty())
      return Archives;
  }
  return {};
}

void nameFromArchives(llvm::MutableArrayRef<LibraryFunction> Functions, StringRef Code,
                      uint64_t CodeAddress, ArrayRef<std::string> Archives) {
  Matcher Names(Functions, Code, CodeAddress);
  for (const std::string &Path : Archives) {
    auto File = expectedToOptional(object::createBinary(Path));
    const auto *Archive = File ? llvm::dyn_cast<object::Archive>(File->getBinary()) : nullptr;
    if (!Archive)
      continue;
    Error Damage = Error::success();
    for (const object::Archive::Child &Child : Archive->children(Damage)) {
      auto Member = expectedToOptional(Child.getAsBinary());
      StringRef Source = expectedToOptional(Child.getName()).value_or("");
      Source.consume_back(".o");
      if (const auto *Object =
              Member ? llvm::dyn_cast<object::ELFObjectFileBase>(Member->get()) : nullptr)
        Names.nameMember(*Object, Source);
    }
    llvm::consumeError(std::move(Damage)); // The members before the damage are still of use.
  }
}

} // namespace lanefuzz
