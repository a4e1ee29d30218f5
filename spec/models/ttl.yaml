record: TableTtl
about: The one TTL a table has, however it was declared.
noun: TTL
placement: step
owner: table
settings:
  column:
    type: text
    required: true
  unit:
    type: choice
    record: EpochUnit
  tiers:
    type: sequence
    of: tier
  run_interval:
    type: duration
    min: PT1S
    observed_only: true
    about: Present when it is not YDB's own.
