# What a target can do. `since` is the first release line that has the capability with its default
# feature flags; without it, no line has. feature-flags.yaml says which flags override a line.

# Every session states these, and only these may gate a setting.
session:
  add_column_with_default: {since: "26.1"}
  alter_column_default: {since: "26.2"}
  async_replication: {since: "25.1"}
  changefeed_schema_changes: {since: "25.3"}
  changefeed_topic_auto_partitioning: {since: "25.2"}
  changefeed_user_sids: {since: "26.1"}
  changefeeds: {since: "25.1"}
  column_family_cache_mode: {since: "25.4"}
  common_table_expressions: {}
  coordination_nodes: {since: "25.1"}
  correlated_subqueries: {}
  database_grants: {since: "25.1"}
  ddl_inside_transaction: {}
  document_type_defaults: {since: "25.3"}
  external_data_source_secret_paths: {since: "25.4"}
  external_data_sources: {}
  external_object_replace: {}
  full_text_indexes: {since: "26.2"}
  group_principals: {since: "25.1"}
  index_rename: {since: "25.1"}
  local_bloom_indexes: {since: "26.2"}
  local_min_max_indexes: {}
  local_ngram_indexes: {since: "26.2"}
  migration_statement_timeout: {since: "25.1"}
  non_equi_joins: {}
  offset_without_limit: {}
  parameterized_decimal: {since: "25.2"}
  relative_grant_paths: {since: "26.1"}
  replication_secret_paths: {since: "25.4"}
  resource_pools: {}
  returning_clause: {since: "25.3"}
  role_management: {since: "25.1"}
  role_membership: {since: "25.1"}
  secrets: {since: "25.4"}
  serial_columns: {since: "25.1"}
  serial_sequence_keeps_range: {}
  serial_sequence_options: {since: "25.1"}
  small_integer_defaults: {since: "25.2"}
  streaming_queries: {}
  tiered_ttl: {}
  topic_consumer_availability_period: {since: "25.4"}
  topics: {since: "25.1"}
  transactional_ddl: {}
  transfers: {since: "25.2"}
  unique_constraints: {}
  unique_index_on_existing_table: {}
  vector_bit_type: {since: "26.1"}
  vector_index_maintained_on_write: {since: "25.3"}
  vector_indexes: {since: "25.2"}
  wide_date_time_types: {since: "25.2"}

# A session states these to a host that carries common objects.
common:
  comment_attributes: {since: "25.1"}
  constraint_comments: {}
  create_or_replace_view: {}
  index_comments: {}
  materialized_view_comments: {}
  materialized_views: {}
  role_comments: {}
  schema_comments: {}
  sequence_comments: {}
  view_comments: {since: "25.1"}
  views: {since: "25.1"}

# Only Describe states these. The host reads them from there even when it is connected.
offline:
  add_constraint_not_valid: {}
  advisory_locks: {}
  alter_column_drop_not_null: {since: "25.1"}
  alter_column_set_not_null: {}
  alter_column_type: {}
  alter_generated_column_expression: {}
  alter_table_algorithm_lock: {}
  async_indexes: {since: "25.1"}
  backup_collections: {}
  catalog_check_constraint_table_name: {}
  catalog_default_privileges: {}
  catalog_dependencies: {}
  catalog_partitions: {}
  catalog_recursive_cte: {}
  catalog_row_statistics: {}
  catalog_trigger_definitions: {}
  catalog_vector_info: {}
  catalog_view_dependencies: {}
  check_constraints: {}
  check_constraints_enforced: {}
  check_grant_statement: {}
  column_families: {since: "25.1"}
  column_store_tables: {since: "25.1"}
  composite_types: {}
  continuous_aggregates: {}
  create_index_concurrently: {}
  create_index_statement: {}
  create_or_replace_trigger: {}
  deferrable_constraints: {}
  deferrable_keys: {}
  domain_comments: {}
  domain_types: {}
  drop_check_clause: {}
  drop_constraint_generic: {}
  drop_constraint_if_exists: {}
  drop_index_concurrently: {}
  drop_index_if_exists: {}
  enum_custom_type: {}
  enum_inline_column: {}
  expression_defaults: {}
  extension_comments: {}
  foreign_key_delete_column_list: {}
  foreign_key_match_full: {}
  foreign_key_match_partial: {}
  foreign_keys: {}
  foreign_keys_create_backing_index: {}
  foreign_keys_require_indexed_reference: {}
  foreign_keys_require_unique_reference: {}
  function_comments: {}
  functions: {}
  generated_columns: {}
  hypertables: {}
  index_covering_columns: {since: "25.1"}
  index_include_spgist: {}
  index_partitioning: {since: "25.1"}
  invisible_indexes: {}
  key_bloom_filter: {since: "25.1"}
  migration_lock_timeout: {}
  named_not_null_constraints: {}
  not_enforced_checks: {}
  not_enforced_foreign_keys: {}
  object_existence_guards: {since: "25.1"}
  partitioning_options: {since: "25.1"}
  policy_comments: {}
  postgres_catalog_functions: {}
  primary_key_alterable: {}
  primary_key_required: {since: "25.1"}
  procedure_comments: {}
  procedures: {}
  range_types: {}
  read_replicas: {since: "25.1"}
  rename_column_clause: {}
  rename_table: {since: "25.1"}
  routine_replacement_resets_definer: {}
  row_deletion_policy: {since: "25.1"}
  row_deletion_policy_epoch_column: {since: "25.1"}
  row_level_security: {}
  row_level_ttl: {}
  sequence_start_counter_only: {}
  sequences: {}
  show_routine_privilege: {}
  trigger_comments: {}
  triggers: {}
  type_comments: {}
  unique_nulls_distinct_clause: {}
  xml_type: {}

# Ptah has no name for these, so they are never stated to it.
own:
  column_table_bool: {since: "25.4"}
  # YDB documents these two types for column tables only after 26.1.
  column_table_interval_and_dynumber: {since: "26.2"}
  # Until a fix of February 2026, the scheme shard crashes when one request moves a table to the
  # place of another that lacks an index of the same name.
  table_swap_with_new_indexes: {since: "26.2"}
