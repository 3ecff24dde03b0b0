// What programs are compiled for.
#pragma once

#include "fuzz/gen/Generator.h"

namespace lanefuzz {

class TargetPicker {
public:
  /// Refuses a CPU or feature in Options that the compiler does not know.
  static Expected<TargetPicker> create(const Capabilities &Known, const GeneratorOptions &Options);

  /// Likes is a list of features, one of which is sometimes added. An empty Triple is drawn too.
  Target draw(Random &R, StringRef Likes, StringRef Triple = {}) const;

  /// Whether Tgt has the CPU and features that the options ask for, if they ask.
  bool allows(const Target &Tgt) const;

private:
  struct Processor {
    std::string CPU;
    std::vector<std::string> Features;
    double Weight;
    llvm::StringSet<> Enabled;
  };

  void vary(Random &R, Target &Tgt, StringRef Wanted) const;

  std::vector<Processor> All, OnHost;
  llvm::StringSet<> KnownFeatures;
  unsigned Major = 0;
  bool Fixed = false;
  double HostShare = 0;
};

/// Gives a kernel the attributes that steer code generation: vector width, size, frame.
/// Setting draws those that are part of the target: the vector widths.
void drawAttributes(Random &R, Random &Setting, llvm::Function &Kernel);

} // namespace lanefuzz
