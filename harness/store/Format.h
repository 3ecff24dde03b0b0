// The JSON files of a campaign folder.
#pragma once

#include "harness/store/Records.h"

namespace lanefuzz {

inline constexpr int64_t StoreFormat = 1;

/// The error for a file from a later lanefuzz. Any other error from a read means a damaged file.
class NewerFormat : public llvm::ErrorInfo<NewerFormat, llvm::StringError> {
public:
  using ErrorInfo::ErrorInfo;
  static inline char ID = 0; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
};

/// What marks a folder as a campaign's.
struct FolderMarker {};

std::string serialize(const FolderMarker &Marker);
/// The file at OldPath, if it can be read, holds an earlier version of the record. Fields in it
/// that this release does not know, from a later one or from a person, are kept.
std::string serialize(const StoredFinding &F, const std::string &OldPath);
std::string serialize(const RunRecord &Run, const std::string &OldPath);

Error readRecord(const std::string &Path, FolderMarker &Into);
Error readRecord(const std::string &Path, StoredFinding &Into);
Error readRecord(const std::string &Path, RunRecord &Into);

} // namespace lanefuzz
