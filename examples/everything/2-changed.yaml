# The same objects, nearly all of them changed.
tables:
  orders:
    schema: shop
    comment: One row for each order, paid or not
    columns:
      id: {type: Uint64, primary: true}
      customer: {type: Uint64}
      note: {type: Utf8, comment: As the customer wrote it}
      paid: {type: Bool}
    indexes:
      by_customer: {fields: [customer]}
    changefeeds:
      updates:
        mode: NEW_IMAGE
        format: JSON
        retention_period: PT12H
        consumers:
          archiver: {}
  customers:
    schema: shop
    columns:
      id: {type: Uint64, primary: true}
      name: {type: Utf8}
  order_log:
    schema: shop
    columns:
      offset: {type: Uint64, primary: true}
      message: {type: Utf8}
  readings:
    schema: shop
    columns:
      at: {type: Timestamp, primary: true}
      value: {type: Double}
    column_store:
      partitions: 2
      ttl:
        column: at
        tiers:
          - {interval: P7D, external_source: /local/storage/bucket}
          - {interval: P90D}

views:
  shop.noted_orders:
    comment: The orders that came with a note
    body: SELECT id, customer, note FROM `shop/orders` WHERE note IS NOT NULL

topics:
  clicks:
    schema: shop
    retention_period: P2D
    consumers:
      reports: {}
  visits:
    schema: shop

coordination_nodes:
  workers:
    schema: shop
    read_consistency_mode: strict

secrets:
  key:
    schema: storage
    value_env: PTAH_SECRET_STORAGE_KEY

external_data_sources:
  bucket:
    schema: storage
    source_type: ObjectStorage
    location: https://storage.example.test/shop-eu/
    auth_method: SERVICE_ACCOUNT
    options:
      SERVICE_ACCOUNT_ID: shop
      SERVICE_ACCOUNT_SECRET_PATH: storage/key

external_tables:
  prices:
    schema: storage
    data_source: storage/bucket
    location: prices/
    columns:
      - {name: item, type: Utf8, not_null: true}
      - {name: price, type: "Decimal(22,9)"}
    options: {FORMAT: csv_with_names}

streaming_queries:
  count_visits:
    schema: shop
    resource_pool: background
    text: INSERT INTO `shop/visits` SELECT Data FROM `shop/clicks`;

async_replications:
  mirror:
    schema: shop
    connection_string: grpc://localhost:2136/?database=/local
    token_secret_path: storage/key
    items:
      - {source: shop/customers, target: replica/customers}

transfers:
  archive:
    schema: shop
    source: shop/orders/updates
    consumer: archiver
    target: shop/order_log
    using: "($m) -> { return [<| offset: $m._offset, message: CAST($m._data AS Utf8) |>]; }"
    flush_interval: PT10S

resource_pools:
  background: {concurrent_query_limit: 8, resource_weight: 12.5}

resource_pool_classifiers:
  analysts: {resource_pool: background, member_name: analysts, rank: 20}
  app: {resource_pool: default, member_name: app, rank: 10}

roles:
  analysts: {group: true}
  app: {login: true, password: $PTAH_SECRET_APP, member_of: [analysts]}

grants:
  orders: {role: analysts, privileges: [SELECT ROW], on_table: shop.orders}
  noted: {role: analysts, privileges: [SELECT ROW], on_table: shop.noted_orders}
  clicks: {role: app, privileges: [SELECT], on_topic: shop.clicks}
  pool: {role: analysts, privileges: [SELECT ROW], on_resource_pool: background}
