record: ObjectRemainder
about: What a standalone object holds beyond its model. It has no value; a read only marks it unrepresentable.
noun: unmodelled settings
display_name: YDB object settings that no declaration states
placement: path
settings: {}
