# Every object goes, and so does every grant of these roles. No plan drops a role, a pool or a classifier.
roles:
  analysts: {group: true}
  app: {login: true}
