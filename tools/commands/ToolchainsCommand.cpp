#include "harness/sandbox/Confined.h"
#include "harness/support/Text.h"
#include "harness/toolchain/Toolchain.h"
#include "reports/EmulatorReport.h"
#include "tools/Command.h"
#include "tools/Console.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/TargetParser/Host.h"

namespace lanefuzz {
namespace {

bool hasMLIR(const Toolchain &TC) { return !TC.tool("mlir-opt").empty(); }

class ToolchainsCommand : public Command {
public:
  CommandHelp help() const override {
    return {"toolchains", "Show the compilers that can be tested, and what this CPU can execute",
            "lanefuzz toolchains\n"
            "lanefuzz toolchains --llvm ~/llvm-project/build --json"};
  }

  void declare(Flags &F) override {
    F.texts("--llvm", "LLVM", Specs, "Show only this compiler. May be repeated");
    F.emulator();
    F.json(JSON);
  }

  Expected<int> run(const StopFlag &) override {
    std::vector<Toolchain> Found;
    if (Specs.empty())
      Found = installedToolchains();
    else
      LF_CHECK(findToolchains(Specs).moveInto(Found));
    Executors Machines;
    EmulatorSurvey Emulator = EmulatorSurvey::of(Machines);
    std::vector<EmulatorSurvey> Others = EmulatorSurvey::ofOtherArchitectures(Machines);
    JSON ? printAsJSON(Found, Emulator, Others) : printAsText(Found, Emulator, Others);
    return 0;
  }

private:
  static void printAsJSON(ArrayRef<Toolchain> Found, const EmulatorSurvey &Emulator,
                          ArrayRef<EmulatorSurvey> Others) {
    llvm::json::Array Rows;
    for (const Toolchain &TC : Found)
      Rows.push_back(llvm::json::Object{{"llvm", TC.Version},
                                        {"name", printable(TC.name())},
                                        {"build", TC.Build},
                                        {"snapshot", TC.isSnapshot()},
                                        {"sanitizer", TC.Sanitized},
                                        {"llc", TC.Llc},
                                        {"library", TC.Library},
                                        {"fast_path", !TC.Library.empty()},
                                        {"assertions", TC.Assertions},
                                        {"mlir", hasMLIR(TC)}});
    printJSON(llvm::json::Object{
        {"toolchains", std::move(Rows)},
        {"emulator", Emulator.json()},
        {"other_emulators",
         llvm::json::Array(llvm::map_range(Others, std::mem_fn(&EmulatorSurvey::json)))},
        {"host", llvm::json::Object{{"cpu", llvm::sys::getHostCPUName()},
                                    {"features", Executors::nativeVectorFeatures()},
                                    {"landlock", scratchIsWritable()}}}});
  }

  static void printAsText(ArrayRef<Toolchain> Found, const EmulatorSurvey &Emulator,
                          ArrayRef<EmulatorSurvey> Others) {
    auto YesNo = [](bool Value) { return Value ? "yes" : "no"; };
    constexpr const char *Row = "{0,-12}{1,-11}{2,-12}{3,-6}{4}";
    print(llvm::formatv(Row, "LLVM", "FAST PATH", "ASSERTIONS", "MLIR", "PATH"));
    for (const Toolchain &TC : Found)
      print(llvm::formatv(Row, TC.Version, YesNo(!TC.Library.empty()), YesNo(TC.Assertions),
                          YesNo(hasMLIR(TC)), TC.path()));
    if (Found.empty())
      print("(none of release 15 or newer)");
    for (const Toolchain &TC : Found)
      if (TC.Library.empty())
        print("\nLLVM " + TC.name() + " has no fast path and no coverage: " + TC.NoFastPath + ".");

    std::vector<std::string> Features = Executors::nativeVectorFeatures();
    print("\nThis CPU (" + llvm::sys::getHostCPUName() +
          ") executes: " + llvm::join(Features, " "));
    print(StringRef(Emulator.text()).rtrim());
    for (const EmulatorSurvey &Other : Others)
      print(StringRef(Other.text()).rtrim());
    if (!scratchIsWritable())
      print("This kernel has no Landlock: sandboxed tools cannot write to any file.");
  }

  std::vector<std::string> Specs;
  bool JSON = false;
};

} // namespace

std::unique_ptr<Command> makeToolchainsCommand() { return std::make_unique<ToolchainsCommand>(); }

} // namespace lanefuzz
