coordination_nodes:
  leader:
    schema: jobs
    self_check_period: PT0.4S
