# The catalog of migration lint rules; docs/spec.md lists the keys. Below YD200, all but the help
# and the examples is data that Ptah publishes too: keep it as it is.
YD101:
  name: capability/unique-index-on-existing-table
  title: unique index added to an existing table
  severity: error
  down: true
  replaces: [MF101, MF102]
  help: >-
    A target without `unique_index_on_existing_table` takes a unique index only inside `CREATE
    TABLE`. A table that the same file created counts as existing.
  bad: |
    ALTER TABLE t ADD INDEX by_email GLOBAL UNIQUE ON (email);
  good: |
    CREATE TABLE t (id Uint64, email Utf8, PRIMARY KEY (id), INDEX by_email GLOBAL UNIQUE ON (email));
YD102:
  name: transaction/scheme-and-data-in-one-query
  title: scheme and data statements in one query
  severity: error
  down: false
  help: >-
    A block or an action call is sent as one query, and a query cannot both change the schema and
    read or write a table. Write the statements at the top level, where each gets a query of its
    own.
  bad: |
    DO BEGIN
      ALTER TABLE t ADD COLUMN n Int32;
      UPDATE t SET n = 0 WHERE id = 1;
    END DO;
  good: |
    ALTER TABLE t ADD COLUMN n Int32;
    UPDATE t SET n = 0 WHERE id = 1;
YD103:
  name: ydb/add-column-form
  title: column added in a form YDB refuses
  severity: error
  down: true
  replaces: [DD101]
  help: >-
    No target adds a `NOT NULL` column that has no default, not even to an empty table. A default
    needs `add_column_with_default`.
  bad: |
    ALTER TABLE t ADD COLUMN paid Bool NOT NULL;
  good: |
    ALTER TABLE t ADD COLUMN paid Bool NOT NULL DEFAULT false;
YD104:
  name: dependency/drop-indexed-column
  title: column dropped while an index or the TTL uses it
  severity: error
  down: false
  help: >-
    A column cannot be dropped while an index keys or covers it, or while the TTL reads it. Drop the
    index or reset the TTL first.
  earlier: |
    CREATE TABLE t (id Uint64, email Utf8, PRIMARY KEY (id), INDEX by_email GLOBAL ON (email));
  bad: |
    ALTER TABLE t DROP COLUMN email;
  good: |
    ALTER TABLE t DROP INDEX by_email;
    ALTER TABLE t DROP COLUMN email;
YD105:
  name: side-effect/reset-min-partition-count
  title: partitioning change resets the minimum partition count
  severity: warning
  down: false
  help: >-
    Turning on splitting by size or by load sets the minimum to 1 unless the statement names it. The
    rule is silent only where the minimum is known to be 1 already.
  earlier: |
    CREATE TABLE t (id Uint64, PRIMARY KEY (id)) WITH (UNIFORM_PARTITIONS = 8);
  bad: |
    ALTER TABLE t SET (AUTO_PARTITIONING_BY_SIZE = ENABLED);
  good: |
    ALTER TABLE t SET (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 8);
YD106:
  name: dependency/drop-table-read-by-view
  title: table dropped or renamed while a view reads it
  severity: error
  down: false
  help: >-
    A view finds its tables by path each time it is read, so it outlives a drop or a rename and then
    fails. The renames of a table rebuild in an up file are exempt, except on Ptah's
    Atlas-compatible surface.
  earlier: |
    CREATE TABLE t (id Uint64, PRIMARY KEY (id));
    CREATE VIEW v WITH (security_invoker = TRUE) AS SELECT id FROM t;
  bad: |
    DROP TABLE t;
  good: |
    DROP VIEW v;
    DROP TABLE t;
YD107:
  name: side-effect/widen-serial-sequence
  title: ALTER SEQUENCE widens a 16-bit or 32-bit Serial
  severity: error
  down: true
  help: >-
    Without `serial_sequence_keeps_range`, any `ALTER SEQUENCE` lifts the sequence's maximum to that
    of Int64. A narrower column then overflows into negative values where it would have failed.
  bad: |
    CREATE TABLE t (id Uint64, n Serial, PRIMARY KEY (id));
    ALTER SEQUENCE `/local/t/_serial_column_n` INCREMENT BY 2;
  good: |
    CREATE TABLE t (id Uint64, n BigSerial, PRIMARY KEY (id));
    ALTER SEQUENCE `/local/t/_serial_column_n` INCREMENT BY 2;
YD108:
  name: side-effect/replay-sequence-restart
  title: ALTER SEQUENCE replays an earlier RESTART
  severity: error
  down: true
  help: >-
    YDB remembers a `RESTART` and does it again on each later `ALTER SEQUENCE`, so new rows get
    values that old rows have.
  earlier: |
    CREATE TABLE t (id Uint64, n BigSerial, PRIMARY KEY (id));
    ALTER SEQUENCE `/local/t/_serial_column_n` RESTART WITH 100;
  bad: |
    ALTER SEQUENCE `/local/t/_serial_column_n` INCREMENT BY 2;
  good: |
    ALTER SEQUENCE `/local/t/_serial_column_n` INCREMENT BY 2 RESTART WITH 5000;
YD109:
  name: dependency/rename-table-with-changefeed
  title: table renamed while it carries a changefeed
  severity: error
  down: false
  help: >-
    A table with a changefeed cannot be renamed. Drop the changefeed and add it again afterwards,
    which starts its stream anew.
  earlier: |
    CREATE TABLE t (id Uint64, PRIMARY KEY (id));
    ALTER TABLE t ADD CHANGEFEED feed WITH (MODE = 'UPDATES', FORMAT = 'JSON');
  bad: |
    ALTER TABLE t RENAME TO u;
  good: |
    ALTER TABLE t DROP CHANGEFEED feed;
    ALTER TABLE t RENAME TO u;
YD110:
  name: side-effect/revoke-grant-option
  title: REVOKE GRANT OPTION FOR revokes the permission too
  severity: error
  down: true
  help: >-
    In YDB the right to grant is a permission of its own, and this statement revokes it together
    with those it lists.
  bad: |
    REVOKE GRANT OPTION FOR SELECT ON `/local/t` FROM reader;
  good: |
    REVOKE 'ydb.access.grant' ON `/local/t` FROM reader;
YD111:
  name: side-effect/dropped-principal-keeps-permissions
  title: dropped user or group keeps its permissions
  severity: warning
  down: true
  help: >-
    Permissions are stored on objects by name, and whoever gets that name next inherits them. Every
    such drop is reported: revoke the permissions, then suppress the finding.
  bad: |
    DROP USER reader;
  good: |
    REVOKE ALL ON `/local/t` FROM reader;
YD113:
  name: side-effect/reset-topic-setting
  title: topic setting reset
  severity: error
  down: true
  help: >-
    `RESET` leaves a setting of a topic or a consumer unchanged on 26.2 and fails on 25.1. Only a
    consumer's `availability_period` can be reset.
  bad: |
    ALTER TOPIC events RESET (retention_period);
  good: |
    ALTER TOPIC events SET (retention_period = Interval('P1D'));
YD114:
  name: side-effect/ignored-topic-setting
  title: topic setting YDB keeps as nothing
  severity: error
  down: true
  help: >-
    YDB takes `retention_storage_mb`, `partition_count_limit` and unknown codecs, and stores none of
    them. `CREATE TOPIC` also loses `metering_mode`, a shared consumer type, and
    `max_active_partitions` without a partitioning strategy.
  bad: |
    CREATE TOPIC events WITH (max_active_partitions = 8);
  good: |
    CREATE TOPIC events WITH (max_active_partitions = 8, auto_partitioning_strategy = 'scale_up');
YD115:
  name: side-effect/drop-replication-without-failover
  title: async replication dropped without failover
  severity: warning
  down: true
  help: >-
    Replica tables become writable only through a failover, which needs the replication. Fail over
    before the drop, or drop the tables too with `CASCADE`.
  bad: |
    DROP ASYNC REPLICATION r;
  good: |
    ALTER ASYNC REPLICATION r SET (STATE = 'DONE', FAILOVER_MODE = 'FORCE');
    DROP ASYNC REPLICATION r;
YD116:
  name: security/secret-in-clear
  title: secret written in clear
  severity: error
  down: true
  help: >-
    The `PASSWORD` or `TOKEN` of a replication or a transfer stays in the file and in its version
    history. Refer to a secret.
  bad: |
    CREATE ASYNC REPLICATION r FOR orders AS replica
      WITH (CONNECTION_STRING = 'grpc://primary:2135/?database=/db', TOKEN = 'do-not-quote');
  good: |
    CREATE ASYNC REPLICATION r FOR orders AS replica
      WITH (CONNECTION_STRING = 'grpc://primary:2135/?database=/db', TOKEN_SECRET_PATH = 'primary_token');
YD118:
  name: side-effect/reset-partition-size
  title: partitioning change resets the partition size
  severity: warning
  down: false
  help: >-
    Turning on splitting by size sets the size to 2048 MB unless the statement names it. The rule is
    silent where the size is known to be that, or splitting by size to be off.
  earlier: |
    CREATE TABLE t (id Uint64, PRIMARY KEY (id)) WITH (AUTO_PARTITIONING_PARTITION_SIZE_MB = 500);
  bad: |
    ALTER TABLE t SET (AUTO_PARTITIONING_BY_SIZE = ENABLED);
  good: |
    ALTER TABLE t SET (AUTO_PARTITIONING_BY_SIZE = ENABLED, AUTO_PARTITIONING_PARTITION_SIZE_MB = 500);
YD119:
  name: side-effect/implicit-column-family
  title: column family the table does not have
  severity: warning
  down: false
  help: >-
    A misspelled family is no error: YDB creates a family of that name with default settings, and no
    statement removes it.
  earlier: |
    CREATE TABLE t (id Uint64, body Utf8, PRIMARY KEY (id), FAMILY cold (COMPRESSION = 'lz4'));
  bad: |
    ALTER TABLE t ALTER COLUMN body SET FAMILY clod;
  good: |
    ALTER TABLE t ALTER COLUMN body SET FAMILY cold;
YD120:
  name: destructive/drop-default-resource-pool
  title: the resource pool default dropped
  severity: error
  down: true
  help: >-
    Queries run in the pool `default`, and all of them fail once it is gone.
  bad: |
    DROP RESOURCE POOL default;
  good: |
    ALTER RESOURCE POOL default SET (RESOURCE_WEIGHT = 10);
YD121:
  name: destructive/drop-backup-collection
  title: backup collection dropped
  severity: error
  down: true
  help: >-
    The backups go with their collection, and the statement brings down a 25.1 server. Leave an
    unused collection in place, or retire it by hand.
  bad: |
    DROP BACKUP COLLECTION nightly;
  good: |
    CREATE BACKUP COLLECTION nightly_v2 (TABLE t) WITH (STORAGE = 'cluster');
YD122:
  name: capability/analyze
  title: ANALYZE in a migration
  severity: warning
  down: true
  help: >-
    `ANALYZE` needs the feature flag `EnableColumnStatistics`, and 25.1 does not run it on a row
    table. Gather statistics outside migrations.
  bad: |
    ALTER TABLE t ADD INDEX by_n GLOBAL ON (n);
    ANALYZE t;
  good: |
    ALTER TABLE t ADD INDEX by_n GLOBAL ON (n);
YD130:
  name: capability/vector-index
  title: vector index the target does not build
  severity: error
  down: true
  help: >-
    A vector index needs `vector_indexes`, and one over bit vectors also `vector_bit_type`.
  line: "25.4"
  bad: |
    ALTER TABLE t ADD INDEX by_v GLOBAL USING vector_kmeans_tree ON (v)
      WITH (distance = cosine, vector_type = bit, vector_dimension = 8, levels = 1, clusters = 2);
  good: |
    ALTER TABLE t ADD INDEX by_v GLOBAL USING vector_kmeans_tree ON (v)
      WITH (distance = cosine, vector_type = float, vector_dimension = 8, levels = 1, clusters = 2);
YD131:
  name: side-effect/vector-index-misses-writes
  title: rows written past a vector index that does not take them
  severity: warning
  down: false
  help: >-
    Without `vector_index_maintained_on_write`, a vector index holds only the rows that were there
    when it was built.
  line: "25.2"
  bad: |
    ALTER TABLE t ADD INDEX by_v GLOBAL USING vector_kmeans_tree ON (v)
      WITH (distance = cosine, vector_type = float, vector_dimension = 8, levels = 1, clusters = 2);
    UPSERT INTO t SELECT * FROM staging;
  good: |
    UPSERT INTO t SELECT * FROM staging;
    ALTER TABLE t ADD INDEX by_v GLOBAL USING vector_kmeans_tree ON (v)
      WITH (distance = cosine, vector_type = float, vector_dimension = 8, levels = 1, clusters = 2);
YD140:
  name: security/secret-value-in-migration
  title: secret value written in the migration
  severity: error
  down: true
  help: >-
    A secret's value must be a `$PTAH_SECRET_<NAME>` reference, which is read from the environment.
    Each statement that writes an `OBJECT ... (TYPE SECRET)` is reported too.
  bad: |
    CREATE SECRET pg_password WITH (value = 'do-not-quote');
  good: |
    CREATE SECRET pg_password WITH (value = $PTAH_SECRET_PG_PASSWORD);
YD141:
  name: security/deprecated-secret-object
  title: external data source credential in a deprecated secret object
  severity: warning
  down: true
  help: >-
    A `_SECRET_NAME` setting refers to the deprecated kind of secret, whose value the database's
    administrator can read.
  bad: |
    CREATE EXTERNAL DATA SOURCE pg WITH (SOURCE_TYPE = 'PostgreSQL', LOCATION = 'pg:5432',
      DATABASE_NAME = 'app', AUTH_METHOD = 'BASIC', LOGIN = 'app', PASSWORD_SECRET_NAME = 'pg_password');
  good: |
    CREATE EXTERNAL DATA SOURCE pg WITH (SOURCE_TYPE = 'PostgreSQL', LOCATION = 'pg:5432',
      DATABASE_NAME = 'app', AUTH_METHOD = 'BASIC', LOGIN = 'app', PASSWORD_SECRET_PATH = 'pg_password');
YD150:
  name: side-effect/orphaned-comment
  title: comment left behind by a drop or a rename
  severity: warning
  down: false
  help: >-
    Ptah stores a comment as an attribute of the table, keyed by the name of the column or the
    index. A drop or a rename does not touch that attribute.
  earlier: |
    CREATE TABLE t (id Uint64, note Utf8, PRIMARY KEY (id));
    COMMENT ON COLUMN t.note IS 'Free text';
  bad: |
    ALTER TABLE t DROP COLUMN note;
  good: |
    ALTER TABLE t DROP COLUMN note;
    COMMENT ON COLUMN t.note IS NULL;
YD160:
  name: destructive/discard-streaming-query-state
  title: streaming query checkpoint state discarded
  severity: warning
  down: true
  help: >-
    A streaming query that is replaced, or given a new text, starts without its checkpoints.
  bad: |
    CREATE OR REPLACE STREAMING QUERY relay AS DO BEGIN
      INSERT INTO sink SELECT * FROM events;
    END DO;
  good: |
    CREATE STREAMING QUERY relay_v2 AS DO BEGIN
      INSERT INTO sink SELECT * FROM events;
    END DO;
YD201:
  name: limit/columns
  title: row table with more columns than YDB allows
  severity: warning
  down: true
  limit: 200
  ydb_docs: [concepts/limits-ydb]
  help: >-
    The count includes the columns that earlier migrations added.
  earlier: |
    CREATE TABLE t ({{199 times: c# Utf8, }}PRIMARY KEY (c1));
  bad: |
    ALTER TABLE t ADD COLUMN a Utf8, ADD COLUMN b Utf8;
  good: |
    ALTER TABLE t ADD COLUMN extra JsonDocument;
YD202:
  name: limit/key-columns
  title: primary key with more columns than YDB allows
  severity: warning
  down: true
  limit: 20
  ydb_docs: [concepts/limits-ydb]
  help: >-
    Key the table by fewer columns, or by a hash of them.
  bad: |
    CREATE TABLE t ({{20 times: c# Utf8, }}id Uint64, PRIMARY KEY ({{20 times: c#, }}id));
  good: |
    CREATE TABLE t ({{20 times: c# Utf8, }}id Uint64, PRIMARY KEY ({{19 times: c#, }}id));
YD203:
  name: limit/indexes
  title: row table with more indexes than YDB allows
  severity: warning
  down: true
  limit: 20
  ydb_docs: [concepts/limits-ydb]
  help: >-
    The count includes the indexes that earlier migrations added, and not the primary key.
  earlier: |
    CREATE TABLE t ({{21 times: c# Utf8, }}{{20 times: INDEX i# GLOBAL ON (c#), }}PRIMARY KEY (c21));
  bad: |
    ALTER TABLE t ADD INDEX both GLOBAL ON (c1, c2);
  good: |
    ALTER TABLE t DROP INDEX i1;
    ALTER TABLE t ADD INDEX both GLOBAL ON (c1, c2);
YD204:
  name: limit/name-length
  title: name longer than YDB allows
  severity: warning
  down: true
  limit: 255
  ydb_docs: [concepts/limits-ydb]
  help: >-
    The limit is in characters, for each element of a path and for the name of a column, an index or
    a changefeed.
  bad: |
    ALTER TABLE t ADD COLUMN {{256 times: n}} Utf8;
  good: |
    ALTER TABLE t ADD COLUMN {{255 times: n}} Utf8;
YD205:
  name: limit/path-depth
  title: path deeper than YDB allows
  severity: warning
  down: true
  limit: 32
  ydb_docs: [concepts/limits-ydb]
  help: >-
    The rule counts the elements of the path and of its `TablePathPrefix`. It does not know the
    database's own, so a path just under the limit may still fail.
  bad: |
    CREATE TOPIC `{{32 times: d/}}events`;
  good: |
    CREATE TOPIC `app/events`;
YD210:
  name: design/growing-key
  title: time or Serial column leads the key of a row table
  severity: warning
  down: true
  ydb_docs: [dev/primary-key/row-oriented]
  help: >-
    A row table is partitioned by ranges of its key, so a key that only grows sends every insert to
    one partition. Suppress the finding for a table with few inserts, or whose times are not the
    present.
  bad: |
    CREATE TABLE visits (seen Timestamp, user_id Uint64, PRIMARY KEY (seen, user_id));
  good: |
    CREATE TABLE visits (seen Timestamp, user_id Uint64, PRIMARY KEY (user_id, seen));
YD211:
  name: design/load-split-from-one
  title: splitting by load with a minimum of one partition
  severity: warning
  down: true
  ydb_docs: [concepts/datamodel/table]
  help: >-
    Partitions that stay idle are merged down to the minimum, and have to split again under the next
    load. A later statement of the same file may set the minimum.
  bad: |
    CREATE TABLE t (id Uint64, PRIMARY KEY (id))
      WITH (AUTO_PARTITIONING_BY_LOAD = ENABLED);
  good: |
    CREATE TABLE t (id Uint64, PRIMARY KEY (id))
      WITH (AUTO_PARTITIONING_BY_LOAD = ENABLED, AUTO_PARTITIONING_MIN_PARTITIONS_COUNT = 8);
YD212:
  name: design/whole-table-write
  title: whole-table UPDATE or DELETE where BATCH fits
  severity: warning
  down: true
  ydb_docs: [yql/reference/syntax/batch-update, yql/reference/syntax/batch-delete]
  help: >-
    One transaction over a large table can lose its locks and roll back. `BATCH`, from YDB 25.4,
    commits in small steps and is not undone by a failure. The rule passes over what `BATCH` cannot
    run: a known column table, a subquery, `RETURNING`, and a `SET` that reads a column it writes.
  bad: |
    UPDATE orders SET paid = false;
  good: |
    BATCH UPDATE orders SET paid = false;
YD213:
  name: syntax/double-quoted-name
  title: double-quoted name, which YQL reads as a string
  severity: warning
  down: true
  ydb_docs: [yql/reference/syntax/lexer]
  help: >-
    The rule reports a string where only a name can stand. It also reports a known column's name
    that is selected alone or compared with a literal, which runs and gives a wrong result.
  earlier: |
    CREATE TABLE t (id Uint64, status Utf8, PRIMARY KEY (id));
  bad: |
    DELETE FROM t WHERE "status" != 'kept';
  good: |
    DELETE FROM t WHERE `status` != "kept";
YD214:
  name: syntax/relative-sequence-path
  title: relative path in ALTER SEQUENCE
  severity: warning
  down: true
  ydb_docs: [yql/reference/syntax/alter-sequence]
  help: >-
    Unlike a table, a sequence is named only by its absolute path. The rule is silent under a
    `TablePathPrefix`.
  bad: |
    ALTER SEQUENCE `t/_serial_column_n` INCREMENT BY 2;
  good: |
    ALTER SEQUENCE `/local/t/_serial_column_n` INCREMENT BY 2;
