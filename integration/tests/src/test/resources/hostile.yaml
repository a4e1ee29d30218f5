# Every position in which a schema holds a name or a text of its author's. HostileSchema fills it.
# <name:ALPHABET> is a slot, and with ! its text changes between two plans. <name> repeats a slot.
# After a bar: string and ticks escape the text for YQL, and dotted quotes it for Ptah.
tables:
  rows:
    name: "<rowtable:NAME>"
    schema: "<directory:NAME>"
    comment: "<tablecomment:TEXT!>"
    columns:
      id: {type: Int64, primary: true}
      note:
        name: "<notecolumn:WORD>"
        type: Utf8
        comment: "<columncomment:TEXT!>"
      bytes: {type: String}
    indexes:
      by_note:
        name: "<globalindex:NAME>"
        fields: ["<notecolumn>"]
        comment: "<indexcomment:TEXT!>"
      by_text: {name: "<renamedindex:NAME!>", fields: [bytes]}
    column_families:
      "<family:TEXT>": {compression: lz4, fields: [bytes]}
    changefeeds:
      "<feed:NAME>":
        mode: NEW_IMAGE
        format: JSON
        consumers:
          "<feedconsumer:LABEL!>": {}
  defaults:
    columns:
      id: {type: Int64, primary: true}
      text: {type: Utf8, default: "<textdefault:TEXT!>"}
      bytes: {type: String, default: "<bytesdefault:TEXT!>"}
  serials:
    name: "<serialtable:NAME>"
    columns:
      id: {type: BigSerial, primary: true, identity_start: 5}
  vectors:
    columns:
      id: {type: Int64, primary: true}
      v: {type: String}
    indexes:
      near:
        name: "<vectorindex:NAME!>"
        fields: [v]
        type: vector_kmeans_tree
        distance: cosine
        vector_type: float
        vector_dimension: 2
        levels: 1
        clusters: 2
  columns:
    name: "<columntable:NAME>"
    column_store: {}
    columns:
      id: {type: Int64, primary: true}
      value: {name: "<storedcolumn:WORD>", type: Int64}
    indexes:
      bloom: {name: "<localindex:NAME!>", fields: ["<storedcolumn>"], type: bloom_filter}
  mirrored:
    name: "<replicated:NAME>"
    columns:
      id: {type: Uint64, primary: true}
  received:
    name: "<transfertable:NAME>"
    columns:
      id: {type: Uint64, primary: true}
      text: {type: Utf8}
views:
  notes:
    name: "<directory|dotted>.<viewname:NAME|dotted>"
    body: "SELECT '<viewliteral:TEXT!|string>' AS x FROM `<directory|ticks>/<rowtable|ticks>`"
    comment: "<viewcomment:TEXT!>"
topics:
  events:
    name: "<topicname:NAME>"
    schema: "<directory>"
    consumers:
      "<topicconsumer:LABEL!>": {}
      "<transferconsumer:LABEL>": {}
  sink: {name: "<sinktopic:NAME>"}
coordination_nodes:
  locks: {name: "<nodename:NAME>", schema: "<directory>"}
secrets:
  password: {name: "<secretname:NAME>", schema: "<directory>", value_env: PTAH_SECRET_VALUE}
external_data_sources:
  bucket:
    name: "<datasource:NAME>"
    schema: "<directory>"
    source_type: ObjectStorage
    location: "<sourcelocation:TEXT!>"
    auth_method: NONE
  warehouse:
    source_type: PostgreSQL
    auth_method: BASIC
    options: {LOGIN: "<login:TEXT!>", PASSWORD_SECRET_PATH: "<directory>/<secretname>"}
external_tables:
  files:
    name: "<externaltable:NAME>"
    data_source: "<directory>/<datasource>"
    location: "<tablelocation:TEXT!>"
    columns: [{name: "<externalcolumn:TEXT>", type: Utf8}]
    options: {FORMAT: csv_with_names, FILE_PATTERN: "<tableoption:TEXT!>"}
resource_pools:
  pool: {name: "<poolname:NAME>", concurrent_query_limit: 5}
# Ptah takes no grant from YQL on a pool whose name has a dot, a quote or a bracket.
  granted: {name: "granted$p;--", resource_weight: 1}
resource_pool_classifiers:
  classifier:
    name: "<classifier:NAME>"
    resource_pool: "<poolname>"
    member_name: "<member:TEXT!>"
    rank: 10
streaming_queries:
  copy:
    name: "<streamingquery:NAME>"
    resource_pool: "<poolname>"
    allow_state_reset: true
    text: "INSERT INTO `<sinktopic|ticks>` SELECT '<queryliteral:TEXT!|string>' FROM `<directory|ticks>/<topicname|ticks>`;"
async_replications:
  mirror:
    name: "<replication:NAME>"
    connection_string: grpc://localhost:2136/?database=/local
    user: "<replicator:TEXT>"
    password_secret_path: "<directory>/<secretname>"
    items: [{source: "<replicated>", target: "<replica:NAME>"}]
  named:
    connection_string: grpc://localhost:2136/?database=/local
    token_secret_name: "<tokensecret:TEXT>"
    items: [{source: "<replicated>", target: other}]
transfers:
  ingest:
    name: "<transfername:NAME>"
    source: "<directory>/<topicname>"
    target: "<transfertable>"
    consumer: "<transferconsumer>"
    using: "($m) -> { return [<| id: $m._offset, text: '<lambdaliteral:TEXT!|string>' |>]; }"
roles:
  "<groupname:WORD>": {group: true}
  "<username:WORD>": {login: true, member_of: ["<groupname>"]}
grants:
  table: {role: "<groupname>", privileges: [SELECT ROW], on_table: "<directory|dotted>.<rowtable|dotted>"}
  view: {role: "<groupname>", privileges: [SELECT ROW], on_table: "<directory|dotted>.<viewname|dotted>"}
  directory: {role: "<username>", privileges: [LIST], on_schema: "<directory>"}
  topic: {role: "<username>", privileges: [SELECT ROW], on_topic: "<directory|dotted>.<topicname|dotted>"}
  pool: {role: "<username>", privileges: [SELECT ROW], on_resource_pool: "granted$p;--"}
