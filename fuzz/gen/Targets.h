// What programs are compiled for.
#pragma once

#include "fuzz/gen/Generator.h"

namespace lanefuzz {

class TargetPicker {
public:
  /// Refuses a CPU or feature in Options that the compiler does not know.
  static Expected<TargetPicker> create(const TargetTables &Tables, const Capabilities &Known,
                                       const GeneratorOptions &Options,
                                       Generator::RunnableTest CanRun);

  /// One of FavoredFeatures, a list with commas, is sometimes added. An empty Triple is drawn too.
  /// With Ordinary, or if the options ask for it, isOrdinary() holds for the result.
  Target draw(Random &R, StringRef FavoredFeatures, StringRef Triple = {},
              bool Ordinary = false) const;

  /// Gives Tgt the instruction selector of the options. GlobalISel falls back to the usual one, and
  /// says so, where it would otherwise abort.
  void setSelector(Target &Tgt) const;

  /// Whether the options name the CPUs or the features.
  bool isFixed() const { return Fixed; }
  /// Whether Tgt has the selector that the options ask for, and the CPU and features if they ask.
  bool allows(const Target &Tgt) const;

private:
  struct Processor {
    std::string CPU;
    std::vector<std::string> Features;
    double Weight;
    llvm::StringSet<> Enabled;
    /// The processor as a target that this machine can execute, if there is one.
    std::optional<Target> Runnable;
    double RunFactor = 1;
  };

  /// Tgt, with features switched off if only those keep it from running. Unset if it cannot run.
  std::optional<Target> makeRunnable(Target Tgt) const;
  void varyFeatures(Random &R, Target &Tgt, StringRef Wanted) const;

  const TargetTables *Tables = nullptr;
  std::vector<Processor> Processors;
  Generator::RunnableTest CanRun;
  llvm::StringSet<> KnownFeatures;
  unsigned Major = 0;
  Selector ISel = Selector::Default;
  bool Fixed = false, OrdinaryOnly = false;
  double HostShare = 0;
};

/// Gives a kernel attributes that steer code generation on any architecture, such as optsize.
void drawCommonAttributes(Random &R, llvm::Function &Kernel);

} // namespace lanefuzz
