// Ordinary functions, and the inputs that they are given.
#include "harness/exec/CheckerFixture.h"
#include "harness/exec/Entry.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;

using Functions = Checker;

TEST_F(Functions, AreCalledWithArgumentsOfAnyType) {
  for (const char *Type : {"i1", "i33", "i200", "half", "double", "ptr", "<3 x i1>", "<16 x i1>",
                           "<5 x i7>", "<64 x i32>", "<2 x ptr>", "{ i8, [2 x <2 x float>], {} }"})
    expectRight(llvm::formatv("define {0} @f(i8 %n, {0} %a, {0} %b, i1 zeroext %c) {{\n"
                              "%r = select i1 %c, {0} %a, {0} %b\nret {0} %r\n}",
                              Type)
                    .str());
}

TEST_F(Functions, KeepTheirCallingConvention) {
  for (const char *Convention : {"internal fastcc", "win64cc", "x86_regcallcc", "x86_vectorcallcc",
                                 "preserve_mostcc", "swiftcc"})
    expectRight(llvm::formatv("define {0} signext i16 @f(i16 signext %a, <4 x i16> %v, i64 %c, "
                              "i64 %d, i64 %e, i64 %f, i64 %g, i16 %h) {{\n"
                              "%x = extractelement <4 x i16> %v, i32 2\n%y = sub i16 %a, %x\n"
                              "%r = xor i16 %y, %h\nret i16 %r\n}",
                              Convention)
                    .str());
  std::string Struct = R"(%s = type { i8, [5 x double] }
    define void @"a b"(ptr sret(%s) align 8 %out, ptr byval(%s) align 8 %in) {
      %at = getelementptr %s, ptr %in, i64 0, i32 1, i64 4
      %x = load double, ptr %at
      store double 0.0, ptr %at
      store double %x, ptr %out
      ret void
    })";
  expectCaught(Struct, replaced(Struct, "i64 4", "i64 3"));
}

TEST_F(Functions, ShowTheirArgumentsAndResultByLane) {
  std::string Right = "define <4 x i32> @f(<4 x i32> %x) {\n"
                      "%r = xor <4 x i32> %x, <i32 1, i32 1, i32 7, i32 1>\nret <4 x i32> %r\n}";
  Outcome Result = expectCaught(Right, replaced(Right, "i32 7", "i32 6")).first;
  EXPECT_EQ(Result.Sig.Title, "wrong value: <4 x i32> from xor");
  for (const char *Part : {"argument %x, of type <4 x i32>", "the result", "Lane 2 is"})
    EXPECT_THAT(Result.Log, HasSubstr(Part));
}

TEST_F(Functions, OnLongDoubleAndFp128AreComparedInFullPrecision) {
  for (const char *Type : {"x86_fp80", "fp128"}) {
    auto With = [&](const char *Last) {
      return llvm::formatv(R"(define {0} @f({0} %x, i64 %n) {{
        %y = sitofp i64 %n to {0}
        %q = fdiv {0} %x, %y
        %narrow = fptrunc {0} %q to double
        %rounded = fpext double %narrow to {0}
        ret {0} {1}
      })",
                           Type, Last)
          .str();
    };
    expectRight(With("%rounded"));
    EXPECT_THAT(expectCaught(With("%q"), With("%rounded")).first.Sig.Title, HasSubstr(Type));
  }
  // Most such bits are no number, and the FPU's answer for those is not LLVM's.
  expectRight(R"(define x86_fp80 @f(i80 %bits) {
    %x = bitcast i80 %bits to x86_fp80
    %r = fadd x86_fp80 %x, %x
    ret x86_fp80 %r
  })");
}

TEST_F(Functions, TakeGlobalsAsInputAndOutput) {
  std::string Right = R"(@outside = external global [8 x i16]
    @own = internal global i16 0
    @result = global i16 0
    define void @f() {
      %a = load i16, ptr getelementptr (i16, ptr @outside, i64 5)
      %b = load i16, ptr @own
      %r = add i16 %a, %b
      store i16 %r, ptr @result
      ret void
    })";
  expectCaught(Right, replaced(Right, "add", "or"));
}

TEST_F(Functions, FollowPointersInTheirInput) {
  std::string Sum = R"(define i64 @f(ptr %list, ptr %last) {
    entry:
      br label %loop
    loop:
      %node = phi ptr [ %list, %entry ], [ %next, %loop ]
      %sum = phi i64 [ 0, %entry ], [ %more, %loop ]
      %at = getelementptr i8, ptr %node, i64 8
      %value = load i64, ptr %at
      %more = add i64 %sum, %value
      %next = load ptr, ptr %node
      %end = icmp eq ptr %next, null
      br i1 %end, label %done, label %loop
    done:
      store ptr %at, ptr %last
      ret i64 %more
    })";
  expectCaught(Sum, replaced(Sum, "add i64", "xor i64"));
  expectCaught(Sum, replaced(Sum, "store ptr %at", "store ptr %node"));
}

TEST_F(Functions, GetLoopBoundsAndIndicesThatFit) {
  StringRef Source = R"(
    static const short table[16] = {3, 1, 4, 1, 5, 9, 2, 6};
    void scale(int *to, const int *from, int n) { for (int i = 0; i < n; ++i) to[i] += from[i] * WRONG(i == 70); }
    int range(const int *begin, const int *end) { int s = 0; while (begin != end) s = s * 3 ^ *begin++ * WRONG(s == 0); return s; }
    long gather(const short *v, const int *at, unsigned long n) { long s = 0; while (n--) s += v[*at++] * WRONG(n == 20); return s; }
    int look(int i) { return table[i] * WRONG(i == 5); }
    void matrix(unsigned *c, const unsigned *a, int rows, int columns, long stride) {
      for (int i = 0; i < rows; ++i) for (int j = 0; j < columns; ++j) c[i * stride + j] += a[j] * WRONG(i == 2);
    })";
  for (const char *Level : {"-O0", "-O2"}) {
    auto Build = [&](const char *Wrong) {
      return runProgram(
                 {"clang-22", "-xc", Level, "-fwrapv", Wrong, "-S", "-emit-llvm", "-o", "-", "-"},
                 Source)
          .Out;
    };
    std::string Right = Build("-DWRONG(c)=3"), Wrong = compile(Build("-DWRONG(c)=((c)?5:3)"));
    expectRight(Right);
    for (const char *Name : {"scale", "range", "gather", "look", "matrix"})
      EXPECT_EQ(checkObject(must(selectFunction({Right, Tgt}, Name)), Wrong).Result,
                Verdict::WrongCode)
          << Name << Level;
  }
}

TEST_F(Functions, AreAllRunUnlessOneIsChosen) {
  std::string Right = "define i8 @a(i8 %x) { ret i8 %x }\n"
                      "define i8 @b(i8 %x) { %r = add i8 %x, 5  ret i8 %r }\n";
  std::string Wrong = replaced(Right, "5", "6");
  EXPECT_THAT(expectCaught(Right, Wrong).first.Log, HasSubstr("The function is @b."));
  EXPECT_TRUE(checkObject(must(selectFunction({Right, Tgt}, "@a")), compile(Wrong)).ran());
  EXPECT_THAT(errorOf(selectFunction({Right, Tgt}, "c")), HasSubstr("defines @a, @b"));
  Outcome Part = check(Right + "define i8 @c(ptr addrspace(256) %p) { ret i8 0 }");
  EXPECT_FALSE(Part.ran());
  EXPECT_THAT(Part.Hint, HasSubstr("2 of 3 functions ran and gave the right result; @c:"));
}

/// Each wrong function differs from the right one only where Rare holds.
TEST_F(Functions, MeetTheInputsThatRandomValuesMiss) {
  struct Example {
    const char *Parameters, *Common, *Rare;
  };
  for (auto [Parameters, Common, Rare] : std::initializer_list<Example>{
           // A neighbour of a constant.
           {"i32 %x", "%r = udiv i32 %x, 123456789", "%c = icmp eq i32 %x, 123456788"},
           // The boundary of a comparison, behind arithmetic, in all lanes at once.
           {"<8 x i32> %x",
            "%y = add <8 x i32> %x, <i32 11111, i32 22222, i32 33333, i32 44444, i32 55555, "
            "i32 66666, i32 77777, i32 88888>\n%e = icmp eq <8 x i32> %y, splat (i32 987654321)\n"
            "%m = bitcast <8 x i1> %e to i8\n%r = zext i8 %m to i32",
            "%c = icmp eq i8 %m, -1"},
           // One comparison behind another.
           {"i64 %x, i64 %y",
            "%s = xor i64 %x, 88172645463325252\n%d = sub i64 %y, %s\n%a = icmp eq i64 %s, "
            "4242424242\n"
            "%b = icmp ult i64 %d, 99999999999\n%e = and i1 %a, %b\n%r = zext i1 %e to i32",
            "%l = icmp eq i64 %d, 99999999998\n%c = and i1 %a, %l"},
           // Equal but for one lane.
           {"<16 x i8> %x, <16 x i8> %y",
            "%d = xor <16 x i8> %x, %y\n%w = bitcast <16 x i8> %d to i128\n%r = trunc i128 %w to "
            "i32",
            "%n = icmp ne <16 x i8> %x, %y\n%m = bitcast <16 x i1> %n to i16\n"
            "%p = call i16 @llvm.ctpop.i16(i16 %m)\n%c = icmp eq i16 %p, 1"},
           // Zeros of either sign.
           {"double %x, double %y", "%r = add i32 0, 0",
            "%a = bitcast double %x to i64\n%b = bitcast double %y to i64\n%p = icmp eq i64 %a, 0\n"
            "%n = icmp eq i64 %b, u0x8000000000000000\n%c = and i1 %p, %n"},
           // Edge values of the lanes that a wider integer holds.
           {"i64 %x", "%r = trunc i64 %x to i32",
            "%m = and i64 %x, u0xffff00000000\n%c = icmp eq i64 %m, u0x7fff00000000"},
           // Equal halves that are no edge value.
           {"i64 %x", "%r = trunc i64 %x to i32",
            "%h = lshr i64 %x, 32\n%t = trunc i64 %h to i32\n%e = icmp eq i32 %t, %r\n"
            "%p = call i32 @llvm.ctpop.i32(i32 %r)\n%o = icmp eq i32 %p, 20\n%c = and i1 %e, %o"},
           {"ptr %p, ptr %q", "%r = load i32, ptr %p", "%c = icmp eq ptr %p, %q"},
           {"ptr %p, ptr %q", "%r = load i32, ptr %p",
            "%n = getelementptr i32, ptr %p, i64 1\n%c = icmp eq ptr %n, %q"}}) {
    Inputs = Effort::Thorough;
    std::string Start = llvm::formatv("define i32 @f({0}) {{\n{1}\n", Parameters, Common);
    Outcome Result = check(Start + "ret i32 %r }", Start + Rare +
                                                       "\n%z = zext i1 %c to i32\n"
                                                       "%w0 = xor i32 %r, %z\nret i32 %w0 }");
    EXPECT_EQ(Result.Result, Verdict::WrongCode) << Rare << Result.Hint;
  }
}

TEST_F(Functions, MeetTheBoundaryOfEachOfManyComparisonsInACampaign) {
  Inputs = Effort::Quick;
  constexpr unsigned Count = 30; // That is more than the campaign has inputs.
  auto With = [](unsigned Changed) {
    std::string Body;
    for (unsigned I = 0; I < Count; ++I)
      Body += llvm::formatv(R"(%p{0} = getelementptr i64, ptr %in, i64 {0}
        %x{0} = load i64, ptr %p{0}
        %y{0} = add i64 %x{0}, {1}
        %c{0} = icmp {2} i64 %y{0}, 987654321987
        %r{0} = zext i1 %c{0} to i8
        %q{0} = getelementptr i8, ptr %out, i64 {0}
        store i8 %r{0}, ptr %q{0}
        )",
                            I, 1234567 * (I + 1), I == Changed ? "ule" : "ult");
    return kernel(Body);
  };
  for (unsigned Changed : {0U, Count / 2, Count - 1})
    EXPECT_EQ(check(With(Count), With(Changed)).Result, Verdict::WrongCode) << Changed;
}

TEST_F(Functions, NeverGetOverlappingPointersThatTheyRuleOut) {
  StringRef Right = "define i32 @f(ptr %p, ptr %q) {\n%a = load i32, ptr %p\nstore i32 7, ptr %q\n"
                    "ret i32 %a\n}";
  std::string Reordered = replaced(replaced(Right, "%a = load i32, ptr %p\n", ""), "ret i32",
                                   "%a = load i32, ptr %p\nret i32");
  EXPECT_THAT(expectCaught(Right.str(), Reordered).first.Log,
              HasSubstr("points at offset 0 of buffer"));
  EXPECT_TRUE(check(replaced(Right, "(ptr %p", "(ptr noalias %p"), Reordered).ran());
  EXPECT_EQ(check(replaced(Right, "(ptr %p", "(ptr noalias %p"), Reordered).Result, Verdict::Ok);
}

TEST_F(Functions, GetASecondOpinionFromThisCPU) {
  Tgt.CPU = "diamondrapids";
  std::string Right = kernel("%x = load i32, ptr %in\n%r = add i32 %x, 5\nstore i32 %r, ptr %out");
  Case Subject{Right, Tgt};
  Tgt.CPU = "x86-64";
  EXPECT_TRUE(runsRightOnThisCPU({Subject, {.Code = compile(Right)}}));
  EXPECT_FALSE(runsRightOnThisCPU({Subject, {.Code = compile(replaced(Right, "add", "or"))}}));
  EXPECT_FALSE(runsRightOnThisCPU(
      {Subject, {.Code = compile(replaced(Right, "ret void", assembly("ud2") + "\nret void"))}}));
}

TEST_F(Functions, MayUseTheAddressesOfTheirBuffers) {
  std::string Right = R"(define i64 @f(ptr %p, ptr %q) {
    store i8 0, ptr %p
    %a = ptrtoint ptr %p to i64
    %b = ptrtoint ptr %q to i64
    %d = sub i64 %a, %b
    %r = mul i64 %d, %a
    ret i64 %r
  })";
  expectCaught(Right, replaced(Right, "mul", "add"));
}

} // namespace
} // namespace lanefuzz
