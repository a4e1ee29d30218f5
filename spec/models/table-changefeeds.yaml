record: Changefeeds
about: The changefeeds of a row table.
noun: changefeeds
display_name: YDB changefeed sets
placement: facet
owner: table
requires: changefeeds
settings:
  changefeeds:
    type: records
    of: changefeed
counts:
  changefeeds: {help: Table changefeeds, per: changefeeds, omissions: true}
  changefeed_consumers: {help: Consumers of table changefeeds, per: changefeeds.consumers}
predecessors:
  - {representation: desired, digest: 7c854b7158848a580e0afd3c80d9fc50a7e878f4c4d0e39e87c519a98b3197b1}
  - {representation: observed, digest: 97bc12f14bcb467fb6ef25f27d8c79fb24361c9c0d91a6898ef72ee2fe3e9d11}
  - {representation: observed, digest: dd4979c7c1dad65d687010fa9aec296b77af548818f29bea73df29515cc4b464}
