about: A file that controls a transaction, and a destructive one, are refused before anything runs.
answers:
  written_from:
    - Migration splits
    - Offline SQL analysis
database: true
steps:
  - run: migrations up --migrations-dir commit
    refused: [COMMIT, transaction]
  - run: migrations up --migrations-dir destructive
    refused: [--allow-destructive]
  - run: schema apply --schema-file empty.yaml --dry-run
    statements: ""
