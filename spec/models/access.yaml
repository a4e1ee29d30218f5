record: Access
about: Who owns an object and who is granted what on the object itself, as a read found it.
noun: access
placement: part
settings:
  owner:
    type: text
  grants:
    type: texts
    about: Each is a permission, a space and a subject, in sorted order.
