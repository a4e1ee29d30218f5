coordination_nodes:
  ptah_locks: {}
