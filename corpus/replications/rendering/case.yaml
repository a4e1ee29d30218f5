about: A replication and a transfer render alike from YAML and from YQL, with its ALTERs folded in.
answers:
  written_from:
    - Async replications and transfers
    - SQL schema reading
steps:
  - run: schema render --schema-file schema.yaml
    statements: &all |
      CREATE TABLE `log` (
          `id` Uint64 NOT NULL,
          PRIMARY KEY (`id`)
      );
      CREATE TOPIC `events`;
      CREATE ASYNC REPLICATION `copies/mirror` FOR `accounts` AS `copies/accounts`, `/prod/ledger` AS `copies/ledger` WITH (CONNECTION_STRING = 'grpcs://primary:2135/?database=/prod', USER = 'copier', PASSWORD_SECRET_NAME = 'password', CONSISTENCY_LEVEL = 'GLOBAL', COMMIT_INTERVAL = Interval('PT1.5S'));
      CREATE TRANSFER `ingest` FROM `events` TO `log` USING ($m) -> { return [<| id: $m._offset |>]; } WITH (BATCH_SIZE_BYTES = 1024, FLUSH_INTERVAL = Interval('PT10S'));
  - run: schema render --schema-file schema.sql
    statements: *all
  - run: schema render --schema-file fixed.sql
    refused: [consistency_level]
  - run: schema render --schema-file undeclared.sql
    refused: [ingest]
