#include "harness/model/KeyEntry.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

KeyEntry::KeyEntry(const char *Text) {
  auto [First, Rest] = StringRef(Text).split(' ');
  Is = First.starts_with("-") ? Flag : First == "type" ? MovedType : Operation;
  Name = Is == Flag ? Text : Is == Operation ? First : "";
  if (Is != Flag && !Rest.empty())
    for (StringRef Type : llvm::split(Rest, ' '))
      Types.push_back(Type.str());
}

std::string KeyEntry::text() const {
  std::string Text = Is == MovedType ? "type" : Name;
  for (const std::string &Type : Types)
    Text += " " + Type;
  return Text;
}

std::string joinKey(ArrayRef<KeyEntry> Key, StringRef Separator) {
  return llvm::join(llvm::map_to_vector(Key, [](const KeyEntry &E) { return E.text(); }),
                    Separator);
}

} // namespace lanefuzz
