// The field of 256 elements that AES and GFNI use: polynomials modulo x^8 + x^4 + x^3 + x + 1.
#pragma once

#include <cstdint>

namespace lanefuzz::interp {

constexpr uint8_t fieldProduct(uint8_t A, uint8_t B) {
  uint8_t Product = 0;
  for (; B; B >>= 1, A = A << 1 ^ (A & 0x80 ? 0x1b : 0))
    if (B & 1)
      Product ^= A;
  return Product;
}

/// The 254th power, which leaves zero as it is.
constexpr uint8_t fieldInverse(uint8_t A) {
  uint8_t Result = 1;
  for (unsigned Step = 0; Step < 7; ++Step) {
    A = fieldProduct(A, A);
    Result = fieldProduct(Result, A);
  }
  return Result;
}

} // namespace lanefuzz::interp
