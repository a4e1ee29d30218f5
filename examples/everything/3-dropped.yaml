# All that a plan may drop goes. Roles, pools and classifiers stay; these lose their grants and limits.
roles:
  analysts: {group: true}
  app: {login: true}

resource_pools:
  background: {}
