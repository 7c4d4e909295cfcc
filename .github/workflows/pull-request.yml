# Marks each problem on its line, says what changed in play, and attaches the built site.
# It needs no secret and cannot write to the repository, so it is safe for pull requests from forks.
name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.ref }}
  cancel-in-progress: true

env:
  SITE: . # The folder that has mkdocs.yml.

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    defaults:
      run:
        working-directory: ${{ env.SITE }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # The pull request is checked out as a merge, whose first parent is the base.
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Foefolio
        id: install
        run: pip install -c requirements-dev.txt .
      - name: Check the content
        run: foefolio check --format github --changed-first HEAD^1
      - name: Say what changed in play
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: foefolio diff HEAD^1 --forecast >> "$GITHUB_STEP_SUMMARY"
      - name: Build the site
        run: foefolio build
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: ${{ github.workspace }}/${{ env.SITE }}/site
          retention-days: 14
