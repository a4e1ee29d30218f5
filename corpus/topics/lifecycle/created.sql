CREATE TOPIC `case_dir/clicks` (CONSUMER archive)
  WITH (min_active_partitions = 2, retention_period = Interval('PT24H'));
ALTER TOPIC `case_dir/clicks` ADD CONSUMER reports WITH (important = TRUE);
