about: A file saved with a byte order mark and CRLF is read whole, its expressions included.
answers:
  written_from: [Statement facts for ptah sql lint]
steps:
  - run: sql lint --dialect ydb --server-version 25.4.1.15 saved.sql
    findings: ["saved.sql:1: DDL001", "saved.sql:2: SQL002", "saved.sql:3: CAP001", "saved.sql:1: SQL004"]
  - run: sql lint --dialect ydb unclosed.sql
    refused: [unclosed.sql, line 2]
