CREATE TABLE log (id Uint64 NOT NULL, PRIMARY KEY (id));
CREATE TOPIC events;
CREATE ASYNC REPLICATION `copies/mirror` FOR accounts AS `copies/accounts`, `/prod/ledger` AS `copies/ledger`
  WITH (ENDPOINT = 'grpcs://primary:2135', DATABASE = '/prod', TOKEN_SECRET_NAME = 'token',
        CONSISTENCY_LEVEL = 'GLOBAL', COMMIT_INTERVAL = Interval('PT1.5S'));
ALTER ASYNC REPLICATION `copies/mirror` SET (USER = 'copier', PASSWORD_SECRET_NAME = 'password');
CREATE TRANSFER ingest FROM events TO log USING ($m) -> ([]) WITH (BATCH_SIZE_BYTES = 1024);
ALTER TRANSFER ingest SET USING ($m) -> { return [<| id: $m._offset |>]; }, SET (FLUSH_INTERVAL = Interval('PT10S'));
