// The commands in a file. A command is data: it is split into words and never run.
#pragma once

#include "harness/model/Target.h"

namespace lanefuzz {

/// What a command, or flags in prose, say about compiling IR.
struct FoundTarget {
  /// Best first.
  enum Source { RunLine, Llc, OptRunLine, Opt, FrontEnd, Prose } From = Llc;
  uint64_t Line = 0;
  /// Holds code-generation flags only.
  Target Tgt;
  /// What was left out, a line each.
  std::vector<std::string> Repairs;
  /// -run-pass and its kin, which are used for MIR only.
  std::vector<std::string> PassFlags;
  /// The flags of a clang driver command that only clang can translate, such as -march=armv9-a.
  std::vector<std::string> ForClang;

  /// Tgt for IR or for MIR. Adds what that leaves out to Notes.
  Target use(bool ForMIR, std::vector<std::string> &Notes) const;
};

/// What a command, or flags in prose, say about compiling source. Args are not filtered yet.
struct FrontEndCommand {
  enum { Clang, ClangXX, Rustc, Unnamed } Tool = Unnamed;
  uint64_t Line = 0;
  std::vector<std::string> Args;
};

/// Both lists are in the order of the text, and bounded in length.
struct FoundCommands {
  std::vector<FoundTarget> Targets;
  std::vector<FrontEndCommand> FrontEnds;
};

/// Reads RUN lines, commands of llc, opt, clang and rustc, and flags in prose.
class CommandFinder {
public:
  void feed(StringRef Line, uint64_t Number);
  FoundCommands finish();

private:
  void read(StringRef Line);
  void readCommand(StringRef Program, ArrayRef<std::string> Args, bool Piped);
  void readProse(ArrayRef<std::string> Words);
  FoundTarget targetOf(FoundTarget::Source From, ArrayRef<std::string> Args) const;
  void add(FoundTarget New);
  void add(FrontEndCommand New);

  /// A command whose last line ended in a backslash.
  std::string Pending;
  bool IsRunLine = false;
  uint64_t StartLine = 0;
  size_t CommandLines = 0, ProseLines = 0;
  /// The last command was opt, and is the last of Found.Targets.
  bool AfterOpt = false;
  FoundCommands Found;
};

} // namespace lanefuzz
