// The privileged instructions that the guest needs.
#pragma once

#include <cstdint>

namespace lanefuzz::guest {

inline void out8(uint16_t Port, uint8_t Value) {
  asm volatile("outb %0, %1" : : "a"(Value), "d"(Port) : "memory");
}

inline void out32(uint16_t Port, uint32_t Value) {
  asm volatile("outl %0, %1" : : "a"(Value), "d"(Port) : "memory");
}

inline uint8_t in8(uint16_t Port) {
  uint8_t Value = 0;
  asm volatile("inb %1, %0" : "=a"(Value) : "d"(Port) : "memory");
  return Value;
}

} // namespace lanefuzz::guest
