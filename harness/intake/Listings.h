// Finds the programs in a text that are not LLVM IR: C, C++, Rust, MIR and a few others.
#pragma once

#include "harness/support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

/// lanefuzz has no front end for those from Zig on.
enum class Syntax { Unknown, C, Cxx, Rust, MIR, Zig, Julia, ISPC, Halide };

/// What a file's extension or a fence's tag, such as "cpp", stands for.
Syntax syntaxNamed(StringRef Name);
Syntax syntaxOfFile(StringRef Path);

struct Listing {
  Syntax Kind = Syntax::Unknown;
  std::string Text;
  uint64_t FirstLine = 0, LastLine = 0;
};

/// A listing is a fenced block that is tagged with its language, what follows "$ cat FILE", or a
/// run of lines that reads as code. Memory is bounded.
class ListingFinder {
public:
  /// If WholeFile is known, all the lines are one listing in it.
  explicit ListingFinder(Syntax WholeFile);

  /// Bare is Line without its gutters. In C a leading "+", "|" or number may well be code, so they
  /// are taken off only if the listing's first line had one.
  void feed(StringRef Line, StringRef Bare, uint64_t Number);
  std::vector<Listing> finish();

private:
  bool continues(StringRef Line) const;
  void append(StringRef Line, uint64_t Number);
  void end();

  bool IsWholeFile;
  std::vector<Listing> Found;
  size_t Bytes = 0;
  bool InFence = false;
  /// The language that the open fence or the last "cat" announced.
  Syntax Announced = Syntax::Unknown;

  std::optional<Listing> Open;
  bool HasGutter = false;
  /// The open listing's unclosed brackets and comments, and whether its last line was continued.
  int Depth = 0;
  bool InComment = false, Continued = false;
};

} // namespace lanefuzz
