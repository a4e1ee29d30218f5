about: A type with no faithful YDB counterpart is refused by its column.
answers:
  written_from:
    - Offline schema validation
steps:
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file time-of-day.yaml
    refused: [opens_at]
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file bare-decimal.yaml
    refused: [turnover]
  - run: schema validate --dialect ydb --server-version 26.2 --schema-file varchar.yaml
    refused: [slogan]
