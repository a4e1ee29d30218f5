record: ColumnProperties
about: What Ptah's common column has no place for.
noun: column settings
display_name: YDB column settings
placement: facet
owner: column
settings:
  nullable_key:
    type: boolean
    default: false
    about: Ptah calls an ordinary key column nullable too, so its own flag cannot say this.
predecessors:
  - {representation: desired, digest: 6dbd837c2dc3fee253658063922d283a5d44206812d8c69b6b2da927ae836824}
  - {representation: observed, digest: 0773ded4644fd745487ba25cef3fbcacda74959ce83f7f5193add16b4a9b5c57}
