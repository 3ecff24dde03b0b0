// Which function of a libLLVM an address is in, and where a named function is.
//
// Names come from the library's symbol table. A stripped library, such as Debian's, names only what
// it exports, which leaves out every combine. Its other names are recovered from the static
// archives of the same build (the package llvm-N-dev), if they are installed.
#pragma once

#include "harness/toolchain/Toolchain.h"

namespace llvm::object {
class ObjectFile;
} // namespace llvm::object

namespace lanefuzz {

struct LibraryFunction {
  /// The distance from the library's load address.
  uint64_t Address = 0;
  uint64_t Size = 0;
  /// The mangled name. Empty if it is not known.
  std::string Symbol;
  /// The source file, such as "X86ISelLowering.cpp". Empty if it is not known: a symbol table
  /// records it only for functions that are local to their file.
  std::string Source;

  /// Such as "combineSelect" or "X86TargetLowering::LowerSELECT", without "llvm::", anonymous
  /// namespaces or parameters. A lambda or a cold part has the name of the function it belongs to.
  std::string name() const;
  /// It is the cold part of a function, which is jumped to and not called.
  bool isPart() const { return StringRef(Symbol).contains(".cold"); }
};

/// Whether F, by its name and place, is a DAG combine, a custom lowering or one of their matchers.
bool isCombineOrLowering(const LibraryFunction &F);

struct LibrarySection {
  uint64_t Address = 0;
  StringRef Contents;
};

/// Empty if there is no such section.
LibrarySection findSection(const llvm::object::ObjectFile &Library, StringRef Name);

/// The functions in Library's unwind table, in order of address and without names.
std::vector<LibraryFunction> unwindFunctions(const llvm::object::ObjectFile &Library);

class FunctionMap {
public:
  /// Reads TC's library. Matching a stripped one takes a few seconds once, and is then cached.
  static Expected<FunctionMap> load(const Toolchain &TC);

  /// In order of address. A function that the compiler inlined everywhere is not among them.
  ArrayRef<LibraryFunction> functions() const { return Functions; }
  /// Null if the address is in no function.
  const LibraryFunction *at(uint64_t Address) const;
  /// Every function whose name() is Name, or ends in "::" and Name.
  std::vector<const LibraryFunction *> named(StringRef Name) const;
  /// False for a stripped library without archives, in which only exported functions have names.
  bool namesLocalFunctions() const;

private:
  std::vector<LibraryFunction> Functions;
};

} // namespace lanefuzz
