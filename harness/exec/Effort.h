#pragma once

namespace lanefuzz {

/// How many inputs compiled code is run on. The numbers are in CodeChecker.cpp.
enum class Effort {
  /// About two dozen, for the programs of a campaign.
  Quick,
  /// Up to a few hundred: for a program that reaches rare code, a reducer's candidates and suites.
  Normal,
  /// Up to a few thousand, for a file that a person asks about.
  Thorough,
};

} // namespace lanefuzz
