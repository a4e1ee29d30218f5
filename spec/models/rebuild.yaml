record: RebuildStage
about: One of the steps of a rebuild that only a rebuild has.
noun: rebuild
placement: step
owner: table
settings:
  stage:
    type: choice
    record: Stage
    values: {settle: settle, create: create, copy: copy, retire: retire, promote: promote, drop: drop}
    required: true
  fresh:
    type: text
    required: true
    about: The name, in the table's directory, under which the new table is filled.
  retired:
    type: text
    required: true
    about: The name that the old table has between the swap and its drop.
  held:
    type: record
    of: table
    required: true
  built:
    type: record
    of: table
    required: true
  grants:
    type: sequence
    of: table-grant
    about: What the text form gives the new table after the drop. A direct apply copies what it finds.
