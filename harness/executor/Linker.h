// Links objects for an executor's address space with JITLink, so a case costs no linker process.
#pragma once

#include "harness/executor/Protocol.h"
#include "harness/support/Error.h"

#include "llvm/ADT/StringMap.h"

#include <optional>
#include <string>
#include <vector>

namespace lanefuzz {

struct AddressRange {
  uint64_t Address = 0;
  uint64_t Size = 0;
};

struct LinkedImage {
  /// Code and constants, which go at protocol::ImageAddress.
  std::string Bytes;
  /// The initial contents of protocol::DataAddress.
  std::string Data;
  /// The number of zeros at protocol::ZeroAddress.
  uint64_t ZeroSize = 0;
  /// The parts of Bytes that hold instructions.
  std::vector<AddressRange> Text;
  /// Every named symbol that the objects define, local ones too.
  llvm::StringMap<AddressRange> Symbols;
  /// The symbols that neither the objects nor the executor define.
  std::vector<std::string> Undefined;

  /// Zero if no object defines Name.
  uint64_t addressOf(StringRef Name) const { return Symbols.lookup(Name).Address; }
  /// The undefined symbol that an access to Address was meant for.
  std::optional<StringRef> undefinedAt(uint64_t Address) const;
};

/// Whether executors provide a function of this name to compiled code.
bool isRuntimeHelper(StringRef Name);

/// An object may refer to any symbol of another, even a local one, so a separately compiled caller
/// can reach an internal function. Of two with one name, the earlier object's is used. An error
/// says what about the objects keeps them from being run.
Expected<LinkedImage> linkObjects(ArrayRef<StringRef> Objects);

} // namespace lanefuzz
