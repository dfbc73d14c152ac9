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
      # With CI set, a test fails if other people's pattern files are not beside the checkout.
      # They are not ours to publish, so here those tests skip.
      - run: env -u CI HOME=/root bash .ci/run
