# A nightly campaign on LLVM's main branch that goes on from the night before.
#
# Copy this file to .github/workflows/, and set two repository variables: LANEFUZZ_PACKAGE_URL, where
# your copy of lanefuzz's Debian package is, and LANEFUZZ_PACKAGE_SHA256, its checksum.
name: Nightly fuzzing

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# One campaign at a time, so that each starts from the last one's cache.
concurrency: nightly-fuzzing

env:
  # Anything that --llvm takes: main, a release number, or a tree that you build in a step below.
  LLVM: main
  SUITE: /usr/share/lanefuzz/regress

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 150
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
          apt-get install -y -qq ca-certificates curl
          curl -fsSL "$PACKAGE_URL" -o /tmp/lanefuzz.deb
          echo "$PACKAGE_SHA256  /tmp/lanefuzz.deb" | sha256sum --check
          apt-get install -y -qq /tmp/lanefuzz.deb

      - name: Install the compilers
        run: /usr/share/lanefuzz/install-llvm 19 23 main

      - name: Restore the campaign
        uses: actions/cache/restore@v4
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-

      - name: Run the regression suite
        run: lanefuzz regress "$SUITE" --llvm "$LLVM" --allow-fixed --junit regress.xml

      - name: Fuzz, and fail on a new bug
        if: ${{ !cancelled() }}
        run: lanefuzz fuzz --out campaign --time 90m --llvm "$LLVM" --known "$SUITE" --fail-on-new

      - name: Recheck and report
        if: ${{ !cancelled() }}
        run: |
          lanefuzz recheck campaign --llvm "$LLVM"
          lanefuzz report campaign -o report.html
          lanefuzz report campaign -o - >> "$GITHUB_STEP_SUMMARY"

      - name: Save the campaign
        if: ${{ always() }}
        uses: actions/cache/save@v4
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Keep the report and the findings
        if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: lanefuzz-report
          path: |
            report.html
            regress.xml
            campaign/findings
