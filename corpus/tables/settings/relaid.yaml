tables:
  visits:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      seen: {type: Timestamp}
    uniform_partitions: 8
