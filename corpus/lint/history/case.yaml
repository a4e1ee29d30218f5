about: A rule knows a table from the directory's earlier migrations, and nothing of any other table.
answers:
  written_from: [Migration lint]
steps:
  - run: migrations lint --dialect ydb --dir versions
    findings:
      - "0000000002_trim.up.sql:2: YD104"
      - "0000000002_trim.up.sql:3: YD106"
      - "0000000002_trim.up.sql:3: YD109"
      - "0000000002_trim.up.sql:4: YD104"
