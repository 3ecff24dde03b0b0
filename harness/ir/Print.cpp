#include "harness/ir/Print.h"

#include "harness/ir/NewerSyntax.h"
#include "harness/ir/PrintOlder.h"
#include "harness/model/Target.h"

#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {
namespace {

/// The lines "attributes #N = { ... }". Those that end up unused or empty are left out, and the
/// rest are numbered in the order of their first use.
class AttributeGroups {
public:
  AttributeGroups(StringRef Text, unsigned Major) {
    for (StringRef Line : llvm::split(Text.substr(Text.find("\nattributes #")), '\n'))
      if (Line.starts_with("attributes #"))
        appendRespelled(Groups.emplace_back().Body, Line.substr(Line.find('{')), Major);
  }

  /// Renumbers the reference to a group in the line of Out that begins at From, if it has one.
  void renumber(std::string &Out, size_t From, bool Drop) {
    size_t At = findReference(Out, From);
    StringRef Rest = StringRef(Out).substr(At).substr(2);
    unsigned Number = 0;
    if (Rest.consumeInteger(10, Number) || Number >= Groups.size())
      return;
    Group &Used = Groups[Number];
    bool Keep = !Drop && Used.Body != "{ }";
    if (Keep && Used.Name.empty()) {
      Used.Name = " #" + std::to_string(Count++);
      Definitions += "attributes" + Used.Name + " = " + Used.Body + "\n";
    }
    Out.replace(At, Out.size() - Rest.size() - At, Keep ? Used.Name : "");
  }

  std::string takeDefinitions() { return std::exchange(Definitions, {}); }

private:
  struct Group {
    std::string Body, Name;
  };

  static size_t findReference(StringRef Text, size_t From) {
    if (!Text.substr(From).contains('#'))
      return StringRef::npos;
    bool Quoted = false;
    for (size_t At = From; At + 1 < Text.size(); ++At) {
      Quoted ^= Text[At] == '"';
      if (!Quoted && Text[At] == ' ' && Text[At + 1] == '#')
        return At;
    }
    return StringRef::npos;
  }

  std::vector<Group> Groups;
  std::string Definitions;
  unsigned Count = 0;
};

bool hasDefaultLayout(const llvm::Module &M) {
  llvm::Triple Triple =
      M.getTargetTriple().empty() ? llvm::Triple(DefaultTriple) : M.getTargetTriple();
  return Triple.getArch() != llvm::Triple::UnknownArch &&
         Triple.computeDataLayout() == M.getDataLayoutStr();
}

/// Every release gives an intrinsic its own attributes, whatever the declaration says.
bool declaresIntrinsic(StringRef Line) {
  return Line.starts_with("declare ") && Line.substr(Line.find('@')).starts_with("@llvm.");
}

bool isLeftOut(StringRef Line, const llvm::Module &M, bool KeepTriple) {
  if (Line.starts_with(";") || Line.starts_with("source_filename = "))
    return true;
  return !KeepTriple && (Line.starts_with("target triple = ") ||
                         (Line.starts_with("target datalayout = ") && hasDefaultLayout(M)));
}

} // namespace

std::string printIR(const llvm::Module &M, unsigned Major, bool KeepTriple) {
  std::unique_ptr<llvm::Module> Older = withOlderIntrinsics(M, Major);
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS.SetBufferSize(4096);
  (Older ? *Older : M).print(OS, nullptr);
  OS.flush();

  AttributeGroups Groups(Text, Major);
  std::string Out;
  Out.reserve(Text.size());
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Line.empty()) {
      if (!Out.empty() && !Out.ends_with("\n\n"))
        Out += '\n';
    } else if (Line.starts_with("attributes #")) {
      Out += Groups.takeDefinitions();
    } else if (!isLeftOut(Line, M, KeepTriple)) {
      size_t From = Out.size();
      bool Intrinsic = declaresIntrinsic(Line);
      appendRespelled(Out, Line, Major, Intrinsic);
      Groups.renumber(Out, From, Intrinsic);
      Out += '\n';
    }
  }
  if (Out.ends_with("\n\n"))
    Out.pop_back();
  return Major >= FirstWithNewFloatLiterals ? withNewFloatLiterals(Out) : Out;
}

} // namespace lanefuzz
