tables:
  settings:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      flag: {type: Bool, default: "yes"}
      tiny: {type: Int8, default: "-128"}
      plain: {type: Int32, default: "+05"}
      big: {type: Int64, default: "9223372036854775807"}
      byte: {type: Uint8, default: "255"}
      word: {type: Uint32, default: "7"}
      huge: {type: Uint64, default: "18446744073709551615"}
      single: {type: Float, default: "0.1"}
      million: {type: Double, default: "1000000"}
      money: {type: "Decimal(22,9)", default: "-01.50"}
      label: {type: Utf8, default: "it's новый"}
      blank: {type: Utf8, default: ""}
      raw: {type: String, default: "abc"}
      tree: {type: Json, default: "[1]"}
      guid: {type: Uuid, default: "0A1B2C3D-4E5F-6071-8293-A4B5C6D7E8F9"}
      day: {type: Date, default: "2031-05-06"}
      second: {type: Datetime, default: "2031-05-06 10:00:00+03"}
      instant: {type: Timestamp, default: "2031-05-06T07:00:00.250Z"}
      span: {type: Interval, default: "PT26H"}
