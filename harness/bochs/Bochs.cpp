#include "harness/bochs/Bochs.h"

#include "harness/bochs/Machine.h"
#include "harness/executor/RemoteExecutor.h"
#include "harness/sandbox/Confined.h"
#include "harness/support/Files.h"
#include "harness/support/Paths.h"

#include "llvm/Support/FileSystem.h"

#include <climits>
#include <fcntl.h>
#include <unistd.h>

namespace lanefuzz::bochs {
namespace {

/// The files are those that start() passes. Bochs insists on a display, a VGA ROM and a disk to
/// boot from, though the guest uses none of them. XOP and FMA4 stay off: Bochs gets much of them
/// wrong. `ips` only sets how many instructions the disk's delays and the devices' timers take.
constexpr StringRef Configuration = R"(
cpu: model=sapphire_rapids, ips=10000000, reset_on_triple_fault=0, add_features="avx10_1,avx10_2,avx_vnni_int8,avx_vnni_int16,avx_ne_convert,avx_ifma,avx512vp2intersect,sse4a,sha512,sm3,sm4"
memory: guest=1024, host=1024
romimage: file=/proc/self/fd/4
vgaromimage: file=/proc/self/fd/5
ata0-master: type=disk, mode=flat, path=/proc/self/fd/6, cylinders=384, heads=16, spt=32
boot: disk
pci: enabled=1, chipset=i440fx
port_e9_hack: enabled=1
clock: sync=none, time0=946684800
display_library: term
vga: extension=none, update_freq=1, realtime=0
keyboard: serial_delay=1000000, paste_delay=1000000
plugin_ctrl: speaker=0, serial=0, parallel=0, gameport=0, biosdev=0, iodebug=0
sound: driver=dummy
log: /dev/null
panic: action=fatal
error: action=ignore
info: action=ignore
)";
static_assert(protocol::MaxMessageSize == SectorSize * 384 * 16 * 32);

/// The configuration adds these, and Bochs runs them, but the model's CPUID does not report them.
constexpr const char *UnreportedFeatures =
    "avx10.1,avx10.2,avxvnniint8,avxvnniint16,avxneconvert,sse4a";

/// The most real time that Bochs is given for a millisecond of a run's limit.
constexpr double SecondsPerMillisecond = 0.1;

class BochsExecutor : public RemoteExecutor {
public:
  explicit BochsExecutor(const StopFlag *Stop) : RemoteExecutor(Stop) {}

  std::string name() const override { return Name; }

private:
  Expected<std::string> start() override;
  void stop() override { Child.reset(); }
  Expected<std::optional<std::string>> exchange(StringRef Request, uint64_t Milliseconds) override;

  Error launch();
  Expected<bool> readConsoleUntil(char Last);
  Expected<std::optional<std::string>> awaitReply(double Seconds);

  std::unique_ptr<Confined> Child;
  Descriptor Console;
  llvm::sys::fs::mapped_file_region Disk;
};

} // namespace

/// A pipe in which each write is a packet, with room for one.
static Expected<Link> makeOneSlotPipe() {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC | O_DIRECT) != 0)
    return systemError("cannot make a pipe");
  Link Pipe{Descriptor(Ends[0]), Descriptor(Ends[1])};
  if (fcntl(Ends[0], F_SETPIPE_SZ, 1) < 0)
    return systemError("cannot shrink a pipe");
  return Pipe;
}

Error BochsExecutor::launch() {
  std::string Folder = cachePath("emulators/bochs"), Program = joinPath(Folder, "bin/bochs-bin");
  if (!llvm::sys::fs::can_execute(Program))
    return makeError("it is not installed");
  if (!scratchIsWritable())
    return makeError("this kernel has no Landlock, without which the sandbox cannot hold it");

  std::string RomPath = helperProgram("lanefuzz-bochs.rom");
  Descriptor Rom(open(RomPath.c_str(), O_RDONLY | O_CLOEXEC));
  if (Rom.get() < 0)
    return systemError(RomPath);
  LF_TRY(VgaRom, makeMemoryFile(std::string(SectorSize, 0)));
  LF_TRY(DiskFile, makeMemoryFile());
  std::error_code Problem = llvm::sys::fs::resize_file(DiskFile.get(), protocol::MaxMessageSize);
  if (!Problem)
    Disk = {DiskFile.get(), Disk.readwrite, protocol::MaxMessageSize, 0, Problem};
  if (Problem)
    return makeError("cannot make its disk: " + Problem.message());
  LF_TRY(Pipe, makeOneSlotPipe());

  SandboxedCommand Command{
      .Args = {Program, "-q", "-f", "/proc/self/fd/0"},
      .Input = Configuration,
      .Environment = {"TERM=dumb", "LTDL_LIBRARY_PATH=" +
                                       joinPath(Folder, "usr/lib/x86_64-linux-gnu/bochs/plugins")},
      .Bounds = {.Seconds = 0},
      .Stop = Stop};
  Console = std::move(Pipe.Ours);
  // Its display opens a pseudo-terminal, to which nothing is ever attached.
  return Confined::start(Command, {Rom.get(), VgaRom.get(), DiskFile.get()},
                         {Pipe.Theirs.get(), "/dev/ptmx"})
      .moveInto(Child);
}

/// False if Bochs ends or falls silent first.
Expected<bool> BochsExecutor::readConsoleUntil(char Last) {
  char Packet[PIPE_BUF];
  while (true) {
    LF_TRY(Ready, Child->waitFor(Console.get(), GraceSeconds));
    ssize_t Count = Ready ? read(Console.get(), Packet, sizeof Packet) : 0;
    if (Count <= 0 || Packet[Count - 1] == Last)
      return Count > 0;
  }
}

Expected<std::optional<std::string>> BochsExecutor::awaitReply(double Seconds) {
  LF_TRY(Ready, Child->waitFor(Console.get(), Seconds));
  uint64_t Size = llvm::support::endian::read64le(Disk.const_data());
  if (!Ready || !(Size & ReplyMark) || Size - ReplyMark > Disk.size() - sizeof Size)
    return std::nullopt;
  return std::string(Disk.const_data() + sizeof Size, Size - ReplyMark);
}

Expected<std::string> BochsExecutor::start() {
  LF_CHECK(launch());
  LF_TRY(HasBooted, readConsoleUntil(Booted));
  LF_TRY(Greeting, awaitReply(HasBooted ? GraceSeconds : 0));
  if (Greeting)
    return *Greeting + UnreportedFeatures;
  return makeError("it did not start: " + Child->lastWords("the following message:\n"));
}

Expected<std::optional<std::string>> BochsExecutor::exchange(StringRef Request,
                                                             uint64_t Milliseconds) {
  llvm::copy(Request, Disk.data());
  LF_TRY(Released, readConsoleUntil(Waiting));
  return awaitReply(Released ? GraceSeconds + Milliseconds * SecondsPerMillisecond : 0);
}

std::unique_ptr<Executor> makeExecutor(const StopFlag *Stop) {
  return std::make_unique<BochsExecutor>(Stop);
}

} // namespace lanefuzz::bochs
