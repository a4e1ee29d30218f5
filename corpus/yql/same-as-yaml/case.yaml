about: A YQL file and a YAML file that declare the same table have nothing to plan between them.
answers:
  written_from:
    - SQL schema reading
    - Native row-table creation
database: true
steps:
  - run: schema apply --schema-file schema.sql --auto-approve
    statements: |
      CREATE TABLE `case_dir/nested/loans` (
          `reader` Uint64 NOT NULL,
          `book` Uint64 NOT NULL,
          `note` Utf8 DEFAULT 'none'u,
          PRIMARY KEY (`reader`, `book`),
          INDEX `by_book` GLOBAL SYNC ON (`book`) COVER (`note`)
      );
  - run: schema apply --schema-file schema.yaml --dry-run
    statements: ""
