coordination_nodes: {}
