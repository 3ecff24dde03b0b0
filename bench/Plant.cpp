#include "bench/Plant.h"

#include "bench/Support.h"
#include "fuzz/coverage/Combines.h"
#include "fuzz/coverage/Disassembler.h"
#include "fuzz/explain/ProbeProtocol.h"
#include "harness/runner/Compiler.h"
#include "harness/support/Paths.h"

#include <fstream>

namespace lanefuzz::bench {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string Fault::label() const {
  return llvm::formatv("{0}@{1:x}:{2}", Function, Address, Taken ? "taken" : "skipped");
}

static std::vector<Fault> conditionalJumps(const Toolchain &TC, const LibraryCode &Code) {
  Disassembler Decoder;
  llvm::MCInst Inst;
  std::vector<Fault> Jumps;
  FunctionMap Map = need(FunctionMap::load(TC));
  for (const LibraryFunction &F : findCombines(Map, architectureOf({}))) {
    std::string Name = F.name();
    for (uint64_t At = F.Address, Size = 1; Size && At < F.Address + F.Size; At += Size) {
      Size = Decoder.decode(Code.Bytes.drop_front(At - Code.Address), Inst);
      if (Decoder.isConditionalJump(Inst, Size))
        Jumps.push_back({Name, At, unsigned(Size)});
    }
  }
  if (Jumps.empty())
    need(makeError("the functions of " + TC.Library + " have no names"));
  return Jumps;
}

static void check(std::error_code Code) { need(llvm::errorCodeToError(Code)); }

FaultyLLVM::FaultyLLVM(const Toolchain &Original)
    : Original(Original), Folder(need(ScratchFolder::create())),
      Code(need(LibraryCode::load(Original.Library))), Jumps(conditionalJumps(Original, Code)) {
  // llc looks for its library in ../lib. Everything but those two files is a link to the original.
  StringRef Prefix = path::parent_path(path::parent_path(Original.Llc));
  for (const char *Part : {"bin", "lib"}) {
    need(makeFolder(Folder.path(Part)));
    for (const std::string &Entry : listFolder(joinPath(Prefix, Part)))
      if (!fs::equivalent(Entry, Original.Llc))
        check(fs::create_link(fs::equivalent(Entry, Original.Library) ? library() : Entry,
                              joinPath(Folder.path(Part), path::filename(Entry))));
  }
  check(fs::copy_file(Original.Library, library()));
  check(fs::copy_file(Original.Llc, llc()));
  check(fs::setPermissions(llc(), fs::owner_all));
  if (!fs::equivalent(need(findToolchain(llc())).Library, library()))
    need(makeError(Original.Llc + " does not look for its library in ../lib"));
}

Fault FaultyLLVM::draw(Random &R) const {
  Fault Drawn = R.pick(Jumps);
  Drawn.Taken = R.oneIn(2);
  return Drawn;
}

void FaultyLLVM::plant(ArrayRef<Fault> Faults) {
  std::fstream File(library(), std::ios::in | std::ios::out | std::ios::binary);
  auto Write = [&](const Fault &At, bool Forced) {
    std::string Bytes =
        llvm::toStringRef(Code.Bytes.slice(At.Address - Code.Address, At.Size)).str();
    if (Forced)
      probe::applyPatch(reinterpret_cast<uint8_t *>(Bytes.data()), At.patch().How);
    File.seekp(Code.FileOffset + At.Address - Code.Address) << Bytes;
  };
  for (const Fault &Old : std::exchange(Planted, Faults.vec()))
    Write(Old, false);
  for (const Fault &New : Planted)
    Write(New, true);
  if (!File.flush())
    need(makeError("cannot write " + library()));
}

Toolchain FaultyLLVM::toolchain() const {
  Toolchain Copy = Original;
  Copy.Llc = llc();
  Copy.Library = library();
  return Copy;
}

bool FaultyLLVM::compilesSeedCorpus() const {
  Compiler Tested(toolchain(), {.Seconds = 1});
  return llvm::all_of(
      listFolder(installedPath("share/lanefuzz/corpus")), [&](const std::string &Path) {
        Expected<ProcessResult> Run = Tested.compile(need(Case::fromFile(need(readFile(Path)))));
        return Run ? Run->succeeded() : !llvm::errorToBool(Run.takeError());
      });
}

void FaultyLLVM::shareBlockCache() const { need(LibraryCode::load(library(), Code.Starts)); }

} // namespace lanefuzz::bench
