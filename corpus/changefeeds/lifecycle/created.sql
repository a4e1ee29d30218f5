CREATE TABLE `case_dir/orders` (id Uint64 NOT NULL, PRIMARY KEY (id));
ALTER TABLE `case_dir/orders` ADD CHANGEFEED keys WITH (MODE = 'KEYS_ONLY', FORMAT = 'JSON', INITIAL_SCAN = TRUE);
ALTER TABLE `case_dir/orders` ADD CHANGEFEED updates
  WITH (MODE = 'NEW_IMAGE', FORMAT = 'JSON', RETENTION_PERIOD = Interval('PT720M'), TOPIC_AUTO_PARTITIONING = 'DISABLED');
ALTER TOPIC `case_dir/orders/updates` ADD CONSUMER billing WITH (important = TRUE), ADD CONSUMER search WITH (supported_codecs = 'GZIP');
