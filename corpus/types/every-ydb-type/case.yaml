about: Every type that all release lines store reads back as declared, from YAML and from YQL.
answers:
  written_from:
    - Schema observations
    - Native row-table creation
    - SQL schema reading
database: true
steps:
  - run: schema apply --schema-file schema.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/kinds` (
          `id` Uint64 NOT NULL,
          `a_bool` Bool,
          `a_int8` Int8,
          `a_int16` Int16,
          `a_int32` Int32,
          `a_int64` Int64,
          `a_uint8` Uint8,
          `a_uint16` Uint16,
          `a_uint32` Uint32,
          `a_uint64` Uint64,
          `a_float` Float,
          `a_double` Double,
          `a_decimal` Decimal(22,9),
          `a_dynumber` DyNumber,
          `a_string` String,
          `a_utf8` Utf8,
          `a_json` Json,
          `a_jsondocument` JsonDocument,
          `a_yson` Yson,
          `a_uuid` Uuid,
          `a_date` Date,
          `a_datetime` Datetime,
          `a_timestamp` Timestamp,
          `a_interval` Interval,
          PRIMARY KEY (`id`)
      );
  - run: schema apply --schema-file schema.sql --dry-run
    statements: ""
