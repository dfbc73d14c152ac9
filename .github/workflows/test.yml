name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    # Debian 12, because the tests compare with its release of Golly.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # A test fails here if a tool that it needs is missing. Only those that read other people's
      # pattern files skip, since the files are not ours to publish.
      - run: HOME=/root bash .ci/run
        env:
          LIFELAB_NO_CONFORMANCE_FILES: "1"
