resource_pools:
  reporting: {concurrent_query_limit: 10}
