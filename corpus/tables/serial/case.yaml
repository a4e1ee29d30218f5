about: An auto-increment integer is a Serial, and a narrow one takes no start.
answers:
  written_from:
    - Serial columns
steps:
  - run: schema render --dialect ydb --server-version 26.2 --schema-file counted.yaml
    statements: |
      CREATE TABLE `case_dir/tickets` (
          `id` Serial NOT NULL,
          PRIMARY KEY (`id`)
      );
  - run: schema render --dialect ydb --server-version 26.2 --schema-file started.yaml
    refused: [id, Serial]
