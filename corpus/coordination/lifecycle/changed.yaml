coordination_nodes:
  leader:
    schema: case_dir
    self_check_period: PT3S
    session_grace_period: PT20S
