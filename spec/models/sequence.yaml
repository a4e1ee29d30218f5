record: SerialSequence
about: The sequence that numbers a Serial column.
noun: sequence
placement: part
settings:
  start:
    type: count
    min: -9223372036854775807
    required: true
  increment:
    type: count
    min: -9223372036854775807
    required: true
  database:
    type: text
    about: The database of the plan, since ALTER SEQUENCE takes only an absolute path.
  restart:
    type: count
    min: -9223372036854775807
    observed_only: true
    about: The value of the last RESTART, which YDB repeats at every later ALTER SEQUENCE.
