# What exports and HCL need beyond the models and claims.yaml. docs/formats.md has the rules.

# The models that an HCL file of the Go provider speaks for. Such a file is silent about every other
# model because it had no words for it, so only an export of this provider may claim those.
hcl_of_go_provider: [coordination-node, index-properties]

# Where a Go export writes the directives of standalone objects, in order. The others follow the
# last of after_views.
go_order:
  after_views:
    - ptah:schema:topic
    - ptah:schema:secret
    - ptah:schema:externaldatasource
    - ptah:schema:externaltable
    - ptah:schema:streamingquery
  after_privileges:
    - ptah:schema:resourcepool
    - ptah:schema:resourcepool:classifier
    - ptah:schema:coordinationnode

# The type of an exported Go field: what the database/sql driver of ydb-go-sdk scans a column into.
go_types:
  - {go: bool, of: [Bool]}
  - {go: int8, of: [Int8]}
  - {go: int16, of: [Int16]}
  - {go: int32, of: [Int32]}
  - {go: int64, of: [Int64]}
  - {go: uint8, of: [Uint8]}
  - {go: uint16, of: [Uint16]}
  - {go: uint32, of: [Uint32]}
  - {go: uint64, of: [Uint64]}
  - {go: float32, of: [Float]}
  - {go: float64, of: [Double]}
  - {go: string, of: [Utf8, Json, JsonDocument, DyNumber, Uuid]}
  - {go: "[]byte", of: [String, Yson]}
  - {go: time.Time, import: time, of: [Date, Datetime, Timestamp, Date32, Datetime64, Timestamp64]}
  - {go: time.Duration, import: time, of: [Interval, Interval64]}
  - {go: types.Decimal, import: github.com/ydb-platform/ydb-go-sdk/v3/table/types, of: [Decimal]}
