# The tables in which versioned migrations keep their records. Every name and byte is fixed: a
# database must move between this provider, the Go provider and Ptah's former built-in engine.
#
# A store is created with its layout and one attribute, whose value is the marker. Its former layout
# has no attribute and is never created, only continued. A column holds the field of its own name in
# the contract's message for the record, unless it says otherwise.

native-history:
  purpose: history
  attribute: ptah.history
  marker: stokaro/ptah-ydb-plugin/history-v1/native
  max_record_bytes: 3145728
  layout:
    key: [version]
    columns:
      version: {type: Int64}
      revision: {type: String, holds: record}
  former_name: schema_migrations
  former_layout:
    key: [version]
    columns:
      version: {type: Int64}
      description: {type: Utf8}
      applied_at: {type: Timestamp, holds: time}
      state: {type: Utf8, holds: state_and_direction}
      applied: {type: Int64}
      total: {type: Int64}
      error: {type: Utf8, nullable: true, holds: field_or_null}
      error_stmt: {type: Utf8, nullable: true, holds: field_or_null, field: error_statement}
      execution_time_ms: {type: Int64, holds: milliseconds, field: execution_nanoseconds}
      checksum: {type: Utf8}

atlas-history:
  purpose: history
  attribute: ptah.history
  marker: stokaro/ptah-ydb-plugin/history-v1/atlas
  max_record_bytes: 3145728
  layout:
    key: [version]
    columns:
      version: {type: Utf8}
      revision: {type: String, holds: record}
  former_name: atlas_schema_revisions
  former_layout:
    key: [version]
    columns:
      version: {type: Utf8}
      description: {type: Utf8}
      type: {type: Int64, field: atlas_type}
      applied: {type: Int64}
      total: {type: Int64}
      executed_at: {type: Timestamp, holds: time, field: applied_at}
      execution_time: {type: Int64, field: execution_nanoseconds}
      error: {type: Utf8, nullable: true}
      error_stmt: {type: Utf8, nullable: true, field: error_statement}
      hash: {type: Utf8, field: checksum}
      partial_hashes: {type: Utf8, nullable: true, holds: json_list}
      operator_version: {type: Utf8}

log:
  purpose: log
  attribute: ptah.metadata
  marker: stokaro/ptah-ydb-plugin/metadata-v1/log
  max_record_bytes: 3145728
  layout:
    key: [run_id, sequence]
    columns:
      run_id: {type: Utf8}
      sequence: {type: Int64}
      record: {type: String, holds: record}
  former_name: schema_migrations_log
  former_layout:
    key: [run_id, seq]
    columns:
      run_id: {type: Utf8}
      seq: {type: Int64, field: sequence}
      operation: {type: Utf8}
      version: {type: Int64}
      state: {type: Utf8}
      actor: {type: Utf8, nullable: true, holds: field_or_null}
      actor_source: {type: Utf8}
      checksum: {type: Utf8, nullable: true, holds: field_or_null}
      logged_at: {type: Timestamp, holds: time, field: at}
      error: {type: Utf8, nullable: true, holds: field_or_null}

tags:
  purpose: tag
  attribute: ptah.metadata
  marker: stokaro/ptah-ydb-plugin/metadata-v1/tags
  max_record_bytes: 3145728
  layout:
    key: [name]
    columns:
      name: {type: Utf8}
      record: {type: String, holds: record}
  former_name: ptah_migration_tags
  former_layout:
    key: [tag]
    columns:
      tag: {type: Utf8, field: name}
      version: {type: Int64}
      recorded_at: {type: Timestamp, holds: time}

repeatables:
  purpose: repeatable
  attribute: ptah.repeatable
  marker: stokaro/ptah-ydb-plugin/repeatable-v1
  max_record_bytes: 65536
  layout:
    key: [identity]
    columns:
      identity: {type: Utf8}
      row: {type: String, holds: record}
      body: {type: String, holds: body}
