record: Secret
about: A secret. YDB never returns its value, and no plan holds it.
noun: secret
display_name: YDB secrets
placement: path
requires: secrets
sources: {yaml: secrets, go: "ptah:schema:secret", yql: SECRET, refused: [value]}
scope: {selector: secret, grant: SECRET, header: secret}
settings:
  value_env:
    type: text
    required: true
    about: The variable that holds the value when a statement runs. A read names it after the path.
  access:
    type: record
    of: access
    observed_only: true
counts:
  secrets: {help: "Secret objects, without their values"}
sample:
  declared: {value_env: PTAH_SECRET_SAMPLE}
predecessors:
  - {representation: desired, digest: 57fbb7f5560da802b12709e85165f1b77d80b9e2b1e1fcbcb1f8b827c453b5be}
  - {representation: observed, digest: 455912224a627c8f1ab3fd04f4a7fc0794b6fed2f668557fd1f2384fb8e01dd8}
