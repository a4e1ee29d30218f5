about: A change of partitioning names the whole group, so that YDB resets nothing, and a layout is for new tables only.
answers:
  written_from:
    - Native row-table creation
    - Partitioning settings, read replicas and key bloom filter
    - TTL
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/visits` (
          `id` Uint64 NOT NULL,
          `seen` Timestamp,
          PRIMARY KEY (`id`)
      ) WITH (TTL = Interval("P2D") ON `seen`, READ_REPLICAS_SETTINGS = "ANY_AZ:1", UNIFORM_PARTITIONS = 3);
  - run: schema apply --schema-file by-load.yaml --auto-approve
    statements: |
      ALTER TABLE `case_dir/visits` SET (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 2048, AUTO_PARTITIONING_BY_LOAD = ENABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 3);
  - run: schema apply --schema-file relaid.yaml --auto-approve
    refused: [UNIFORM_PARTITIONS, --allow-table-rebuild]
