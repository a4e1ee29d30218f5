record: TableRemainder
about: What a table holds beyond the other models. It has no value; a read only marks it unrepresentable.
noun: unmodelled table settings
display_name: YDB table settings that no declaration states
placement: facet
owner: table
settings: {}
