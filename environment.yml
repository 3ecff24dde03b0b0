# What lanefuzz needs to be built and run on any x86-64 Linux, without root:
#   micromamba create -f environment.yml && micromamba run -n lanefuzz scripts/run --help
name: lanefuzz
channels:
  - conda-forge
dependencies:
  - cmake>=3.25
  - ninja
  - clangxx=22
  - sysroot_linux-64>=2.34
  - lld=22
  - llvmdev=22
  - compiler-rt=22
  - lit=22
  - cli11
  - re2
  - libseccomp
  - gtest
  - gmock
  - benchmark
