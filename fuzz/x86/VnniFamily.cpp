// Integer dot products: the intrinsics, and the plain IR that the backend turns into them.
#include "fuzz/gen/Common.h"
#include "fuzz/gen/DotProducts.h"
#include "fuzz/x86/Tables.h"

#include "llvm/IR/IntrinsicsX86.h"

namespace lanefuzz {

using namespace llvm;
using namespace llvm::Intrinsic;

namespace {

struct DotInstruction {
  StringRef Name;
  unsigned Weight;
  /// At 128, 256 and 512 bits.
  ID Widths[3];
};

} // namespace

#define VNNI(Name, Weight, Short, Long)                                                            \
  {                                                                                                \
    #Name, Weight, {                                                                               \
      x86_##Short##_##Name##_128, x86_##Short##_##Name##_256, x86_##Long##_##Name##_512            \
    }                                                                                              \
  }
static constexpr DotInstruction Instructions[] = {
    VNNI(vpdpbusd, 6, avx512, avx512), VNNI(vpdpbusds, 6, avx512, avx512),
    VNNI(vpdpwssd, 6, avx512, avx512), VNNI(vpdpwssds, 6, avx512, avx512),
    VNNI(vpdpbssd, 2, avx2, avx10),    VNNI(vpdpbssds, 2, avx2, avx10),
    VNNI(vpdpbsud, 2, avx2, avx10),    VNNI(vpdpbsuds, 2, avx2, avx10),
    VNNI(vpdpbuud, 2, avx2, avx10),    VNNI(vpdpbuuds, 2, avx2, avx10),
    VNNI(vpdpwsud, 2, avx2, avx10),    VNNI(vpdpwsuds, 2, avx2, avx10),
    VNNI(vpdpwusd, 2, avx2, avx10),    VNNI(vpdpwusds, 2, avx2, avx10),
    VNNI(vpdpwuud, 2, avx2, avx10),    VNNI(vpdpwuuds, 2, avx2, avx10),
};
#undef VNNI

static Value *intrinsic(Builder &B) { return callOneOf(B, Instructions[B.variant()].Widths); }

static Value *multiplyAddIntrinsic(Builder &B) {
  Value *V =
      callOneOf(B, {x86_sse2_pmadd_wd, x86_avx2_pmadd_wd, x86_avx512_pmaddw_d_512,
                    x86_ssse3_pmadd_ub_sw_128, x86_avx2_pmadd_ub_sw, x86_avx512_pmaddubs_w_512,
                    x86_sse2_psad_bw, x86_avx2_psad_bw, x86_avx512_psad_bw_512});
  return V ? accumulate(B, V) : nullptr;
}

std::vector<Operation> vnniOperations() {
  std::vector<Operation> Rows = dotProductIdioms();
  const Operation More[] = {
      {"multiply-add", 7, multiplyAddIntrinsic},
      {"shuffle", 4, shuffleLanes, "", Ints},
      {"extract-part", 2, extractPart, "", Ints},
      {"concat", 2, concatenate, "", Ints},
  };
  append_range(Rows, More);
  for (auto [Index, Row] : enumerate(Instructions))
    Rows.push_back({Row.Name, Row.Weight, intrinsic, "", unsigned(Index)});
  return Rows;
}

} // namespace lanefuzz
