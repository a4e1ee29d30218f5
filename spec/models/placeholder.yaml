record: Placeholder
about: Stands for a step of the host that has nothing to do, since the host wants each one claimed.
noun: placeholder
placement: step
owner: table
settings: {}
