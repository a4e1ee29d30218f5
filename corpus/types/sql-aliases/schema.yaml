tables:
  aliases:
    columns:
      id: {type: Uint64, primary: true}
      flag: {type: BOOLEAN}
      tiny: {type: TINYINT}
      small: {type: SMALLINT}
      medium: {type: MEDIUMINT}
      plain: {type: integer}
      big: {type: BIGINT}
      eight_bytes: {type: INT8}
      eight_bits: {type: Int8}
      tiny_unsigned: {type: TINYINT UNSIGNED}
      big_unsigned: {type: BIGINT UNSIGNED}
      single: {type: REAL}
      sql_float: {type: FLOAT}
      ydb_float: {type: Float}
      narrow_float: {type: FLOAT(24)}
      wide_float: {type: FLOAT(25)}
      exact: {type: "NUMERIC(12, 3)"}
      whole: {type: DECIMAL(7)}
      sql_string: {type: STRING}
      ydb_string: {type: String}
      bounded: {type: VARCHAR(40)}
      raw: {type: BYTEA}
      document: {type: JSONB}
      guid: {type: UNIQUEIDENTIFIER}
