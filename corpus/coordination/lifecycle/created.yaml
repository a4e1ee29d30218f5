coordination_nodes:
  leader:
    schema: case_dir
    self_check_period: PT3S
    read_consistency_mode: STRICT
