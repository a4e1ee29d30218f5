tables:
  orders:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
    changefeeds:
      updates:
        mode: NEW_IMAGE
        format: JSON
        retention_period: PT12H
        user_sids: false
        consumers:
          search: {supported_codecs: [gzip]}
          billing: {important: true}
      keys: {mode: keys_only, format: json, initial_scan: true, topic_min_active_partitions: 2}
