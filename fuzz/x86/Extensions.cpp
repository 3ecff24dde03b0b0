// The operations that X86 adds to the common families.
#include "fuzz/gen/Common.h"
#include "fuzz/x86/Tables.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsX86.h"

namespace lanefuzz {

using namespace llvm;
using namespace llvm::Intrinsic;

/// Outside Windows, the symbols of vectorcall functions would be read as versioned symbols.
static Value *callVectorcall(Builder &B) {
  return Triple(B.Shared.Tgt.Triple).isOSWindows() ? callFunction(B) : nullptr;
}

static Value *clobberMasks(Builder &B) {
  return B.IR.CreateCall(InlineAsm::get(FunctionType::get(B.IR.getVoidTy(), false), "",
                                        "~{k0},~{k1},~{k2},~{k3},~{k4},~{k5},~{k6},~{k7}", true));
}

std::vector<Operation> x86FlowOperations() {
  return {
      {"call-regcall", 3, callFunction, "", CallingConv::X86_RegCall},
      {"call-vectorcall", 8, callVectorcall, "", CallingConv::X86_VectorCall},
      {"call-win64", 2, callFunction, "64-bit", CallingConv::Win64},
      {"call-opencl", 2, callFunction, "compile-only", CallingConv::Intel_OCL_BI},
      {"clobber-masks", 4, clobberMasks, "avx512f"},
  };
}

std::vector<Operation> x86CallOperations() {
  return {{"plain-win64", 3, passArguments, "64-bit", CallingConv::Win64}};
}

static Value *ternaryLogic(Builder &B) {
  return callOneOf(B, {x86_avx512_pternlog_d_128, x86_avx512_pternlog_d_256,
                       x86_avx512_pternlog_d_512, x86_avx512_pternlog_q_128,
                       x86_avx512_pternlog_q_256, x86_avx512_pternlog_q_512});
}

std::vector<Operation> x86MaskOperations() {
  return {{"ternary-logic", 5, ternaryLogic, "avx512f"}};
}

static Value *convertPair(Builder &B) {
  return callOneOf(B, {x86_avx512bf16_cvtne2ps2bf16_128, x86_avx512bf16_cvtne2ps2bf16_256,
                       x86_avx512bf16_cvtne2ps2bf16_512});
}

static Value *convertOne(Builder &B) {
  return callOneOf(B,
                   {x86_avx512bf16_mask_cvtneps2bf16_128, x86_avx512bf16_cvtneps2bf16_256,
                    x86_avx512bf16_cvtneps2bf16_512, x86_vcvtneps2bf16128, x86_vcvtneps2bf16256});
}

static Value *bfloatDotProduct(Builder &B) {
  return callOneOf(
      B, {x86_avx512bf16_dpbf16ps_128, x86_avx512bf16_dpbf16ps_256, x86_avx512bf16_dpbf16ps_512});
}

static Value *convertFromMemory(Builder &B) {
  return callOneOf(B, {x86_vbcstnebf162ps128, x86_vbcstnebf162ps256, x86_vbcstnesh2ps128,
                       x86_vbcstnesh2ps256, x86_vcvtneebf162ps128, x86_vcvtneebf162ps256,
                       x86_vcvtneeph2ps128, x86_vcvtneeph2ps256, x86_vcvtneobf162ps128,
                       x86_vcvtneobf162ps256, x86_vcvtneoph2ps128, x86_vcvtneoph2ps256});
}

std::vector<Operation> x86Bf16Operations() {
  return {
      // Release 15 types these with integers.
      {"cvtne2ps2bf16", 5, convertPair, "16+,avx512bf16"},
      {"cvtneps2bf16", 5, convertOne, "16+,avx512bf16|avxneconvert"},
      {"dpbf16ps", 5, bfloatDotProduct, "16+,avx512bf16"},
      {"convert-from-memory", 2, convertFromMemory, "avxneconvert"},
  };
}

/// A gather through segment-relative or 32-bit pointers.
static Value *gatherFromAddressSpace(Builder &B) {
  Type *T = B.vectorType(Numbers);
  if (!isAddressable(T) || !affordable(B, B.has("avx512f") ? lanesOf(T) / 4 + 1 : lanesOf(T) * 2))
    return nullptr;
  Type *Pointer = B.IR.getPtrTy(B.R.pick({0, 256, 257, 270, 271, 272}));
  Value *Pointers = B.get(B.intType(B.R.pick({32, 64}), lanesOf(T)));
  Pointers = B.IR.CreateIntToPtr(Pointers, vectorOf(Pointer, lanesOf(T)));
  Value *Mask = B.mask(lanesOf(T));
  return B.IR.CreateMaskedGather(T, Pointers, Align(1), Mask, B.get(T));
}

std::vector<Operation> x86MemoryOperations() {
  return {{"address-space", 3, gatherFromAddressSpace, "compile-only"}};
}

} // namespace lanefuzz
