coordination_nodes:
  leader:
    schema: jobs
    heartbeat: PT1S
