# What a declared column type means on YDB. docs/types.md has the rules around this table.

# Written exactly so, these are YDB's own types. In any other case they are the SQL names below.
native: [String, Int8, Float, Date, Datetime, Timestamp, Interval]

# A name takes no arguments unless its entry says which. One that widens is the type's wide
# counterpart on a target that has the wide date and time types.
aliases:
  - {names: [BOOL, BOOLEAN], type: Bool}
  - {names: [TINYINT, INT1], type: Int8, arguments: display_width}
  - {names: [SMALLINT, INT2, INT16], type: Int16, arguments: display_width}
  - {names: [INT, INTEGER, INT3, INT4, MEDIUMINT, INT32], type: Int32, arguments: display_width}
  - {names: [BIGINT, INT8, INT64], type: Int64, arguments: display_width}
  - {names: [TINYINT UNSIGNED, UINT8], type: Uint8, arguments: display_width}
  - {names: [SMALLINT UNSIGNED, UINT16], type: Uint16, arguments: display_width}
  - names: [INT UNSIGNED, INTEGER UNSIGNED, MEDIUMINT UNSIGNED, UINT32]
    type: Uint32
    arguments: display_width
  - {names: [BIGINT UNSIGNED, UINT64], type: Uint64, arguments: display_width}
  - {names: [REAL, FLOAT4], type: Float}
  - {names: [FLOAT], type: Double, arguments: binary_precision}
  - {names: [DOUBLE, FLOAT8, DOUBLE PRECISION], type: Double}
  - {names: [DECIMAL, NUMERIC, DEC], type: Decimal, arguments: precision_and_scale}
  - {names: [DYNUMBER], type: DyNumber}
  - {names: [TEXT, TINYTEXT, MEDIUMTEXT, LONGTEXT, CLOB, NCLOB, NTEXT, UTF8, STRING], type: Utf8}
  - names: [VARCHAR, CHARACTER VARYING, NVARCHAR, NATIONAL CHARACTER VARYING, VARCHAR2, NVARCHAR2,
      CHAR, CHARACTER, NCHAR, BPCHAR]
    type: Utf8
    arguments: length
  - {names: [BYTES, BYTEA, BLOB, TINYBLOB, MEDIUMBLOB, LONGBLOB], type: String}
  - {names: [BINARY, VARBINARY, RAW], type: String, arguments: length}
  - {names: [VECTOR], type: String, arguments: dimension}
  - {names: [JSON], type: Json}
  - {names: [JSONB, JSONDOCUMENT], type: JsonDocument}
  - {names: [YSON], type: Yson}
  - {names: [UUID, UNIQUEIDENTIFIER], type: Uuid}
  - {names: [DATE], type: Date, widens: true}
  - {names: [INTERVAL], type: Interval, widens: true}
  - names: [TIMESTAMP, TIMESTAMPTZ, TIMESTAMP WITH TIME ZONE, TIMESTAMP WITHOUT TIME ZONE, DATETIME,
      DATETIME2]
    type: Timestamp
    arguments: fraction_digits
    widens: true
  - {names: [DATE32], type: Date32, requires: wide_date_time_types}
  - {names: [DATETIME64], type: Datetime64, requires: wide_date_time_types}
  - {names: [TIMESTAMP64], type: Timestamp64, requires: wide_date_time_types}
  - {names: [INTERVAL64], type: Interval64, requires: wide_date_time_types}
  - {names: [SMALLSERIAL, SERIAL2], type: Int16, serial: true, requires: serial_columns}
  - {names: [SERIAL, SERIAL4], type: Int32, serial: true, requires: serial_columns}
  - {names: [BIGSERIAL, SERIAL8], type: Int64, serial: true, requires: serial_columns}

# Names refused on every release line, each with what to do instead.
refused:
  - names: [TIME, TIMETZ, TIME WITH TIME ZONE, TIME WITHOUT TIME ZONE]
    advice: YDB has no time of day; store the time since midnight as an Interval
  - names: [TZDATE, TZDATETIME, TZTIMESTAMP, TZDATE32, TZDATETIME64, TZTIMESTAMP64]
    advice: YDB's tables cannot store a type with a time zone; store a Timestamp and the zone apart
  - names: [INET, CIDR, MACADDR, MACADDR8]
    advice: YDB has no network address types; store the address as Utf8
  - names: [POINT, LINE, LSEG, BOX, PATH, POLYGON, CIRCLE, GEOMETRY, GEOGRAPHY]
    advice: YDB has no geometry types; store an encoding such as WKB as String
  - names: [INT4RANGE, INT8RANGE, NUMRANGE, TSRANGE, TSTZRANGE, DATERANGE, INT4MULTIRANGE,
      INT8MULTIRANGE, NUMMULTIRANGE, TSMULTIRANGE, TSTZMULTIRANGE, DATEMULTIRANGE]
    advice: YDB has no range types; store the bounds in two columns
  - {names: [XML], advice: YDB has no XML type; store the document as Utf8}
  - {names: [MONEY, SMALLMONEY], advice: YDB has no money type; declare a DECIMAL}
  - {names: [BIT, VARBIT, BIT VARYING], advice: YDB has no bit strings; declare Bool or String}
  - {names: [TSVECTOR, TSQUERY], advice: YDB has no text search types; index a Utf8 column}
  - {names: [HSTORE], advice: YDB has no key-value type; declare JsonDocument}
  - {names: [CITEXT], advice: YDB compares text by its bytes; store it case-folded as Utf8}
  - {names: [YEAR], advice: YDB has no year type; declare Uint16}
  - {names: [ENUM, SET], advice: YDB has no enumerated column types; declare Utf8}
  - {names: [HALFVEC, SPARSEVEC], advice: YDB has no half-precision or sparse vectors; declare VECTOR}

# The other names that YQL itself has for a type. They hold in a YQL schema, in any case.
yql_aliases:
  - {names: [TINYINT], type: Int8}
  - {names: [SMALLINT], type: Int16}
  - {names: [INT, INTEGER], type: Int32}
  - {names: [BIGINT], type: Int64}
  - {names: [TEXT], type: Utf8}
  - {names: [BYTES, VARCHAR], type: String}
  - {names: [JSON_DOCUMENT], type: JsonDocument}

# The types that take a default only on a target with a capability.
default_needs:
  - {type: Int16, requires: small_integer_defaults}
  - {type: Uint16, requires: small_integer_defaults}
  - {type: JsonDocument, requires: document_type_defaults}
  - {type: DyNumber, requires: document_type_defaults}
