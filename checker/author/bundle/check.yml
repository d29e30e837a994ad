# Feedback on every push. It is not a trusted grade: whoever owns this repository can edit it.
name: check

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "@PYTHON@"
          cache: pip
          cache-dependency-path: .github/stagecheck/requirements.txt
      - name: Install the checker
        run: |
          mv .github/stagecheck "$RUNNER_TEMP"
          cd "$RUNNER_TEMP/stagecheck"
          pip install --quiet -r requirements.txt stagecheck-*.whl
      - name: Check
        run: check --course "$RUNNER_TEMP/stagecheck/course" all . --stages @STAGES@ --sandbox --format github
