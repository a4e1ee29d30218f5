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
  test:
    uses: ./.github/workflows/test.yml

  unix:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "25", cache: maven}
      - run: bin/release "${GITHUB_REF_NAME#v}"
      - name: Apply the example with the archive's executable
        run: |
          tar -xzf dist/release/*/*/releases/download/*/*.tar.gz -C "$RUNNER_TEMP" ptah-plugin-ydb
          "$RUNNER_TEMP/ptah-plugin-ydb" manifest >"$RUNNER_TEMP/providers.json"
          bin/workbench schema apply --schema-file examples/shop/schema.yaml --auto-approve \
            --provider-config "$RUNNER_TEMP/providers.json"
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.runner }}
          path: dist/release

  # jlink makes a runtime only for the system it runs on. The rest of a Windows archive is made on Linux.
  windows-runtime:
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: windows-2025}
          - {arch: arm64, runner: windows-11-arm}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: microsoft, java-version: "25"}
      - run: |
          jlink --add-modules "$(paste -sd, handwritten/plugin/src/packaging/modules.txt)" \
            --strip-java-debug-attributes --no-header-files --no-man-pages --generate-cds-archive --output runtime
      - uses: actions/upload-artifact@v4
        with:
          name: runtime-${{ matrix.arch }}
          path: runtime

  windows:
    needs: windows-runtime
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "25", cache: maven}
      - uses: actions/setup-go@v5
        with: {go-version: stable, cache: false}
      - uses: actions/download-artifact@v4
        with:
          pattern: runtime-*
          path: ${{ runner.temp }}
      - run: |
          for arch in amd64 arm64; do
            bin/release "${GITHUB_REF_NAME#v}" windows "$arch" "$RUNNER_TEMP/runtime-$arch"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: archive-windows
          path: dist/release

  windows-check:
    needs: windows
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: windows-2025}
          - {arch: arm64, runner: windows-11-arm}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/setup-go@v5
        with: {go-version: stable, cache: false}
      - uses: actions/download-artifact@v4
        with: {name: archive-windows, path: release}
      - name: Have the newest released Ptah start it
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          unzip -q release/*/*/releases/download/*/*_${{ matrix.arch }}.zip ptah-plugin-ydb.exe
          ./ptah-plugin-ydb.exe manifest >providers.json
          tag=$(gh release view --repo stokaro/ptah --json tagName --jq .tagName)
          git clone --config core.longpaths=true --depth 1 --branch "$tag" https://github.com/stokaro/ptah source
          go -C source build -o ../ptah.exe ./cmd/ptah
          ./ptah.exe providers check --provider-config providers.json --provider-engine ydb

  publish:
    needs: [test, unix, windows-check]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {pattern: archive-*, merge-multiple: true, path: dist/release}
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          bin/release "${GITHUB_REF_NAME#v}" index
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md \
            dist/release/*/*/releases/download/*/*
