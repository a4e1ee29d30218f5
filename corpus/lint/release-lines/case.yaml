about: What a migration may do follows the capabilities of the server version it is linted for.
answers:
  written_from: [Migration lint]
steps:
  - run: migrations lint --dialect ydb --dir versions --server-version 25.1.4.7
    findings: ["0000000001_search.up.sql:1: YD103", "0000000001_search.up.sql:2: YD130"]
  - run: migrations lint --dialect ydb --dir versions --server-version 25.2.1.24 --disable YD103
    findings: ["0000000001_search.up.sql:4: YD131"]
  - run: migrations lint --dialect ydb --dir versions --server-version 26.2.1.14
    findings: []
