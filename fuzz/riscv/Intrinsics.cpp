// The vector intrinsics that programs call. harness/riscv has a model of each.
#include "fuzz/gen/DotProducts.h"
#include "fuzz/gen/IntrinsicShapes.h"
#include "fuzz/riscv/Tables.h"

namespace lanefuzz {

/// Release 17 gave them their rounding operands. A widened type must still fit in eight registers.
static constexpr ShapeTable rvv(ArrayRef<IntrinsicShape> Rows) {
  return {"llvm.riscv.", Rows, "17+,v", "zvfh", 8, 256, /*Scalable=*/true};
}

static constexpr IntrinsicShape VectorRows[] = {
    {"vadd vsub vmul vand vor vxor vandn vmin vminu vmax vmaxu vmulh vmulhu vdiv vremu vsadd "
     "vsaddu "
     "vssub vssubu",
     1, "bhsd", "v=tvo[p]L[y]"},
    {"vrsub vslide1up vslide1down", 2, "bhsd", "v=tve[p]L[y]"},
    {"vsll vsrl vsra", 1, "bhsd", "v=tvv[p]L[y]"},
    {"vaadd vaaddu vasub vasubu vsmul", 1, "bhsd", "v=tvo[p]yL[y]"},
    {"vnsrl vnsra", 1, "bhs", "v=twv[p]L[y]"},
    {"vnclip vnclipu", 2, "bhs", "v=twv[p]yL[y]"},
    {"vsext vzext", 2, "bhs", "w=tv[p]L[y]"},
    {"vmseq vmsne vmslt vmsltu vmsle vmsleu vmsgt vmsgtu vmsge vmsgeu", 2, "bhsd", "p=[p]vo[p]L"},
    {"vmfeq vmflt", 2, "HFD", "p=[p]vo[p]L"},
    {"vmand vmor vmxor vmandn vmorn vmnand vmnor vmxnor", 1, "b", "p=ppL"},
    {"vmsbf vmsif vmsof", 2, "b", "p=[p]p[p]L"},
    {"vcpop vfirst", 4, "b", "l=p[p]L"},
    {"viota", 3, "bhsd", "v=tp[p]L[y]"},
    {"vid", 2, "bhsd", "v=t[p]L[y]"},
    {"vmerge", 10, "bhsd", "v=tvopL"},
    {"vmv.v.v", 6, "bhsdFD", "v=tvL"},
    {"vmv.v.x", 3, "bhsd", "v=teL"},
    {"vcompress", 3, "bhsdFD", "v=tvpL"},
    {"vslideup vslidedown", 3, "bhsdFD", "v=vvl[p]Ly"},
    {"vrgather.vv", 2, "bhsdFD", "v=tvj[p]L[y]"},
    {"vrgather.vx", 2, "bhsdFD", "v=tvl[p]L[y]"},
    {"vfadd vfsub vfmul", 1, "HFD", "v=tvo[p]7L[y]"},
    {"vfmacc", 2, "HFD", "v=vov[p]7Ly"},
};

static constexpr IntrinsicShape WideningRows[] = {
    {"vwadd vwaddu vwsub vwsubu vwmul vwmulu vwmulsu", 2, "bhs", "w=tvo[p]L[y]"},
    {"vwmacc vwmaccu vwmaccsu", 4, "bhs", "w=wov[p]Ly"},
    {"vmacc", 3, "bhsd", "v=vov[p]Ly"},
};

static constexpr IntrinsicShape ShortFloatRows[] = {
    {"vfwadd vfwsub vfwmul", 1, "HF", "w=tvo[p]7L[y]"},
    {"vfwmacc", 2, "HF", "w=wov[p]7Ly"},
    {"vfwcvt.f.f.v", 2, "HF", "w=tv[p]L[y]"},
    {"vfncvt.f.f.w", 2, "HF", "v=tw[p]7L[y]"},
    {"vfwmaccbf16", 4, "F", "v=vxx[p]7Ly"},
    {"vfwcvtbf16.f.f.v", 3, "F", "v=tx[p]L[y]"},
    {"vfncvtbf16.f.f.w", 3, "F", "x=tv[p]7L[y]"},
};

static constexpr ShapeTable Vector = rvv(VectorRows), Widening = rvv(WideningRows),
                            ShortFloat = rvv(ShortFloatRows);

std::vector<Operation> rvvOperations() { return shapedOperations<Vector>(); }
std::vector<Operation> riscvBf16Operations() { return shapedOperations<ShortFloat>(); }

std::vector<Operation> riscvDotOperations() {
  std::vector<Operation> Rows = wideningOperations();
  llvm::append_range(Rows, shapedOperations<Widening>());
  return Rows;
}

} // namespace lanefuzz
