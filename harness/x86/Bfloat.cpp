#include "harness/x86/Bfloat.h"

#include "harness/support/Random.h"

#include "llvm/ADT/APFloat.h"

#include <array>

namespace lanefuzz::interp {

using llvm::APFloat;

static constexpr uint32_t SignBit = 0x8000'0000, ExponentBits = 0x7f80'0000;

static uint32_t flushed(uint32_t Float) { return Float & ExponentBits ? Float : Float & SignBit; }
static bool isNaN(uint32_t Float) { return (Float & ~SignBit) > ExponentBits; }

uint16_t convertToBfloat(uint32_t Float) {
  if (isNaN(Float))
    return Float >> 16 | 0x40;
  Float = flushed(Float);
  return (Float + 0x7fff + (Float >> 16 & 1)) >> 16;
}

std::optional<uint32_t> bfloatDotProduct(uint32_t Sum, uint32_t A, uint32_t B) {
  auto Operand = [](uint32_t Bits) { return APFloat(llvm::bit_cast<float>(flushed(Bits))); };
  for (unsigned Shift : {0, 16}) { // The upper pair comes first.
    APFloat Result = Operand(A << Shift & 0xffff'0000);
    APFloat::opStatus Status = Result.fusedMultiplyAdd(Operand(B << Shift & 0xffff'0000),
                                                       Operand(Sum), APFloat::rmNearestTiesToEven);
    if (Result.isSmallestNormalized() && Status & APFloat::opInexact)
      return std::nullopt;
    Sum = flushed(Result.bitcastToAPInt().getZExtValue());
  }
  return Sum;
}

using Vector = uint32_t __attribute__((vector_size(16)));

__attribute__((target("avx512bf16,avx512vl"))) static uint32_t
hostDotProduct(uint32_t Sum, uint32_t A, uint32_t B) {
  Vector Result{Sum};
  asm("vdpbf16ps %2, %1, %0" : "+x"(Result) : "x"(Vector{A}), "x"(Vector{B}));
  return Result[0];
}

/// Zeros, subnormals, infinities and NaNs, with sizes that cancel, underflow and overflow.
static uint32_t sampleBfloat(Random &Rng) {
  uint32_t Exponent = Rng.pick({0, 1, 62, 64, 120, 126, 127, 127, 128, 135, 190, 254, 255});
  uint32_t Fraction = Rng.oneIn(3) ? 0 : Rng.below(128);
  return Rng.below(2) << 15 | Exponent << 7 | Fraction;
}

bool dotProductModelFits(uint32_t (*Machine)(uint32_t Sum, uint32_t A, uint32_t B)) {
  constexpr unsigned Samples = 20'000;
  Random Rng(1);
  for (unsigned I = 0; I < Samples; ++I) {
    std::array<uint32_t, 3> X{};
    for (uint32_t &Each : X) {
      Each = sampleBfloat(Rng) << 16;
      Each |= sampleBfloat(Rng);
    }
    std::optional<uint32_t> Model = bfloatDotProduct(X[0], X[1], X[2]);
    uint32_t Host = Machine(X[0], X[1], X[2]);
    if (Model && *Model != Host && !(isNaN(*Model) && isNaN(Host)))
      return false;
  }
  return true;
}

bool dotProductModelFitsHost() {
  static const bool Fits = !__builtin_cpu_supports("avx512bf16") ||
                           !__builtin_cpu_supports("avx512vl") ||
                           dotProductModelFits(hostDotProduct);
  return Fits;
}

} // namespace lanefuzz::interp
