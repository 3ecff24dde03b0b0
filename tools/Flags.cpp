#include "tools/Command.h"

#include "harness/exec/Executors.h"
#include "harness/support/Paths.h"
#include "harness/support/Text.h"
#include "tools/Console.h"

namespace lanefuzz {

Flag &Flags::custom(StringRef Names, StringRef Value, std::function<Error(StringRef)> Set,
                    StringRef Help) {
  return All.emplace_back(Flag{Names.str(), Value.str(), Help.str(), std::move(Set)});
}

Flag &Flags::toggle(StringRef Names, bool &Into, StringRef Help) {
  auto Set = [&Into](StringRef) {
    Into = true;
    return Error::success();
  };
  return custom(Names, "", Set, Help);
}

Flag &Flags::text(StringRef Names, StringRef Value, std::string &Into, StringRef Help) {
  auto Set = [&Into](StringRef Text) {
    Into = Text;
    return Error::success();
  };
  return custom(Names, Value, Set, Help);
}

Flag &Flags::texts(StringRef Names, StringRef Value, std::vector<std::string> &Into,
                   StringRef Help) {
  auto Set = [&Into](StringRef Text) {
    Into.push_back(Text.str());
    return Error::success();
  };
  Flag &Added = custom(Names, Value, Set, Help);
  Added.Repeats = true;
  return Added;
}

static Expected<uint64_t> parseNumber(StringRef Text, uint64_t Min, uint64_t Max) {
  uint64_t Value = 0;
  if (Text.getAsInteger(10, Value) || Value < Min || Value > Max)
    return makeError("'" + Text + "' is not a whole number from " + Twine(Min) +
                     (Max == UINT64_MAX ? " up" : " to " + std::to_string(Max)));
  return Value;
}

Flag &Flags::number(StringRef Names, std::optional<uint64_t> &Into, StringRef Help, uint64_t Min,
                    uint64_t Max) {
  auto Set = [&Into, Min, Max](StringRef Text) {
    return parseNumber(Text, Min, Max).moveInto(Into);
  };
  return custom(Names, "N", Set, Help);
}

Flag &Flags::duration(StringRef Names, double &Seconds, StringRef Help) {
  auto Set = [&Seconds](StringRef Text) { return parseDuration(Text).moveInto(Seconds); };
  return custom(Names, "TIME", Set, Help);
}

void Flags::json(bool &Into) { toggle("--json", Into, "Print one JSON object on standard output"); }

void Flags::llvm(std::string &Into) {
  text("--llvm", "LLVM", Into,
       "The compiler under test: a release number, an install or build folder, an llc or a "
       "libLLVM (default: the newest found)");
}

void Flags::llvms(std::vector<std::string> &Into) {
  texts("--llvm", "LLVM", Into,
        "A compiler under test: a release number, a folder, an llc, a libLLVM, or 'all'. May be "
        "repeated (default: the newest found)");
}

void Flags::limits(Limits &Into) {
  duration("--timeout", Into.Seconds, "Processor time after which one compile is a hang");
  auto Set = [&Into](StringRef Text) { return parseSize(Text).moveInto(Into.Memory); };
  custom("--memory", "SIZE", Set, "Memory for one compile, such as 512M (default: 4G)");
}

void Flags::emulator() {
  auto Set = [](StringRef Choice) -> Error {
    if (Choice.trim().empty())
      return makeError("it needs auto, none, bochs or a command");
    Executors Machines(Choice, nullptr);
    Executor *Emulator = Choice == "auto" ? nullptr : Machines.emulator();
    if (Emulator && !Choice.contains(Emulator->name())) // The command is for another architecture.
      Emulator = nullptr;
    if (Error Why = Emulator ? Emulator->features().takeError() : Error::success()) {
      printNote("going on without emulation, since " +
                describeEmulatorFailure(*Emulator, std::move(Why)));
      Choice = "none";
    }
    setenv(EmulatorVariable, Choice.str().c_str(), /*replace=*/1);
    return Error::success();
  };
  custom("--emulator", "EMULATOR", Set,
         "What runs compiled code: auto (this CPU, Bochs for what it cannot run, and QEMU for "
         "other architectures; the default), "
         "none, bochs, or the command of a user-mode emulator, such as 'sde64 -dmr --'");
}

void Flags::jobs(unsigned &Into) {
  Into = availableCores();
  auto Set = [&Into](StringRef Text) { return parseNumber(Text, 1, 1024).moveInto(Into); };
  custom("--jobs,-j", "N", Set, "How many cores to use (default: all)");
}

} // namespace lanefuzz
