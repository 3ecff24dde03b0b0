// The state of one run, and the evaluation of instructions in it.
#pragma once

#include "harness/interp/Float.h"
#include "harness/interp/Halt.h"
#include "harness/interp/Integer.h"
#include "harness/interp/Memory.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace lanefuzz::interp {

/// Thrown by a call of exit().
struct ProgramExit {
  Lane Code;
};

/// Where blocks lie among each other is unspecified, yet ordinary code compares their addresses to
/// see whether arrays overlap. A run may assume an order, if a run in the other agrees with it.
enum class BlockOrder { Unspecified, Rising, Falling };

class Machine {
public:
  Machine(const llvm::Module &M, const InputSet &Input, DivergenceSet Tolerated, uint64_t Budget)
      : Layout(M.getDataLayout()), Mem(Layout, Input), Floats(Tolerated), Budget(Budget) {}

  /// Runs a function that has a body.
  Lanes run(const llvm::Function &F, ArrayRef<LanesRef> Args);
  void charge(uint64_t Count);

  Lanes binary(unsigned Opcode, llvm::Type *Ty, LanesRef A, LanesRef B, Promises Flags = {});
  Lanes cast(unsigned Opcode, llvm::Type *From, llvm::Type *To, LanesRef A, Promises Flags = {});
  Lanes compare(llvm::CmpInst::Predicate How, llvm::Type *Ty, LanesRef A, LanesRef B,
                Promises Flags = {});

  const llvm::DataLayout &Layout;
  Memory Mem;
  const FloatUnit Floats;
  const llvm::Instruction *Current = nullptr;
  llvm::function_ref<void(const llvm::Value &, LanesRef)> Watch;
  uint64_t Steps = 0;
  BlockOrder Order = BlockOrder::Unspecified;
  bool UsedOrder = false;

private:
  struct Frame {
    llvm::DenseMap<const llvm::Value *, Lanes> Values{};
    std::vector<uint32_t> Allocas;
    bool Strict = false;
  };

  // Machine.cpp
  LanesRef value(const llvm::Value *V);
  void define(const llvm::Value &V, Lanes Value);
  Lanes runBody(const llvm::Function &F);
  void enterBlock(const llvm::BasicBlock &To, const llvm::BasicBlock *From);
  const llvm::BasicBlock *successor(const llvm::Instruction &Terminator);
  Lanes call(const llvm::CallBase &Site);
  Lane allocateStack(uint64_t Size, llvm::Align Align);
  void nest();

  // Constants.cpp
  Lanes constant(const llvm::Constant &C);
  Lane global(const llvm::GlobalValue &G);
  void initialize(const Lane &Pointer, const llvm::Constant &C);

  // Instructions.cpp
  Lanes evaluate(const llvm::Operator &Op);
  Lanes accessMemory(const llvm::Instruction &I);
  Lanes elementPointer(const llvm::GEPOperator &GEP);
  Lane compareAddresses(llvm::CmpInst::Predicate How, const Lane &A, const Lane &B);
  std::optional<Lane> placed(const Lane &Address);

  // Attributes.cpp
  void applyAttributes(Lanes &Value, llvm::Type *Ty, llvm::AttributeSet Attributes);
  void applyMetadata(Lanes &Value, const llvm::Instruction &I);
  void applyFastMath(Lanes &Value, const llvm::Instruction &I);
  void checkCall(const llvm::CallBase &Site, const llvm::Function &Callee, ArrayRef<Lanes> Args);
  static void checkFunction(const llvm::Function &F);

  uint64_t Budget;
  unsigned Depth = 0;
  Frame *Top = nullptr;
  /// The storage of a Lanes stays where it is when a map grows, so a LanesRef stays valid.
  llvm::DenseMap<const llvm::Constant *, Lanes> Constants;
};

/// Count lanes, each Make(its index).
inline Lanes generate(size_t Count, llvm::function_ref<Lane(size_t)> Make) {
  Lanes Result;
  Result.reserve(Count);
  for (size_t I = 0; I < Count; ++I)
    Result.push_back(Make(I));
  return Result;
}

/// Lane I of a vector, or a scalar that stands for every lane.
inline const Lane &laneOf(LanesRef Value, size_t I) { return Value[Value.size() == 1 ? 0 : I]; }

inline const fltSemantics &formatOf(const llvm::Type *Ty) {
  laneWidth(Ty); // Refuses the formats that are not modelled.
  return Ty->getScalarType()->getFltSemantics();
}

} // namespace lanefuzz::interp
