#include "harness/triage/PassPipeline.h"

namespace lanefuzz {

PassPipeline::PassPipeline(StringRef Text) {
  std::vector<StringRef> Open;
  while (!Text.empty()) {
    StringRef Name = Text.take_front(Text.find_first_of(",()"));
    StringRef Mark = Text.substr(Name.size(), 1);
    Text = Text.substr(Name.size() + 1);
    if (Mark == "(")
      Open.push_back(Name);
    else if (!Name.empty() && Name != "print") // opt's own way to write its result.
      Passes.push_back({Name, Open});
    if (Mark == ")" && !Open.empty())
      Open.pop_back();
  }
}

std::string PassPipeline::slice(size_t Begin, size_t End) const {
  std::string Text;
  ArrayRef<StringRef> Open;
  for (const Pass &Each : ArrayRef(Passes).slice(Begin, End - Begin)) {
    size_t Shared = 0;
    while (Shared < Open.size() && Shared < Each.Adaptors.size() &&
           Open[Shared].data() == Each.Adaptors[Shared].data())
      ++Shared;
    Text.append(Open.size() - Shared, ')').append(Text.empty() ? "" : ",");
    Open = Each.Adaptors;
    for (StringRef Adaptor : Open.drop_front(Shared))
      (Text += Adaptor) += '(';
    Text += Each.Text;
  }
  return Text.empty() ? "no-op-module" : Text.append(Open.size(), ')');
}

} // namespace lanefuzz
