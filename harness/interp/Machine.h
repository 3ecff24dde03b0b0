// The state of one run, and the evaluation of instructions in it.
#pragma once

#include "harness/interp/AliasLog.h"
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

/// Where globals, allocas and heap blocks lie is unspecified, yet ordinary code compares their
/// addresses to see whether arrays overlap. A run may assume an order, if a run in the other order
/// agrees with it.
enum class BlockOrder { Rising, Falling };

/// What every run of a module would otherwise work out again.
struct ModuleCache {
  struct FunctionFacts {
    bool HasAliasPromises = false;
    /// They are dead until their lifetime.start.
    llvm::SmallPtrSet<const llvm::Value *, 4> MarkedAllocas;
  };

  /// The constants that hold no address.
  llvm::DenseMap<const llvm::Constant *, Lanes> Constants;
  uint64_t ConstantWords = 0;
  std::map<const llvm::Function *, FunctionFacts> Functions;
  AliasFacts Aliasing;
};

class Machine {
  Run Result;

public:
  Machine(Interpreter &Owner, const InputSet &Input, const RunOptions &Options, BlockOrder Order);

  /// Call it once.
  Run runEntry();
  bool usedOrder() const { return UsedOrder; }

  // For the models of intrinsics and library functions.

  void charge(uint64_t Steps) {
    if (Steps > StepLimit - Result.Steps)
      runOutOfSteps();
    Result.Steps += Steps;
  }
  Lanes binary(unsigned Opcode, llvm::Type *Ty, LanesRef A, LanesRef B, Promises Flags = {});
  Lanes cast(unsigned Opcode, llvm::Type *From, llvm::Type *To, LanesRef A, Promises Flags = {});
  Lanes compare(llvm::CmpInst::Predicate How, llvm::Type *Ty, LanesRef A, LanesRef B,
                Promises Flags = {});
  /// Ends the run unless the pointer of an access is aligned.
  void claimAlignment(const Lane &Pointer, llvm::Align Align);
  /// Appends to the program's output. No text stands for something that is unspecified.
  void print(std::optional<StringRef> Text);
  Lane allocateStack(uint64_t Size, llvm::Align Align);
  /// Releases the running function's allocas that were made after Marker.
  void restoreStack(const Lane &Marker);
  /// For llvm.experimental.noalias.scope.decl.
  void declareScopes(const llvm::MDNode &Scopes);

  const llvm::DataLayout &Layout;
  Memory Mem;
  const FloatUnit Floats;

private:
  using Operands = ArrayRef<LanesRef>;

  struct Activation {
    const ModuleCache::FunctionFacts &Facts;
    /// Blocks from this number on were made since the function was entered.
    uint32_t FirstBlock;
    bool Strict;
    llvm::DenseMap<const llvm::Value *, Lanes> Values{};
    std::vector<uint32_t> Allocas;
    /// What may be done through each argument. Empty if there is no limit.
    llvm::SmallVector<llvm::ModRefInfo> ArgumentRights;
    AliasLog Accesses;
  };

  // Interpreter.cpp
  void enterKernel();
  void enterMain();
  void enterFunction();

  // Machine.cpp
  [[noreturn]] void runOutOfSteps();
  void nest();
  void keep(LanesRef Value, uint64_t &Words);
  LanesRef value(const llvm::Value *V);
  void define(const llvm::Value &V, Lanes Value);
  void execute(const llvm::Instruction &I);
  void enterBlock(const llvm::BasicBlock &To, const llvm::BasicBlock *From);
  const llvm::BasicBlock *successor(const llvm::Instruction &Terminator);
  Lanes runBody(const llvm::Function &F);

  // Calls.cpp
  const ModuleCache::FunctionFacts &factsOf(const llvm::Function &F);
  Lanes run(const llvm::Function &F, Operands Args, const llvm::CallBase *Site = nullptr);
  Lanes call(const llvm::CallBase &Site, Operands Args);
  const llvm::Function &calleeOf(const llvm::CallBase &Site);
  void checkCall(const llvm::CallBase &Site, const llvm::Function &Callee, Operands Args);

  // Constants.cpp
  Lanes constant(const llvm::Constant &C);
  Lane global(const llvm::GlobalValue &G);
  void initialize(const Lane &Pointer, const llvm::Constant &C);

  // Instructions.cpp
  Lanes evaluate(const llvm::Operator &Op, Operands Args);
  Lanes load(const llvm::LoadInst &Load, const Lane &Pointer);
  Lanes updateMemory(const llvm::Instruction &I, Operands Args);

  // Addresses.cpp
  Lanes elementPointer(const llvm::GEPOperator &GEP, Operands Args);
  Lane numberOf(const Lane &Address);
  Lane asInteger(const Lane &Value);
  Lane addressArithmetic(unsigned Opcode, const Lane &A, const Lane &B, Promises Flags);
  Lane compareAddresses(llvm::CmpInst::Predicate How, const Lane &A, const Lane &B);

  // Attributes.cpp
  void applyAttributes(Lanes &Value, llvm::Type *Ty, llvm::AttributeSet Attributes);
  void applyMetadata(Lanes &Value, const llvm::Instruction &I, Operands Args);
  void applyFastMath(Lanes &Value, const llvm::Instruction &I, Operands Args);
  void applyAssumptions(const llvm::CallBase &Assume);
  void poisonUnlessAligned(Lanes &Value, uint64_t Align);
  void requireDereferenceable(const Lane &Pointer, uint64_t Always, uint64_t UnlessNull);

  // MemoryPromises.cpp
  void restrictMemory(llvm::MemoryEffects Effects, Operands Args, uint32_t FirstOwn);
  llvm::SmallVector<llvm::ModRefInfo> argumentRights(const llvm::Function &F,
                                                     const llvm::CallBase *Site, Operands Args);
  const llvm::Argument *baseArgument(const llvm::Value *Pointer, uint32_t Block);
  void noteAccess(const BlockAccess &Seen);
  void finishAccesses();

  // Sources.cpp
  void inherit(Lanes &Value, const llvm::Instruction &I, Operands Args);
  void reportComparison(const llvm::Instruction &I, Operands Args);
  void noteSuspects();
  void blameLargeInputs();

  Interpreter &Owner;
  ModuleCache &Cache;
  const InputSet &Input;
  const RunOptions &Options;
  BlockOrder Order;
  uint64_t StepLimit;

  Activation *Top = nullptr;
  const llvm::Instruction *Current = nullptr;
  unsigned Depth = 0;
  /// The size of the values that the run holds.
  uint64_t LiveWords = 0, ConstantWords = 0;
  /// The storage of a Lanes stays where it is when a map grows, so a LanesRef stays valid.
  llvm::DenseMap<const llvm::Constant *, Lanes> Constants;
  bool UsedOrder = false;
  /// Fast-math flags have made a result unspecified.
  bool Approximated = false;
  /// How many branches each Lane::Source has decided.
  llvm::DenseMap<uint32_t, uint64_t> Decisions;
  /// The Lane::Source of the address or size at which the run ended, once it has.
  std::optional<uint32_t> Suspect;
};

/// Count lanes, each Make(its index).
template <typename Maker> Lanes generate(size_t Count, Maker &&Make) {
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
