#include "reports/CoverageReport.h"

#include "reports/Table.h"

#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

static std::vector<FunctionCoverage> leastCoveredFirst(ArrayRef<FunctionCoverage> Functions) {
  std::vector<FunctionCoverage> Sorted = Functions;
  llvm::sort(Sorted, [](const FunctionCoverage &A, const FunctionCoverage &B) {
    return std::tuple(B.Blocks - B.Run, A.Function) < std::tuple(A.Blocks - A.Run, B.Function);
  });
  return Sorted;
}

std::string coverageText(ArrayRef<FunctionCoverage> Functions, size_t Limit) {
  std::vector<std::vector<std::string>> Rows = {{"FUNCTION", "BLOCKS", "COMPILED", "RUN"}};
  FunctionCoverage Total;
  size_t NeverEntered = 0;
  for (const FunctionCoverage &F : leastCoveredFirst(Functions)) {
    if (!Limit || Rows.size() <= Limit)
      Rows.push_back({F.Function, std::to_string(F.Blocks), std::to_string(F.Compiled),
                      std::to_string(F.Run)});
    Total = {"", Total.Blocks + F.Blocks, Total.Compiled + F.Compiled, Total.Run + F.Run};
    NeverEntered += F.Run == 0;
  }
  double Blocks = std::max(Total.Blocks, 1U);
  return textTable(Rows, "lrrr") +
         llvm::formatv(
             "\n{0:N} combine and lowering functions have {1:N} blocks. Compiled programs "
             "reached {2:P0} of them,\nand programs that were run {3:P0}. No program that "
             "was run entered {4:N} of the functions.",
             Functions.size(), Total.Blocks, Total.Compiled / Blocks, Total.Run / Blocks,
             NeverEntered)
             .str();
}

llvm::json::Object coverageJSON(ArrayRef<FunctionCoverage> Functions) {
  llvm::json::Array Items;
  for (const FunctionCoverage &F : leastCoveredFirst(Functions))
    Items.push_back(llvm::json::Object{
        {"function", F.Function}, {"blocks", F.Blocks}, {"compiled", F.Compiled}, {"run", F.Run}});
  return llvm::json::Object{{"functions", std::move(Items)}};
}

} // namespace lanefuzz
