// Does through the C API what llc does.
#pragma once

#include "harness/runner/Protocol.h"
#include "harness/runner/worker/Library.h"

#include <string>
#include <string_view>
#include <unordered_map>

namespace lanefuzz {

struct Order {
  protocol::CompileRequest Settings;
  std::string Triple, CPU, Features, Options;
  std::string_view Text;
};

class Backend {
public:
  explicit Backend(const Library &LLVM) : LLVM(LLVM) {}

  /// Returns false, with llc's words on standard error, where llc would exit with 1.
  bool run(const Order &Job, std::string &Output);

private:
  struct Machine {
    LLVMTargetMachineRef Handle = nullptr;
    std::string Triple, Layout;
  };

  bool compile(const Order &Job, LLVMContextRef Context, std::string &Output);
  const Machine *machineFor(const Order &Job, const char *Triple);
  LLVMModuleRef parse(std::string_view Text, const Machine *For, LLVMContextRef Context) const;
  void appendFeatures(LLVMModuleRef M, LLVMContextRef Context, const std::string &Features) const;
  void setMachineVerifier(bool On);
  void setOptions(const std::string &Words);
  std::string take(char *Message) const;

  const Library &LLVM;
  /// A machine keeps its subtargets, which are slow to build.
  std::unordered_map<std::string, Machine> Machines;
  bool Verifying = false;
  std::string Options;
};

} // namespace lanefuzz
