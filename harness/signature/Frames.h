// Stack dumps: LLVM's with and without a symbolizer, glibc's, gdb's, rustc's and Julia's.
#pragma once

#include "harness/signature/Failure.h"

#include <optional>

namespace lanefuzz {

std::optional<Frame> parseFrame(StringRef Line);

/// The frame only reports a failure: it is abort(), report_fatal_error() or a signal handler.
bool reportsTheFault(const Frame &F);

/// The frames from the place of the fault outward: no signal handler, abort or C library on top.
ArrayRef<Frame> faultingFrames(ArrayRef<Frame> Frames);

/// The dump is as long as a dump gets, and goes round a cycle.
bool showsStackOverflow(ArrayRef<Frame> Frames);

/// Tells call paths apart within one build. It is made of offsets within a page, so it is the same
/// in every form of dump and wherever the library was loaded.
std::string siteOf(ArrayRef<Frame> Frames);

} // namespace lanefuzz
