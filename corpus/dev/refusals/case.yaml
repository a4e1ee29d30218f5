about: Nothing is declared where the dev realms live, and a docker URL is checked before anything starts.
answers:
  written_from: [Dev realms, Dev database cleanup, Dev databases]
steps:
  - run: schema render --dialect ydb --schema-file named.yaml
    refused: [ptah_dev]
  - run: schema render --dialect ydb --schema-file inside.yaml
    refused: [ptah_dev]
  - run: migrations lint --dialect ydb --dir migrations --dev-url docker://ydb/26.2.1.14/local?dev_realm=r1
    refused: [dev_realm]
