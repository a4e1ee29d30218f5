coordination_nodes:
  ptah_locks: {schema: jobs}
