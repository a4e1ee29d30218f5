about: A changefeed follows its table, changes its topic in place, and is added again for a new mode.
answers:
  written_from:
    - Changefeeds
    - Text units
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/orders` (
          `id` Uint64 NOT NULL,
          PRIMARY KEY (`id`)
      );
      ALTER TABLE `case_dir/orders` ADD CHANGEFEED `keys` WITH (MODE = 'KEYS_ONLY', FORMAT = 'JSON', INITIAL_SCAN = TRUE, TOPIC_MIN_ACTIVE_PARTITIONS = 2);
      ALTER TABLE `case_dir/orders` ADD CHANGEFEED `updates` WITH (MODE = 'NEW_IMAGE', FORMAT = 'JSON', RETENTION_PERIOD = Interval('PT12H'));
      ALTER TOPIC `case_dir/orders/updates` ADD CONSUMER `search` WITH (supported_codecs = 'gzip');
      ALTER TOPIC `case_dir/orders/updates` ADD CONSUMER `billing` WITH (important = TRUE);
  - run: schema apply --schema-file created.sql --dry-run
    statements: ""
  - run: schema apply --schema-file changed.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/orders` DROP CHANGEFEED `keys`;
      ALTER TABLE `case_dir/orders` ADD CHANGEFEED `keys` WITH (MODE = 'OLD_IMAGE', FORMAT = 'DEBEZIUM_JSON');
      ALTER TOPIC `case_dir/orders/updates` SET (retention_period = Interval('P1D'));
      ALTER TOPIC `case_dir/orders/updates` DROP CONSUMER `search`;
      ALTER TOPIC `case_dir/orders/updates` ALTER CONSUMER `billing` SET (important = FALSE, read_from = Timestamp('1970-01-01T00:00:00Z'));
      ALTER TOPIC `case_dir/orders/updates` ADD CONSUMER `search`;
  - run: schema apply --schema-file empty.yaml --auto-approve
    statements: |
      DROP TABLE `case_dir/orders`;
