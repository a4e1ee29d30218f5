record: SourceDatabase
about: The database that a replication or a transfer reads, and the one credential that signs in to it.
noun: connection
placement: part
settings:
  connection_string:
    type: text
    group: connection
    about: grpc://host:port/?database=/path, or the same with grpcs.
  token_secret_name:
    type: text
    group: connection
  token_secret_path:
    type: text
    requires: replication_secret_paths
    group: connection
  user:
    type: text
    group: connection
  password_secret_name:
    type: text
    group: connection
  password_secret_path:
    type: text
    requires: replication_secret_paths
    group: connection
