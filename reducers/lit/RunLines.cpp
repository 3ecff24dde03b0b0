#include "reducers/lit/RunLines.h"

#include "harness/model/Case.h"
#include "harness/model/RunLine.h"

namespace lanefuzz {

std::string runLines(const Target &Tgt, TestStep Step) {
  std::string Llc = llcRunCommand(Tgt);
  if (Step == TestStep::Run)
    return "; RUN: " +
           (usesOpt(Tgt) ? optRunCommand(Tgt) + " %s | " + Llc + " -filetype=obj"
                         : Llc + " -filetype=obj %s") +
           " -o %t.o\n"
           "; RUN: clang -no-pie --rtlib=compiler-rt %t.o -lm -o %t\n"
           "; RUN: %t\n";
  if (usesOpt(Tgt))
    return "; RUN: " + optRunCommand(Tgt) + " -S < %s -o /dev/null\n";
  return "; RUN: " + Llc + (Step == TestStep::CompileToObject ? " -filetype=obj" : "") +
         (Step == TestStep::CheckAssembly ? " < %s | FileCheck %s\n" : " < %s -o /dev/null\n");
}

std::string inCommentSyntax(const Target &Tgt, std::string Text) {
  for (size_t At = 0; At < Text.size() && isMIR(Tgt); ++At)
    if (Text[At] == ';' && (At == 0 || Text[At - 1] == '\n'))
      Text[At] = '#';
  return Text;
}

} // namespace lanefuzz
