name: judge

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

env:
  # What `cargo install` is given. For a fork or a private copy: --git URL --tag TAG
  JUDGE_SOURCE: local-judge@{{version}}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          # --changed needs the commit that the branch started from.
          fetch-depth: 0
          persist-credentials: false
      - name: Restore judge
        id: judge
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/judge
          key: judge-${{ runner.arch }}-${{ env.JUDGE_SOURCE }}
      - name: Install judge
        if: steps.judge.outputs.cache-hit != 'true'
        run: |
          read -ra source <<< "$JUDGE_SOURCE"
          cargo install --locked "${source[@]}"
      - name: Check the problems
        env:
          # Empty on a push, so that every problem is checked.
          BASE: ${{ github.event.pull_request.base.sha }}
        run: judge check --strict --changed "$BASE" --format github
