about: A schema file holds declarations, and changes only what it declares.
answers:
  written_from:
    - SQL schema reading
steps:
  - run: schema render --dialect ydb --server-version 26.2 --schema-file data.sql
    refused: [UPSERT]
  - run: schema render --dialect ydb --server-version 26.2 --schema-file undeclared.sql
    refused: [clicks]
