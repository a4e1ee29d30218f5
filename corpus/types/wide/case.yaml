about: The types that came with 25.2 read back as declared.
answers:
  written_from:
    - Common column semantics
    - Schema observations
database: true
since: "25.2"
steps:
  - run: schema apply --schema-file schema.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/epochs` (
          `id` Uint64 NOT NULL,
          `day` Date32,
          `second` Datetime64,
          `instant` Timestamp64,
          `span` Interval64,
          `exact` Decimal(35,10),
          PRIMARY KEY (`id`)
      );
