name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: scripts/release-notes.sh "$GITHUB_REF_NAME"

  test:
    needs: version
    uses: ./.github/workflows/test.yml

  # Each archive and wheel is played on the system that it is for.
  downloads:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: scripts/test-install.sh archive
      - run: scripts/build-wheel.sh
      - uses: actions/upload-artifact@v7
        with:
          name: downloads-${{ matrix.runner }}
          path: dist/tilekeep-*
          if-no-files-found: error

  page:
    needs: version
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: scripts/build-web.sh
      - run: scripts/licences.sh --package tilekeep-web --target wasm32-unknown-unknown >dist/web/licences.txt
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/web

  publish:
    needs: [test, downloads, page]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: downloads-*
          merge-multiple: true
          path: dist
      - run: scripts/publish.sh "$GITHUB_REF_NAME" dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  publish-page:
    needs: publish
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
