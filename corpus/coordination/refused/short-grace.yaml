coordination_nodes:
  leader:
    schema: jobs
    self_check_period: PT4S
    session_grace_period: PT4.5S
