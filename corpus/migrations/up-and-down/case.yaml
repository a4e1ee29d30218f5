about: A file mixes scheme and data, its stores stay out of plans, and it rolls back.
answers:
  written_from:
    - Migration splits
    - Operational storage reservations
database: true
steps:
  - run: migrations up --migrations-dir files
    statements: ""
  - run: schema apply --schema-file migrated.yaml --dry-run
    statements: ""
  - run: schema apply --schema-file reserved.yaml --dry-run
    refused: [schema_migrations]
  - run: migrations down --migrations-dir files --target 0 --confirm
    statements: ""
  - run: schema apply --schema-file migrated.yaml --dry-run
    statements: |
      CREATE TABLE `case_dir/books` (
          `id` Uint64 NOT NULL,
          `year` Int32,
          PRIMARY KEY (`id`)
      );
