#include "harness/signature/ConversionLog.h"

#include "harness/signature/Pattern.h"
#include "harness/signature/ShortText.h"

#include <utility>

namespace lanefuzz {

static constexpr size_t DeepestChain = 64;

ConversionLog::Chain ConversionLog::close(bool Failed) {
  if (Failed && Open.size() > Deepest.size())
    Deepest = Open;
  // Forget the nested failures of an operation that another pattern then legalized.
  if (!Failed && Deepest.size() > Open.size() &&
      std::equal(Open.begin(), Open.end(), Deepest.begin()))
    Deepest.clear();
  Open.pop_back();
  if (Open.empty() && !Failed)
    Deepest.clear();
  return Open.empty() && Deepest.size() > 1 ? std::exchange(Deepest, {}) : Chain();
}

ConversionLog::Chain ConversionLog::feed(StringRef Line) {
  static const Pattern Start(R"(Legalizing operation : '([\w.]{1,100})')");
  if (has(Line, "Legalizing operation : '")) {
    if (Open.empty())
      Deepest.clear();
    if (Open.size() < DeepestChain)
      Open.push_back(Start.group(Line).str());
    Closed = Nothing;
    return {};
  }
  if (Open.empty() || Line.empty())
    return {};
  // Counting braces does not give the depth, because a pattern that fails prints two closing ones.
  auto Before = std::exchange(Closed, Nothing);
  if (has(Line, "} -> FAILURE : no matched legalization pattern"))
    return close(/*Failed=*/true);
  if (has(Line, "} -> SUCCESS : operation "))
    return close(/*Failed=*/false);
  if (has(Line, "} -> "))
    Closed = has(Line, "} -> SUCCESS") ? Success : Failure;
  else if (Before != Nothing && has(Line, "//===---"))
    return close(Before == Failure);
  return {};
}

ConversionLog::Chain ConversionLog::finish() {
  Open.clear();
  return std::exchange(Deepest, {});
}

} // namespace lanefuzz
