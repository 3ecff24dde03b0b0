// How a run ends early. A Halt is thrown from any depth and never leaves harness/interp.
#pragma once

#include "harness/interp/Interpreter.h"

namespace lanefuzz::interp {

struct Halt {
  Status How;
  std::string Why;
};

[[noreturn]] inline void undefined(const Twine &What) { throw Halt{Status::Undefined, What.str()}; }

[[noreturn]] inline void cannotJudge(const Twine &Why) { throw Halt{Status::Unjudged, Why.str()}; }

[[noreturn]] inline void overLimit(const Twine &Why) { throw Halt{Status::OverLimit, Why.str()}; }

[[noreturn]] inline void notModelled(const Twine &What) {
  throw Halt{Status::NotModelled, ("the interpreter does not model " + What).str()};
}

/// The bits of a lane on which the course of the run depends. Use is such as "a branch".
inline const APInt &decisive(const Lane &Value, const char *Use) {
  if (Value.known())
    return Value.Bits;
  if (Value.Taint == Poison::Yes)
    undefined(Twine(Use) + " depends on poison");
  if (Value.Undefined == Undef::Yes)
    undefined(Twine(Use) + " depends on undef");
  cannotJudge(Twine(Use) + " depends on an unspecified value");
}

} // namespace lanefuzz::interp
