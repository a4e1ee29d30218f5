coordination_nodes:
  leader:
    schema: case_dir
