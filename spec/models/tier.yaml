record: Tier
about: What happens to a row at an age.
noun: tier
placement: part
settings:
  interval:
    type: duration
    min: PT0S
    required: true
  external_source:
    type: text
    requires: tiered_ttl
    about: The absolute path of the data source that takes the row; without one, it is deleted.
