tables:
  kinds:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      a_bool: {type: Bool}
      a_int8: {type: Int8}
      a_int16: {type: Int16}
      a_int32: {type: Int32}
      a_int64: {type: Int64}
      a_uint8: {type: Uint8}
      a_uint16: {type: Uint16}
      a_uint32: {type: Uint32}
      a_uint64: {type: Uint64}
      a_float: {type: Float}
      a_double: {type: Double}
      a_decimal: {type: "Decimal(22,9)"}
      a_dynumber: {type: DyNumber}
      a_string: {type: String}
      a_utf8: {type: Utf8}
      a_json: {type: Json}
      a_jsondocument: {type: JsonDocument}
      a_yson: {type: Yson}
      a_uuid: {type: Uuid}
      a_date: {type: Date}
      a_datetime: {type: Datetime}
      a_timestamp: {type: Timestamp}
      a_interval: {type: Interval}
