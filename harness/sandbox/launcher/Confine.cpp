#include "harness/sandbox/launcher/Confine.h"

#include "harness/sandbox/Report.h"

#include <cerrno>
#include <fcntl.h>
#include <initializer_list>
#include <seccomp.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace lanefuzz {

static bool lowerLimit(int Resource, uint64_t Value) {
  rlimit Limit{};
  if (getrlimit(Resource, &Limit) != 0)
    return false;
  Limit.rlim_cur = Limit.rlim_max = Value < Limit.rlim_max ? Value : Limit.rlim_max;
  return setrlimit(Resource, &Limit) == 0;
}

static bool allowBeneath(int Ruleset, const char *Path, uint64_t Access) {
  landlock_path_beneath_attr Rule{Access, open(Path, O_PATH | O_CLOEXEC)};
  return Rule.parent_fd >= 0 &&
         syscall(SYS_landlock_add_rule, Ruleset, LANDLOCK_RULE_PATH_BENEATH, &Rule, 0) == 0;
}

static bool applyLandlock(const char *Scratch, const char *Device, long Version) {
  // From the kernel's landlock.h, for headers older than these features.
  constexpr uint64_t Refer = 1U << 13, Truncate = 1U << 14, ScopeSignal = 1U << 1;
  struct {
    uint64_t Files, Network, Scoped;
  } Handled{};
  Handled.Files = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                  LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                  LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                  LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                  LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM |
                  (Version >= 2 ? Refer : 0) | (Version >= 3 ? Truncate : 0);
  Handled.Scoped = Version >= 6 ? ScopeSignal : 0;
  int Ruleset = syscall(SYS_landlock_create_ruleset, &Handled, sizeof(Handled), 0);
  uint64_t Devices = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;
  return Ruleset >= 0 && allowBeneath(Ruleset, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE) &&
         (!*Device || allowBeneath(Ruleset, Device, LANDLOCK_ACCESS_FS_WRITE_FILE)) &&
         (!*Scratch || allowBeneath(Ruleset, Scratch, Handled.Files & ~Devices)) &&
         syscall(SYS_landlock_restrict_self, Ruleset, 0) == 0;
}

namespace {

/// A seccomp filter that allows whatever no rule names.
class Filter {
public:
  /// Makes the calls return Errno without being made; 0 reports a success.
  void answer(int Errno, std::initializer_list<const char *> Calls) {
    for (const char *Name : Calls)
      if (int Call = seccomp_syscall_resolve_name(Name); Call != __NR_SCMP_ERROR)
        note(seccomp_rule_add(Context, SCMP_ACT_ERRNO(Errno), Call, 0));
  }
  /// Refuses Call when argument Index, under Mask, has Value.
  void refuseIf(int Call, unsigned Index, uint64_t Mask, uint64_t Value) {
    scmp_arg_cmp Test{Index, SCMP_CMP_MASKED_EQ, Mask, Value};
    note(seccomp_rule_add_array(Context, SCMP_ACT_ERRNO(EACCES), Call, 1, &Test));
  }
  bool load() {
    if (!Failure)
      note(seccomp_load(Context));
    errno = Failure;
    return !Failure;
  }

private:
  void note(int Result) { Failure = Result < 0 ? -Result : Failure; }
  scmp_filter_ctx Context = seccomp_init(SCMP_ACT_ALLOW);
  int Failure = 0;
};

} // namespace

/// Without Landlock no folder can be singled out, so nothing at all may be written.
static void refuseAllWrites(Filter &Rules) {
  Rules.answer(EACCES,
               {"creat", "mkdir", "mkdirat", "mknod", "mknodat", "link", "linkat", "symlink",
                "symlinkat", "unlink", "unlinkat", "rmdir", "rename", "renameat", "renameat2"});
  for (uint64_t Flag : {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC}) {
    Rules.refuseIf(SCMP_SYS(open), 1, Flag, Flag);
    Rules.refuseIf(SCMP_SYS(openat), 2, Flag, Flag);
  }
}

static bool applySeccomp(bool HasLandlock) {
  Filter Rules;
  // No network, and no way round these rules.
  Rules.answer(EPERM, {"socket", "connect", "bind", "io_uring_setup", "process_vm_writev", "mount",
                       "umount2", "open_by_handle_at", "truncate"});
  Rules.answer(ENOSYS, {"openat2"});
  // Nothing leaves the process group, so one signal ends all.
  Rules.answer(EPERM, {"setsid", "setpgid"});
  // Landlock does not guard a file's metadata. Tools such as sed -i work if these calls report
  // success.
  Rules.answer(0, {"chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown",
                   "fchownat", "utime", "utimes", "utimensat", "futimesat", "setxattr", "lsetxattr",
                   "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"});
  // Before its third version, Landlock lets a file that is opened for reading be truncated.
  Rules.refuseIf(SCMP_SYS(open), 1, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
  Rules.refuseIf(SCMP_SYS(openat), 2, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
  if (!HasLandlock) {
    refuseAllWrites(Rules);
    // LeakSanitizer traces its own process. Only Landlock can allow that and refuse all others.
    Rules.answer(EPERM, {"ptrace"});
  }
  return Rules.load();
}

bool confine(const char *Scratch, const char *Device, uint64_t Memory, uint64_t FileSize) {
  // Fixed addresses make crashes repeat. Some containers refuse this, which does no harm.
  personality(ADDR_NO_RANDOMIZE);
  long Landlock = landlockVersion();
  // The kernel ignores a core limit of 0 where cores go to a pipe, but 1 turns off both kinds.
  return lowerLimit(RLIMIT_CORE, 1) && lowerLimit(RLIMIT_DATA, Memory) &&
         lowerLimit(RLIMIT_FSIZE, FileSize) && lowerLimit(RLIMIT_STACK, 8U << 20) &&
         (!*Scratch || chdir(Scratch) == 0) && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         (!Landlock || applyLandlock(Scratch, Device, Landlock)) && applySeccomp(Landlock != 0);
}

} // namespace lanefuzz
