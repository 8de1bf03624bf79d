name: judge

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

env:
  # Where your judge comes from, as `cargo install` takes it: --git URL --tag TAG
  # Write it between the quotes, or set it as a variable of the repository.
  JUDGE_SOURCE: ${{ vars.JUDGE_SOURCE || '{{source}}' }}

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
        uses: actions/cache/restore@v5
        with:
          path: ~/.cargo/bin/judge
          key: judge-${{ runner.arch }}-${{ env.JUDGE_SOURCE }}
      - name: Install judge
        if: steps.judge.outputs.cache-hit != 'true'
        run: |
          read -ra source <<< "${JUDGE_SOURCE:?say where judge comes from, at the top of this workflow}"
          cargo install --locked "${source[@]}"
      # Saved at once: the plain cache action would keep it only if the check passed.
      - name: Save judge
        if: steps.judge.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: ~/.cargo/bin/judge
          key: ${{ steps.judge.outputs.cache-primary-key }}
      - name: Check the problems
        env:
          # Empty on a push, so that every problem is checked.
          BASE: ${{ github.event.pull_request.base.sha }}
        run: judge check --strict --changed "$BASE" --format github
