# The tables in which Ptah keeps its own records. Every name and byte is fixed: a
# database must move between this provider, the Go provider and Ptah's former built-in engine.
#
# A store is created with its layout and one attribute, whose value is the marker. Its former layout
# has no attribute and is never created, only continued. A column holds the field of its own name in
# the contract's message for the record, unless it says otherwise.
#
# A store with a root name has that path in every database, and no attribute.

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
seeds:
  purpose: seeds
  root_name: schema_seeds
  layout:
    key: [seed_path]
    columns:
      seed_path: {type: Utf8, field: path}
      env: {type: Utf8}
      checksum: {type: Utf8}
      applied_at: {type: Timestamp, holds: time}
embedding-generations:
  purpose: embeddings
  root_name: ptah_embedding_generation
  layout:
    key: [identity]
    columns:
      identity: {type: Utf8}
      spec_digest: {type: Utf8}
      spec_document: {type: Utf8}
      name: {type: Utf8, nullable: true, holds: field_or_null}
      reproducibility: {type: Utf8}
      reproducibility_reason: {type: Utf8, nullable: true, holds: field_or_null}
      resolved_model: {type: Utf8, nullable: true, holds: field_or_null}
      dimension: {type: Int32}
      target_schema: {type: Utf8}
      target_table: {type: Utf8}
      target_column: {type: Utf8}
      source_schema: {type: Utf8}
      source_table: {type: Utf8}
      consistency_mode: {type: Utf8}
      created_at: {type: Timestamp, holds: moment}
      retired_at: {type: Timestamp, nullable: true, holds: moment}
      verified_at: {type: Timestamp, nullable: true, holds: moment}
      maintained_until: {type: Timestamp, nullable: true, holds: moment}
embedding-runs:
  purpose: embeddings
  root_name: ptah_embedding_run
  layout:
    key: [id]
    columns:
      id: {type: Utf8}
      spec_digest: {type: Utf8}
      generation_identity: {type: Utf8}
      environment: {type: Utf8}
      source: {type: Utf8}
      target: {type: Utf8}
      provider_profile: {type: Utf8}
      resolved_model: {type: Utf8, nullable: true, holds: field_or_null}
      ptah_version: {type: Utf8}
      policy_digest: {type: Utf8}
      phase: {type: Utf8}
      status: {type: Utf8}
      lease_owner: {type: Utf8, nullable: true, holds: field_or_null}
      lease_expires: {type: Timestamp, nullable: true, holds: moment}
      fencing_token: {type: Int64}
      snapshot_done: {type: Bool}
      snapshot_watermark: {type: Utf8, nullable: true, holds: field_or_null}
      catch_up_watermark: {type: Utf8, nullable: true, holds: field_or_null}
      cursor: {type: Utf8, nullable: true, holds: json_list_or_null}
      rows_scanned: {type: Int64, field: progress.rows_scanned}
      rows_embedded: {type: Int64, field: progress.rows_embedded}
      rows_skipped: {type: Int64, field: progress.rows_skipped}
      rows_deleted: {type: Int64, field: progress.rows_deleted}
      batches_committed: {type: Int64, field: progress.batches_committed}
      provider_prompt_tokens: {type: Int64, field: progress.provider_prompt_tokens}
      provider_total_tokens: {type: Int64, field: progress.provider_total_tokens}
      provider_usage_batches: {type: Int64, field: progress.provider_usage_batches}
      retry_count: {type: Int32, field: progress.retry_count}
      verification_ref: {type: Utf8, nullable: true, holds: field_or_null}
      cutover_plan_ref: {type: Utf8, nullable: true, holds: field_or_null}
      approval_ref: {type: Utf8, nullable: true, holds: field_or_null}
      active_pointer: {type: Utf8, nullable: true, holds: field_or_null}
      rollback_eligible: {type: Bool}
      failure_class: {type: Utf8, nullable: true, holds: field_or_null}
      failure_detail: {type: Utf8, nullable: true, holds: field_or_null}
      created_at: {type: Timestamp, holds: moment}
      updated_at: {type: Timestamp, holds: moment}
embedding-events:
  purpose: embeddings
  root_name: ptah_embedding_event
  layout:
    key: [run_id, sequence]
    columns:
      sequence: {type: Int64}
      run_id: {type: Utf8}
      kind: {type: Utf8}
      at: {type: Timestamp, holds: moment}
      actor: {type: Utf8, nullable: true, holds: field_or_null}
      fencing_token: {type: Int64}
      from_phase: {type: Utf8, nullable: true, holds: field_or_null}
      to_phase: {type: Utf8, nullable: true, holds: field_or_null}
      detail: {type: Utf8, nullable: true, holds: field_or_null}
      rows_scanned: {type: Int64, field: counts.rows_scanned}
      rows_embedded: {type: Int64, field: counts.rows_embedded}
      rows_skipped: {type: Int64, field: counts.rows_skipped}
      rows_deleted: {type: Int64, field: counts.rows_deleted}
      batches_committed: {type: Int64, field: counts.batches_committed}
embedding-pointers:
  purpose: embeddings
  root_name: ptah_embedding_pointer
  layout:
    key: [target_schema, target_table]
    columns:
      target_schema: {type: Utf8}
      target_table: {type: Utf8}
      active_generation: {type: Utf8}
      previous_generation: {type: Utf8, nullable: true, holds: field_or_null}
      cut_over_at: {type: Timestamp, holds: moment}
      cut_over_by: {type: Utf8, nullable: true, holds: field_or_null}
      plan_digest: {type: Utf8, nullable: true, holds: field_or_null}
