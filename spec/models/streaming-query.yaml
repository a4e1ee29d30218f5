record: StreamingQuery
about: A query that runs without end over the messages of topics.
noun: streaming query
display_name: YDB streaming queries
placement: path
requires: streaming_queries
sources: {yaml: streaming_queries, go: "ptah:schema:streamingquery", yql: STREAMING QUERY}
scope: {selector: streaming_query, grant: STREAMING QUERY, header: streaming_query}
settings:
  text:
    type: text
    required: true
    native: Text
  run:
    type: boolean
    default: true
    native: Run
  resource_pool:
    type: text
    default: default
    native: ResourcePool
  allow_state_reset:
    type: boolean
    default: false
    about: Lets a plan change the text, which discards the query's checkpoints. YDB does not keep it.
counts:
  streaming_queries: {help: Standalone streaming queries}
sample:
  beside:
    topics: {source: {}, sink: {}}
  declared: {text: INSERT INTO sink SELECT * FROM source;}
  changed: {text: INSERT INTO sink SELECT Data FROM source;, allow_state_reset: true}
predecessors:
  - {representation: desired, digest: 447c2e5e18aa2690be7007e0e44c49907a4d173325f8167fa1cc9a2c92ce1d8f}
  - {representation: observed, digest: 046bd20ca696b0f1b9b3d9d0a9a7830a416679a3c28bede6f2c217323e8a0944}
