#include "reducers/regress/Guard.h"

#include "harness/exec/Driver.h"
#include "harness/exec/Entry.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/model/RunLine.h"
#include "reducers/lit/Checks.h"
#include "reducers/lit/RunLines.h"

namespace lanefuzz {

static void eraseFunctionsUnusedBy(llvm::Module &M, StringRef Name) {
  for (size_t Before = 0; std::exchange(Before, M.size()) != M.size();)
    for (llvm::Function &F : llvm::make_early_inc_range(M))
      if (F.removeDeadConstantUsers(); F.use_empty() && F.getName() != Name)
        F.eraseFromParent();
}

Expected<std::string> writeGuard(const Input &Loaded, StringRef Function) {
  const Case &First = Loaded.Cases.front();
  if (Loaded.IsMLIR || isMIR(First.Tgt))
    return makeError("only LLVM IR, C, C++ and Rust can be written as a test that passes");
  std::string Text;
  for (const Case &C : Loaded.Cases) {
    if (C.IR != First.IR)
      return makeError("the file gives several programs; add them one at a time");
    Text += runLines(C.Tgt, TestStep::Compile);
  }

  Case Bare = withoutDriver(First);
  llvm::LLVMContext Context;
  LF_TRY(M, parseIR(Bare, Context));
  if (Function.consume_front("@"); !Function.empty()) {
    LF_CHECK(selectFunction(Bare, Function).takeError());
    eraseFunctionsUnusedBy(*M, Function);
  }
  return Text + '\n' + withoutDirectives(printIR(*M, OldestRelease, First.Tgt.Triple.empty()));
}

} // namespace lanefuzz
