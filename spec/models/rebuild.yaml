record: RebuildStage
about: One of the steps of a rebuild that only a rebuild has.
noun: rebuild
placement: step
owner: table
settings:
  stage:
    type: choice
    record: Stage
    values: {copy: copy, retire: retire, promote: promote}
    required: true
  other:
    type: text
    required: true
    about: The name, in the table's directory, of the new table or, to retire the old one, of that.
  held:
    type: record
    of: table
    required: true
  built:
    type: record
    of: table
    required: true
