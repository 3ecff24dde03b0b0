#include "harness/sandbox/Confined.h"
#include "harness/testing/Testing.h"

#include <arpa/inet.h>
#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace lanefuzz {
namespace {
using testing::HasSubstr;
namespace fs = llvm::sys::fs;

class Sandbox : public testing::Test {
protected:
  ProcessResult bash(const Twine &Script, Limits Bounds = {}) {
    return must(runSandboxed({.Args = {"/bin/bash", "-c", Script.str()},
                              .Input = "input",
                              .Scratch = Scratch.path(),
                              .Bounds = Bounds}));
  }
  static bool isAlive(StringRef Pid) { return fs::exists("/proc/" + Pid.trim()); }

  ScratchFolder Scratch = must(ScratchFolder::create()), Outside = must(ScratchFolder::create());
};

TEST_F(Sandbox, PassesStreamsAndTheEnding) {
  ProcessResult Run = bash("cat; echo said >&2; exit 3");
  EXPECT_EQ(std::tie(Run.Out, Run.Err, Run.How, Run.Code),
            std::tuple("input", "said\n", Ending::Exited, 3));
  Run = bash("kill -SEGV $$");
  EXPECT_EQ(std::tie(Run.How, Run.Code), std::tuple(Ending::Signaled, SIGSEGV));
  EXPECT_THAT(errorOf(runSandboxed({.Args = {Outside.path("absent")}})), HasSubstr("No such file"));
}

TEST_F(Sandbox, EndsALoopEvenInAChild) {
  EXPECT_EQ(bash("while :; do :; done", {.Seconds = 0.2}).How, Ending::TimedOut);
  EXPECT_EQ(bash("(while :; do :; done) & wait", {.Seconds = 0.2}).How, Ending::TimedOut);
}

TEST_F(Sandbox, EndsAProgramThatSleeps) {
  EXPECT_EQ(bash("sleep 1000", {.Seconds = 0.2}).How, Ending::TimedOut);
}

TEST_F(Sandbox, WaitingForAProcessorIsNotAHang) {
  // The program shares one core with a rival that gets 60 times as much of it.
  cpu_set_t Before, One;
  sched_getaffinity(0, sizeof(Before), &Before);
  CPU_ZERO(&One);
  CPU_SET(sched_getcpu(), &One);
  sched_setaffinity(0, sizeof(One), &One);
  ProcessResult Run;
  {
    std::jthread Rival([](const std::stop_token &Stop) {
      for (auto End = std::chrono::steady_clock::now() + std::chrono::milliseconds(900);
           !Stop.stop_requested() && std::chrono::steady_clock::now() < End;)
        continue;
    });
    Run = bash("exec nice -n 19 bash -c 'for ((i = 0; i < 15000; ++i)); do :; done'",
               {.Seconds = 0.4});
  }
  sched_setaffinity(0, sizeof(Before), &Before);
  EXPECT_TRUE(Run.succeeded()) << Run.Err;
}

TEST_F(Sandbox, LimitsMemory) {
  const char *Script = "dd if=/dev/zero bs=100M count=1 | wc -c";
  EXPECT_EQ(bash(Script).Out, "104857600\n");
  EXPECT_THAT(bash(Script, {.Memory = 50 << 20}).Err, HasSubstr("memory exhausted"));
}

TEST_F(Sandbox, LimitsOutput) {
  EXPECT_EQ(bash("yes", {.Output = 1 << 20}).How, Ending::TooMuchOutput);
  ProcessResult Run = bash("echo first >&2; yes >&2", {.Output = 8 << 20});
  EXPECT_EQ(Run.How, Ending::TooMuchOutput);
  EXPECT_LE(Run.Err.size(), 1U << 20);
  EXPECT_TRUE(Run.Err.starts_with("first\n"));
  if (scratchIsWritable())
    EXPECT_EQ(bash("exec yes > big", {.Output = 1 << 20}).How, Ending::TooMuchOutput);
}

TEST_F(Sandbox, LeavesNoCoreFile) {
  EXPECT_EQ(bash("ulimit -c unlimited; kill -ABRT $$").Code, SIGABRT);
  EXPECT_THAT(listFolder(Scratch.path()), testing::IsEmpty());
  EXPECT_EQ(bash("ulimit -H -c").Out, "0\n");
}

TEST_F(Sandbox, ChangesNoFileOutsideScratch) {
  std::string Kept = Outside.path("kept");
  must(writeFile(Kept, "kept"));
  fs::perms Mode = *fs::getPermissions(Kept);
  bash("cd " + Outside.path() +
       "; echo x > new; echo x >> kept; : > kept; truncate -s 0 kept; "
       "chmod 0 kept; mkdir folder; ln -s kept link; mv kept moved; rm kept; "
       "ln -s $PWD/kept $TMPDIR/door; echo x > $TMPDIR/door");
  EXPECT_THAT(listFolder(Outside.path()), testing::ElementsAre(Kept));
  EXPECT_EQ(must(readFile(Kept)), "kept");
  EXPECT_EQ(*fs::getPermissions(Kept), Mode);
}

TEST_F(Sandbox, WritesToScratch) {
  if (!scratchIsWritable())
    GTEST_SKIP() << "this kernel has no Landlock";
  ProcessResult Run = bash("echo a > $TMPDIR/file && sed -i s/a/b/ file 2>&1 >/dev/null");
  EXPECT_TRUE(Run.succeeded()) << Run.Out << Run.Err;
  EXPECT_EQ(must(readFile(Scratch.path("file"))), "b\n");
}

TEST_F(Sandbox, CannotReachOurListener) {
  Descriptor Listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in Address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t Size = sizeof(Address);
  auto *Generic = reinterpret_cast<sockaddr *>(&Address);
  ASSERT_EQ(bind(Listener.get(), Generic, Size), 0);
  ASSERT_EQ(listen(Listener.get(), 4), 0);
  getsockname(Listener.get(), Generic, &Size);
  std::string Script = "echo hello > /dev/tcp/127.0.0.1/" + std::to_string(ntohs(Address.sin_port));
  pollfd Arrival{Listener.get(), POLLIN, 0};

  EXPECT_THAT(bash(Script).Err, HasSubstr("socket: Operation not permitted"));
  EXPECT_EQ(poll(&Arrival, 1, 0), 0);
  EXPECT_EQ(runProgram({"bash", "-c", Script}).Exit, 0) << "the listener itself must work";
  EXPECT_EQ(poll(&Arrival, 1, 0), 1);
}

TEST_F(Sandbox, CannotTraceAProcessOutside) {
  LF_NEED_LLVM(TC, "22");
  std::string Tracer = Outside.path("tracer");
  ToolRun Built = runProgram({TC.tool("clang"), "-xc", "-", "-o", Tracer}, R"(
    #include <stdlib.h>
    #include <sys/ptrace.h>
    int main(int n, char **v) { return ptrace(PTRACE_SEIZE, atoi(v[1]), 0, 0) ? 7 : 0; })");
  ASSERT_EQ(Built.Exit, 0) << Built.Err;
  EXPECT_EQ(must(runSandboxed({.Args = {Tracer, std::to_string(getpid())}})).Code, 7);
}

TEST_F(Sandbox, LeavesNoProcessBehind) {
  for (const char *Start : {"sleep 1000 &", "set -m; sleep 1000 &", "setsid sleep 1000 &"}) {
    ProcessResult Run = bash(Twine(Start) + " echo $!; sleep 0.05");
    ASSERT_NE(Run.Out, "");
    EXPECT_FALSE(isAlive(Run.Out)) << Start;
  }
}

TEST_F(Sandbox, EndsWithACallerThatIsKilled) {
  if (!scratchIsWritable())
    GTEST_SKIP() << "this kernel has no Landlock";
  pid_t Caller = fork();
  if (Caller == 0) {
    bash("sleep 1000 & echo $! > part; mv part pid; wait", {.Seconds = 1000});
    _exit(0);
  }
  while (!fs::exists(Scratch.path("pid")))
    usleep(5000);
  std::string Sleeper = must(readFile(Scratch.path("pid")));
  ASSERT_TRUE(isAlive(Sleeper));
  kill(Caller, SIGKILL);
  reap(Caller);
  for (int Try = 0; Try < 2000 && fs::exists(Scratch.path()); ++Try)
    usleep(5000);
  EXPECT_FALSE(fs::exists(Scratch.path()));
  EXPECT_FALSE(isAlive(Sleeper));
}

TEST_F(Sandbox, StopsWhenAsked) {
  StopFlag Stop = true;
  EXPECT_EQ(errorOf(runSandboxed({.Args = {"/bin/sleep", "1000"}, .Stop = &Stop})), "interrupted");
}

} // namespace
} // namespace lanefuzz
