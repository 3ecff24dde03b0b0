// The arithmetic of the AVX512-BF16 instructions, which ignore MXCSR and flush subnormals.
#pragma once

#include <cstdint>
#include <optional>

namespace lanefuzz::interp {

/// One lane of VCVTNEPS2BF16.
uint16_t convertToBfloat(uint32_t Float);

/// One lane of VDPBF16PS; A and B each hold two bfloats. A NaN stands for any NaN. None where a
/// sum rounds up to the smallest normal float: the manual does not say whether that is flushed.
std::optional<uint32_t> bfloatDotProduct(uint32_t Sum, uint32_t A, uint32_t B);

/// False if this CPU has VDPBF16PS and it differs from the model on a fixed sample of operands.
bool dotProductModelFitsHost();
/// The same for any other way to compute it.
bool dotProductModelFits(uint32_t (*Machine)(uint32_t Sum, uint32_t A, uint32_t B));

} // namespace lanefuzz::interp
