// A subcommand of lanefuzz. commands/FooCommand.cpp defines makeFooCommand(), and the build lists
// it.
#pragma once

#include "harness/sandbox/Sandbox.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

/// One flag or operand. Names are "--jobs,-j", or a word in capitals for an operand.
struct Flag {
  std::string Names;
  /// What help shows for the value, such as "DIR". Empty for a switch.
  std::string Value;
  std::string Help;
  /// Called once for each time it is given.
  std::function<Error(StringRef)> Set;
  bool Required = false;
  bool Repeats = false;

  Flag &required() {
    Required = true;
    return *this;
  }
};

/// The flags of a command, bound to its members. The parser, help and completion all read this.
class Flags {
public:
  Flag &toggle(StringRef Names, bool &Into, StringRef Help);
  Flag &text(StringRef Names, StringRef Value, std::string &Into, StringRef Help);
  Flag &texts(StringRef Names, StringRef Value, std::vector<std::string> &Into, StringRef Help);
  Flag &number(StringRef Names, std::optional<uint64_t> &Into, StringRef Help, uint64_t Min = 0,
               uint64_t Max = UINT64_MAX);
  Flag &duration(StringRef Names, double &Seconds, StringRef Help);
  Flag &custom(StringRef Names, StringRef Value, std::function<Error(StringRef)> Set,
               StringRef Help);

  // The flags that mean the same everywhere.
  void json(bool &Into);
  void llvm(std::string &Into);
  void llvms(std::vector<std::string> &Into);
  void limits(Limits &Into);
  /// --emulator, which holds for this process and its children.
  void emulator();
  /// Into starts as the number of cores.
  void jobs(unsigned &Into);
  /// Takes the words after "--". Into stays unset if there is no "--".
  void llcFlags(std::optional<std::vector<std::string>> &Into) { AfterDashes = &Into; }

  std::vector<Flag> All;
  std::optional<std::vector<std::string>> *AfterDashes = nullptr;
};

struct CommandHelp {
  StringRef Name;
  StringRef Summary;
  /// Whole command lines, one to a line.
  StringRef Examples;
};

class Command {
public:
  virtual ~Command() = default;
  virtual CommandHelp help() const = 0;
  virtual void declare(Flags &F) = 0;
  /// Returns the exit code. An error is printed as one line and exits with 2. Stop is set by
  /// SIGINT, SIGTERM and SIGHUP.
  virtual Expected<int> run(const StopFlag &Stop) = 0;
};

std::vector<std::unique_ptr<Command>> allCommands();

} // namespace lanefuzz
