# A small shop: three tables, a topic for order events and a coordination node for its workers.
tables:
  customers:
    schema: shop
    columns:
      id: {type: Uuid, primary: true}
      email: {type: TEXT, not_null: true, unique: true}
      name: {type: TEXT}
      registered_at: {type: TIMESTAMP, not_null: true}

  orders:
    schema: shop
    primary_key: [customer_id, id]
    columns:
      customer_id: {type: Uuid}
      id: {type: Uint64}
      status: {type: TEXT, not_null: true, default: new}
      total: {type: "DECIMAL(22,9)", not_null: true, default: 0}
      items: {type: JSONB}
      placed_at: {type: TIMESTAMP, not_null: true}
    indexes:
      orders_by_status:
        fields: [status, placed_at]
        include: [total]
        type: async
    auto_partitioning_by_load: ENABLED
    auto_partitioning_min_partitions_count: 4

  carts:
    schema: shop
    columns:
      customer_id: {type: Uuid, primary: true}
      items: {type: JSONB}
      touched_at: {type: TIMESTAMP, not_null: true}
    platform:
      ydb:
        row_deletion_column: touched_at
        row_deletion_interval: P30D

topics:
  order_events:
    schema: shop
    min_active_partitions: 2
    retention_period: PT36H
    consumers:
      billing: {important: true}
      search: {}

coordination_nodes:
  workers:
    schema: shop
    read_consistency_mode: strict
