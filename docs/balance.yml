# Gates a game's balance and the speed of its rules on every pull request.
# Copy this to .github/workflows/balance.yml in the game's repository, and edit env.
name: balance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  SWINGSET: main # better a tag or a commit, so that only your own changes move the results
  STUDY: balance/study.yaml # with an expect: list
  RULES: balance/rules.star
  BASELINES: balance/baselines.txt # made with: sweep bench RULES --save BASELINES

jobs:
  balance:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5

      # If Swingset's repository is private, save a token that can read it as SWINGSET_TOKEN.
      - uses: actions/checkout@v5
        with:
          repository: swingset/swingset
          ref: ${{ env.SWINGSET }}
          path: .swingset
          token: ${{ secrets.SWINGSET_TOKEN || github.token }}
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version-file: .swingset/go.mod
          cache: false

      - name: Install Swingset
        id: install
        run: go -C .swingset install ./cmd/sweep

      # Exit code 1 is a failed expectation. 3 is one that needs more trials to decide.
      - name: Check the balance
        run: sweep check "$STUDY" --markdown "$GITHUB_STEP_SUMMARY" --junit balance.xml

      # On a processor that the file has not seen, only a generous floor applies. To guard
      # that model closely, commit the baselines from this run's artifact.
      - name: Check the speed
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          if [ -f "$BASELINES" ]; then
            sweep bench "$RULES" --against "$BASELINES" --save "$BASELINES"
          else
            echo "::warning::There is no $BASELINES yet. Commit the one in this run's artifact."
            sweep bench "$RULES" --save "$BASELINES"
          fi

      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: balance
          path: |
            balance.xml
            ${{ env.BASELINES }}
