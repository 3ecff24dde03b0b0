#include "harness/runner/worker/Library.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>

namespace lanefuzz {

static void *require(void *Found) {
  if (!Found) {
    std::fprintf(stderr, "%s\n", dlerror());
    std::exit(2);
  }
  return Found;
}

Library::Library(const char *Path) : Handle(require(dlopen(Path, RTLD_NOW))) {
#define BIND(Name) Name = reinterpret_cast<decltype(Name)>(require(dlsym(Handle, "LLVM" #Name)));
  LANEFUZZ_C_API(BIND)
#undef BIND
}

template <typename... Types>
static void callIfPresent(void *Handle, const std::string &Symbol, Types... Args) {
  if (void *Function = dlsym(Handle, Symbol.c_str()))
    reinterpret_cast<void (*)(Types...)>(Function)(Args...);
}

void Library::installCrashHandlers() const {
  callIfPresent(Handle, entry_points::EnablePrettyStackTrace);
  // A StringRef is passed as a pointer and a length.
  callIfPresent(Handle, entry_points::PrintStackTraceOnErrorSignal, "", size_t(0), false);
  callIfPresent(Handle, entry_points::InstallOutOfMemoryHandler);
}

void Library::initializeTargets() const {
  for (const char *Backend : entry_points::Backends)
    for (const char *Part : entry_points::BackendParts)
      callIfPresent(Handle, std::string("LLVMInitialize") + Backend + Part);
}

} // namespace lanefuzz
