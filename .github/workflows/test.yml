name: Test
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read

jobs:
  stand-ins:
    runs-on: ubuntu-24.04
    env:
      PTAH_YDB_TEST_NO_DOCKER: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "25", cache: maven}
      - run: .ci/run

  live:
    name: YDB ${{ matrix.ydb }} under Ptah
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        ydb: [25.1.4.7, 26.2.1.14]
    services:
      ydb:
        image: ydbplatform/local-ydb:${{ matrix.ydb }}
        env:
          YDB_USE_IN_MEMORY_PDISKS: "true"
        ports: ["2136:2136", "8765:8765"]
    env:
      ADDRESS: ydb://localhost:2136/local?go_balancer=disable&monitoring=http://localhost:8765
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "25", cache: maven}
      - uses: actions/setup-go@v5
        with: {go-version: stable, cache: false}
      - name: Build the newest released Ptah and its conformance command
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag=$(gh release view --repo stokaro/ptah --json tagName --jq .tagName)
          git clone --depth 1 --branch "$tag" https://github.com/stokaro/ptah "$RUNNER_TEMP/source"
          go -C "$RUNNER_TEMP/source" build -o "$RUNNER_TEMP/ptah" ./cmd/ptah
          go -C "$RUNNER_TEMP/source/provider-sdk" build -o "$RUNNER_TEMP/conformance" ./cmd/ptah-provider-conformance
      - name: Run the suite
        env:
          PTAH_YDB_TEST_URL: ${{ env.ADDRESS }}
          PTAH_YDB_TEST_VERSION: ${{ matrix.ydb }}
          PTAH_HOST_TEST_BIN: ${{ runner.temp }}/ptah
        run: bin/test
      - name: Run Ptah's conformance checks
        if: ${{ !cancelled() }}
        env:
          PTAH_CONFORMANCE_ADDRESS: ${{ env.ADDRESS }}
          PTAH_CONFORMANCE_CREDENTIAL_ADDRESS: ydb://nobody:ptah-conformance-canary-3f9c1a@localhost:2136/local?go_balancer=disable
        run: |
          "$RUNNER_TEMP/conformance" -executable dist/ptah-plugin-ydb -fixtures oracle/conformance-fixtures.json \
            -provider-id "$(sed -n 's/^id: //p' spec/provider.yaml)"
