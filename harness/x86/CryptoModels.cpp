// X86 instructions for AES and SHA. Each works on blocks of 128 bits.
#include "harness/x86/Galois.h"
#include "harness/x86/Models.h"

namespace lanefuzz::interp {

using X = X86Operands;
using llvm::rotl;
using llvm::rotr;

/// The state of AES: four columns of four bytes.
using State = std::array<uint8_t, 16>;

/// The block of an argument in which lane I lies. The lanes have 64 bits.
static State stateOf(X &O, unsigned Arg, size_t I) {
  return llvm::bit_cast<State>(std::array{O.u(Arg, I & ~1), O.u(Arg, I | 1)});
}

static uint64_t laneOfState(const State &Bytes, size_t I) {
  return llvm::bit_cast<std::array<uint64_t, 2>>(Bytes)[I % 2];
}

static uint8_t substituted(uint8_t Byte, bool Inverse) {
  static constexpr auto Tables = [] {
    std::array<std::array<uint8_t, 256>, 2> Both{};
    for (unsigned From = 0; From < 256; ++From) {
      uint8_t B = fieldInverse(From);
      uint8_t To = B ^ rotl(B, 1) ^ rotl(B, 2) ^ rotl(B, 3) ^ rotl(B, 4) ^ 0x63;
      Both[0][From] = To;
      Both[1][To] = From;
    }
    return Both;
  }();
  return Tables[Inverse][Byte];
}

static State mixedColumns(const State &In, bool Inverse) {
  static constexpr uint8_t Factors[2][4] = {{2, 3, 1, 1}, {14, 11, 13, 9}};
  State Out{};
  for (size_t I = 0; I < 16; ++I)
    for (size_t J = 0; J < 4; ++J)
      Out[I] ^= fieldProduct(In[(I & ~3) + (I + J) % 4], Factors[Inverse][J]);
  return Out;
}

template <bool Decrypts, bool Last> static uint64_t aesRound(X &O, size_t I) {
  State In = stateOf(O, 0, I), Out{};
  // Row R is rotated by R columns.
  for (size_t J = 0; J < 16; ++J)
    Out[J] = substituted(In[(J + (Decrypts ? 12 : 4) * (J % 4)) % 16], Decrypts);
  return laneOfState(Last ? Out : mixedColumns(Out, Decrypts), I) ^ O.u(1, I);
}

static uint64_t aesKeyWords(X &O, size_t I) {
  uint32_t Word = 0;
  for (unsigned Bit = 0; Bit < 32; Bit += 8)
    Word |= uint32_t(substituted(O.u(0, I) >> (32 + Bit), false)) << Bit;
  return Word | (rotr(Word, 8) ^ O.u(1)) << 32;
}

/// SHA-1 keeps its first word in the highest lane.
static uint32_t sha1Word(X &O, unsigned Arg, size_t Number) { return O.u(Arg, 3 - Number); }

static uint64_t sha1Rounds(X &O, size_t I) {
  static constexpr uint32_t Constants[] = {0x5a82'7999, 0x6ed9'eba1, 0x8f1b'bcdc, 0xca62'c1d6};
  uint32_t A = O.u(0, 3), B = O.u(0, 2), C = O.u(0, 1), D = O.u(0, 0), E = 0;
  unsigned Stage = O.u(2) & 3;
  for (size_t Round = 0; Round < 4; ++Round) {
    uint32_t Mixed = Stage == 0   ? (B & C) | (~B & D)
                     : Stage == 2 ? (B & C) | (B & D) | (C & D)
                                  : B ^ C ^ D;
    uint32_t Next = Mixed + rotl(A, 5) + sha1Word(O, 1, Round) + E + Constants[Stage];
    std::tie(A, B, C, D, E) = std::tuple(Next, A, rotl(B, 30), C, D);
  }
  return std::array{D, C, B, A}[I];
}

static uint64_t sha1Schedule(X &O, size_t I) {
  return rotl<uint32_t>(O.u(0, I) ^ (I == 0 ? sha1Schedule(O, 3) : O.u(1, I - 1)), 1);
}

static uint64_t sha256Rounds(X &O, size_t I) {
  uint32_t A = O.u(1, 3), B = O.u(1, 2), C = O.u(0, 3), D = O.u(0, 2);
  uint32_t E = O.u(1, 1), F = O.u(1, 0), G = O.u(0, 1), H = O.u(0, 0);
  for (size_t Round = 0; Round < 2; ++Round) {
    uint32_t Sum = ((E & F) ^ (~E & G)) + (rotr(E, 6) ^ rotr(E, 11) ^ rotr(E, 25)) + H +
                   uint32_t(O.u(2, Round));
    uint32_t Next = Sum + ((A & B) ^ (A & C) ^ (B & C)) + (rotr(A, 2) ^ rotr(A, 13) ^ rotr(A, 22));
    std::tie(A, B, C, D, E, F, G, H) = std::tuple(Next, A, B, C, Sum + D, E, F, G);
  }
  return std::array{F, E, B, A}[I];
}

static uint64_t sha256FirstSchedule(X &O, size_t I) {
  uint32_t Word = I == 3 ? O.u(1, 0) : O.u(0, I + 1);
  return O.u(0, I) + (rotr(Word, 7) ^ rotr(Word, 18) ^ Word >> 3);
}

static uint64_t sha256SecondSchedule(X &O, size_t I) {
  uint32_t Word = I < 2 ? O.u(1, I + 2) : sha256SecondSchedule(O, I - 2);
  return O.u(0, I) + (rotr(Word, 17) ^ rotr(Word, 19) ^ Word >> 10);
}

ArrayRef<X86Row> x86CryptoModels() {
  static constexpr X86Row Table[] = {
      {"aesni.aesenc", aesRound<false, false>},
      {"aesni.aesenclast", aesRound<false, true>},
      {"aesni.aesdec", aesRound<true, false>},
      {"aesni.aesdeclast", aesRound<true, true>},
      {"aesni.aesimc",
       [](X &O, size_t I) { return laneOfState(mixedColumns(stateOf(O, 0, I), true), I); }},
      {"aesni.aeskeygenassist", aesKeyWords},
      {"sha1rnds4", sha1Rounds},
      {"sha1nexte",
       [](X &O, size_t I) { return O.u(1, I) + (I == 3 ? rotl(sha1Word(O, 0, 0), 30) : 0); }},
      {"sha1msg1", [](X &O, size_t I) { return O.u(0, I) ^ O.u(I < 2, (I + 2) % 4); }},
      {"sha1msg2", sha1Schedule},
      {"sha256rnds2", sha256Rounds},
      {"sha256msg1", sha256FirstSchedule},
      {"sha256msg2", sha256SecondSchedule},
  };
  return Table;
}

} // namespace lanefuzz::interp
