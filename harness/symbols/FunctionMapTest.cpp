#include "harness/symbols/FunctionMap.h"

#include "harness/symbols/Archives.h"
#include "harness/testing/Testing.h"

#include "llvm/Object/ELFObjectFile.h"

namespace lanefuzz {
namespace {

TEST(FunctionMap, NamesAreThoseOfTheSource) {
  auto Name = [](const char *Symbol) { return LibraryFunction{.Symbol = Symbol}.name(); };
  EXPECT_EQ(Name("_ZL10combineAddPN4llvm6SDNodeE.cold"), "combineAdd");
  EXPECT_EQ(Name("_ZN12_GLOBAL__N_111DAGCombiner8visitADDEPN4llvm6SDNodeE"),
            "DAGCombiner::visitADD");
  EXPECT_EQ(Name("_ZZL10combineAddPN4llvm6SDNodeEENK3$_0clEi"), "combineAdd");
  EXPECT_EQ(Name("_ZNK4llvm14TargetLowering9expandABSEv"), "TargetLowering::expandABS");
  EXPECT_EQ(Name("LLVMContextCreate"), "LLVMContextCreate");
}

TEST(FunctionMap, FindsAStaticCombineWithAndWithoutASymbolTable) {
  unsigned Tried = 0;
  for (const Toolchain &TC : installedToolchains()) {
    if (TC.Major != 21 && TC.Major != 22) // conda-forge's has symbols, and Debian's is stripped.
      continue;
    ++Tried;
    FunctionMap Map = must(FunctionMap::load(TC));
    EXPECT_TRUE(Map.namesLocalFunctions());
    std::vector<const LibraryFunction *> Found = Map.named("combineX86ShufflesRecursively");
    ASSERT_FALSE(Found.empty()) << TC.Version;
    const LibraryFunction &F = *Found.front();
    EXPECT_EQ(F.Source, "X86ISelLowering.cpp");
    EXPECT_TRUE(isCombineOrLowering(F));
    EXPECT_EQ(Map.at(F.Address + F.Size - 1), &F);
    EXPECT_NE(Map.at(F.Address + F.Size), &F);
    EXPECT_FALSE(Map.named("visitADD").empty());
    EXPECT_EQ(Map.at(0), nullptr);
  }
  EXPECT_GT(Tried, 0U);
}

/// The names that a library exports are a check on matching, which does not use them.
TEST(FunctionMap, MatchingAgreesWithTheExportedNames) {
  LF_NEED_LLVM(TC, "22");
  auto File = must(llvm::object::ObjectFile::createObjectFile(TC.Library));
  const auto &Library = llvm::cast<llvm::object::ELFObjectFileBase>(*File.getBinary());
  std::vector<std::string> Archives = findArchives(TC);
  llvm::erase_if(Archives, [](StringRef Path) { return !Path.ends_with("SelectionDAG.a"); });
  ASSERT_EQ(Archives.size(), 1U);
  std::vector<LibraryFunction> Functions = unwindFunctions(Library);
  LibrarySection Text = findSection(Library, ".text");
  nameFromArchives(Functions, Text.Contents, Text.Address, Archives);

  llvm::StringMap<uint64_t> Exported;
  for (const auto &Symbol : Library.getDynamicSymbolIterators())
    Exported[must(Symbol.getName())] = must(Symbol.getAddress());
  size_t Right = 0, Wrong = 0;
  for (const LibraryFunction &F : Functions)
    if (uint64_t Address = Exported.lookup(F.Symbol))
      ++(Address == F.Address ? Right : Wrong);
  EXPECT_GT(Right, 1000U);
  EXPECT_LT(Wrong, Right / 200);
}

} // namespace
} // namespace lanefuzz
