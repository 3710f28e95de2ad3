# Builds the packages of a tag such as v1.2.0, tries them, and attaches them to its release.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    container:
      image: debian:12
      # scripts/in-debian mounts folders.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git
      - uses: actions/checkout@v4
      - run: scripts/check-release packages linux-12 linux-13 windows
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build-packages/*
          if-no-files-found: error

  attach:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes ''
      # The names match only if the tag is the version in meson.build.
      - run: gh release upload --clobber "$GITHUB_REF_NAME" "tilenoise-${GITHUB_REF_NAME#v}"-*
