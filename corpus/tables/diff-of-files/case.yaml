about: One file stands for the database that it would create.
answers:
  written_from:
    - Offline CREATE prediction
    - Column addition and removal
steps:
  - run: schema diff --dialect ydb --from old.yaml --to new.yaml
    statements: |
      ALTER TABLE `library/books` ADD COLUMN `year` Int32;
  - run: schema diff --dialect ydb --from new.yaml --to new.yaml
    statements: ""
