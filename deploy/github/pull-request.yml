# Fails a pull request to a fork of llvm-project if it breaks a program that its base gets right.
#
# Copy this file to .github/workflows/, and set two repository variables: LANEFUZZ_PACKAGE_URL, where
# your copy of lanefuzz's Debian package is, and LANEFUZZ_PACKAGE_SHA256, its checksum.
name: Fuzz the patch

on:
  pull_request:
    paths:
      - llvm/include/llvm/CodeGen/**
      - llvm/lib/CodeGen/**
      - llvm/lib/Target/X86/**

permissions:
  contents: read

concurrency:
  group: fuzz-patch-${{ github.ref }}
  cancel-in-progress: true

env:
  CCACHE_DIR: /tmp/ccache
  CCACHE_MAXSIZE: 1G

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    defaults:
      run:
        shell: bash
    steps:
      - name: Install lanefuzz
        env:
          PACKAGE_URL: ${{ vars.LANEFUZZ_PACKAGE_URL }}
          PACKAGE_SHA256: ${{ vars.LANEFUZZ_PACKAGE_SHA256 }}
          DEBIAN_FRONTEND: noninteractive
        run: |
          : "${PACKAGE_URL:?set the repository variable LANEFUZZ_PACKAGE_URL}"
          : "${PACKAGE_SHA256:?set the repository variable LANEFUZZ_PACKAGE_SHA256}"
          apt-get update -qq
          apt-get install -y -qq ca-certificates curl git cmake ninja-build ccache clang-22 lld-22 python3
          curl -fsSL "$PACKAGE_URL" -o /tmp/lanefuzz.deb
          echo "$PACKAGE_SHA256  /tmp/lanefuzz.deb" | sha256sum --check
          apt-get install -y -qq /tmp/lanefuzz.deb

      # This is the merge of the pull request into its base, which is its first parent.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Restore the compiler cache
        uses: actions/cache/restore@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-

      - name: Build llc without the patch, and with it
        run: |
          git config --global --add safe.directory "$PWD"
          git checkout -q HEAD^1
          cmake -G Ninja -S llvm -B build -DCMAKE_BUILD_TYPE=Release -DLLVM_ENABLE_ASSERTIONS=ON \
            -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DLLVM_USE_LINKER=lld \
            -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DLLVM_TARGETS_TO_BUILD=X86 -DLLVM_APPEND_VC_REV=OFF
          ninja -C build llc
          mkdir -p build-before/bin build-before/lib
          cp build/bin/llc build-before/bin
          cp build/lib/libLLVM*.a build-before/lib
          git checkout -q "$GITHUB_SHA"
          ninja -C build llc

      - name: Save the compiler cache
        if: ${{ always() }}
        uses: actions/cache/save@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}

      - name: Fuzz the patch
        run: lanefuzz fuzz --llvm build --baseline build-before --time 5m --out gate --fail-on-new

      - name: Show the result
        if: ${{ !cancelled() && hashFiles('gate/gate.md') != '' }}
        run: cat gate/gate.md >> "$GITHUB_STEP_SUMMARY"

      - name: Keep the tests
        if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: lanefuzz-regressions
          path: gate/findings
