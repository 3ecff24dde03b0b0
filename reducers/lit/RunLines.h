// The RUN lines of a test.
#pragma once

#include "harness/model/Target.h"

namespace lanefuzz {

/// What a test does with its case.
enum class TestStep {
  /// Compiles it to assembly, or to an object, and throws that away.
  Compile,
  CompileToObject,
  /// Gives its assembly to FileCheck.
  CheckAssembly,
  /// Compiles, links and runs it.
  Run,
};

/// The lines for one step, through opt if Tgt has a pipeline.
std::string runLines(const Target &Tgt, TestStep Step);

/// Text with "#" for the ";" that starts a line, if the test is MIR.
std::string inCommentSyntax(const Target &Tgt, std::string Text);

} // namespace lanefuzz
