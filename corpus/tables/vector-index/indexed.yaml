tables:
  points:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      place: {type: String}
    indexes:
      near: {type: vector_kmeans_tree, fields: [place], similarity: inner_product, vector_type: int8, vector_dimension: 8, levels: 2, clusters: 16}
