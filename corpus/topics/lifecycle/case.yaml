about: One changed setting restates them all, consumers pair by name, and partitions only grow.
answers:
  written_from:
    - Topics
    - Text units
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TOPIC `case_dir/clicks` (CONSUMER `reports` WITH (important = TRUE), CONSUMER `archive`) WITH (min_active_partitions = 2);
  - run: schema apply --schema-file created.sql --dry-run
    statements: ""
  - run: schema apply --schema-file changed.yaml --auto-approve
    statements: |
      ALTER TOPIC `case_dir/clicks` SET (min_active_partitions = 2, auto_partitioning_strategy = 'disabled', retention_period = Interval('P2DT2H'), partition_write_speed_bytes_per_second = 1048576, partition_write_burst_bytes = 1048576, supported_codecs = ''), DROP CONSUMER `archive`, ALTER CONSUMER `reports` SET (important = FALSE, read_from = Timestamp('1970-01-01T00:00:00Z')), ADD CONSUMER `alerts`;
  - run: schema apply --schema-file shrunk.yaml --auto-approve
    refused: [clicks, partitions]
  - run: schema apply --schema-file empty.yaml --auto-approve
    statements: |
      DROP TOPIC `case_dir/clicks`;
