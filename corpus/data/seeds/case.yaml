about: A seed commits whole or not at all, and checks read what it left.
answers:
  written_from:
    - Rows, row writes and seeds
    - Operator statements and object scopes
database: true
steps:
  - run: schema apply --schema-file schema.yql --auto-approve
    statements: |
      CREATE TABLE `case_dir/books` (
          `id` Uint64 NOT NULL,
          PRIMARY KEY (`id`)
      );
  - run: seed --seeds-dir seeds --env dev --force
    statements: ""
  - run: seed --seeds-dir unfit --env dev --force
    refused: [2_reset.all.sql]
  - run: db verify --checks checks.sql
    statements: ""
