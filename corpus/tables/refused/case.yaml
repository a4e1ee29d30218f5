about: What CREATE TABLE cannot say is refused offline, by the name of the part.
answers:
  written_from:
    - Offline schema validation
    - Native row-table creation
    - Common column semantics
steps:
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file expression.yaml
    refused: [seen_at]
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file overflow.yaml
    refused: [pages]
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file nested.yaml
    refused: [visits, daily]
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file index-on-key.yaml
    refused: [by_id]
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file covered-key.yaml
    refused: [by_page]
