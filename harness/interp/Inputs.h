// What a function's arguments, buffers and globals hold at entry. A byte gets its value when it is
// first loaded, from the type of that load, so every type meets its own edge values.
#pragma once

#include "harness/interp/Lane.h"
#include "harness/support/Random.h"

#include "llvm/ADT/APFloat.h"

#include <map>

namespace lanefuzz::interp {

/// Drivers record these numbers, so new styles go at the end.
enum class InputStyle : uint8_t {
  /// Extremes, ties, subnormals, infinities and NaNs.
  Edges,
  /// A few small values, so that lanes are often equal and arithmetic is exact.
  Small,
  /// Random integers; floats of moderate size that use every bit.
  Varied,
  /// Runs of one value, often all zeros or all ones.
  Uniform,
  /// The program's own constants, and their neighbours.
  Constants,
  /// One value in every lane but one.
  OneLane,
  /// Mostly zeros of either sign, and the integers with the same bits.
  Zeros,
  /// The same values in every argument and buffer, apart from a few lanes that differ a little.
  Equal,
  /// Integers that hold edge values of a narrower type, as a <2 x i64> from intrinsics code does.
  Packed,
  /// Integers whose bits repeat, so that their parts are equal and some rotations leave them alone.
  Periodic,
};
inline constexpr unsigned InputStyleCount = 10;
/// Every function is run on one input of each of these.
inline constexpr InputStyle BasicStyles[] = {InputStyle::Edges, InputStyle::Small,
                                             InputStyle::Varied, InputStyle::Uniform};

/// An object that holds input, and an offset in it. The functions below number the objects in a way
/// that does not change when other parts of the program do.
using InputPlace = std::pair<unsigned, int64_t>;

inline constexpr unsigned MaxArguments = 1000;
/// The buffer that a pointer argument points into.
constexpr unsigned bufferOfArgument(unsigned Number) { return Number; }
/// The argument's own bytes.
constexpr unsigned valueOfArgument(unsigned Number) { return MaxArguments + Number; }
unsigned objectOfGlobal(StringRef Name);
/// The buffer that the pointer at this place points into, unless the input says otherwise.
unsigned bufferOfPointer(InputPlace Pointer);

/// What has been learnt of a program's inputs.
struct InputHints {
  /// Stands for every offset of an object in Limits.
  static constexpr int64_t Anywhere = INT64_MIN;

  std::vector<APInt> Integers;
  std::vector<llvm::APFloat> Floats;
  /// The largest value of each integer that is used as a count or an index.
  std::map<InputPlace, unsigned> Limits;
};

struct InputSet {
  uint64_t Seed = 0;
  InputStyle Style = InputStyle::Edges;
  /// Bytes that are given, and not drawn from Seed.
  std::map<InputPlace, uint8_t> Given;
  /// Where some pointers point, by their own place. A pointer to nowhere is null.
  std::map<InputPlace, std::optional<InputPlace>> Pointers;
  /// Globals that are not constant hold input, and not their initializers.
  bool VaryGlobals = false;
  /// If not zero, replaces the default limit on a run's steps.
  uint64_t StepLimit = 0;
  std::shared_ptr<const InputHints> Hints;

  /// The value of a scalar type that is not a pointer. It depends only on the arguments and on this
  /// set, and so stays the same while the rest of a program changes.
  APInt valueAt(const llvm::Type *Scalar, InputPlace Place) const;
  /// Makes valueAt() return Value.
  void give(InputPlace Place, const APInt &Value);
};

/// Value, or one that differs from it as little as can be.
APInt neighbour(APInt Value, Random &Rng);

/// What the bytes of an object hold that the program does not load.
inline uint8_t canaryOf(unsigned Object) { return 0xc5 + 2 * (Object % 16); }

} // namespace lanefuzz::interp
