about: SQL type names become YDB types, and the case of a name can decide which.
answers:
  written_from:
    - Common column semantics
    - Native row-table creation
steps:
  - run: schema render --dialect ydb --server-version 26.2 --schema-file schema.yaml
    statements: |
      CREATE TABLE `aliases` (
          `id` Uint64 NOT NULL,
          `flag` Bool,
          `tiny` Int8,
          `small` Int16,
          `medium` Int32,
          `plain` Int32,
          `big` Int64,
          `eight_bytes` Int64,
          `eight_bits` Int8,
          `tiny_unsigned` Uint8,
          `big_unsigned` Uint64,
          `single` Float,
          `sql_float` Double,
          `ydb_float` Float,
          `narrow_float` Float,
          `wide_float` Double,
          `exact` Decimal(12,3),
          `whole` Decimal(7,0),
          `sql_string` Utf8,
          `ydb_string` String,
          `bounded` Utf8,
          `raw` String,
          `document` JsonDocument,
          `guid` Uuid,
          PRIMARY KEY (`id`)
      );
