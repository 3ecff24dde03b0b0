#include "reports/Reproducer.h"

#include "harness/exec/Driver.h"
#include "harness/model/RunLine.h"
#include "harness/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {
namespace json = llvm::json;

/// Web servers take about this many characters in an address.
static constexpr size_t MaxAddress = 8000;

static std::string withoutComments(StringRef IR, StringRef Marker) {
  std::string Text;
  for (StringRef Line : llvm::split(IR, '\n'))
    if (!Line.ltrim().starts_with(Marker))
      Text += Line.str() + '\n';
  return StringRef(Text).trim().str() + '\n';
}

Reproducer::Reproducer(const Finding &F, StringRef Test) : Tgt(F.Tgt) {
  size_t Length =
      F.Result == Verdict::WrongCode ? withoutDriver({Test.str()}).IR.size() : Test.size();
  Function = withoutComments(Test.take_front(Length), isMIR(Tgt) ? "#" : ";");
  Driver = Test.substr(Length).trim();
  if (F.Explained && !F.Explained->FailingCPUs.empty() && !Tgt.Features.empty()) {
    Tgt.CPU = F.Explained->FailingCPUs.front();
    Tgt.Features.clear();
  }
}

std::string Reproducer::compileCommand() const { return shellCommand(Tgt, "test.ll") + " -o -"; }

std::string Reproducer::compilerExplorerLink() const {
  if (usesOpt(Tgt) || isMIR(Tgt))
    return "";
  json::Object Compiler{{"id", "llctrunk"}, {"options", printable(quoteWords(Tgt.args()))}};
  json::Object Session{{"id", 1},
                       {"language", "llvm"},
                       {"source", printable(Function)},
                       {"compilers", json::Array{std::move(Compiler)}}};
  json::Value State = json::Object{{"sessions", json::Array{std::move(Session)}}};
  std::string Encoded = llvm::encodeBase64(llvm::formatv("{0}", State).str());
  llvm::replace(Encoded, '+', '-');
  llvm::replace(Encoded, '/', '_');
  return Encoded.size() > MaxAddress ? "" : "https://godbolt.org/clientstate/" + Encoded;
}

std::string runCommands(const Target &Tgt) {
  return shellCommand(Tgt, "test.ll") + " -filetype=obj -o t.o\n" +
         "clang -no-pie --rtlib=compiler-rt t.o -lm -o t && ./t";
}

} // namespace lanefuzz
