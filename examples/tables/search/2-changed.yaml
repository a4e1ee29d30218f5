# YDB changes neither kind in place: the vector index is dropped and built again.
tables:
  documents:
    columns:
      id: {type: Uint64, primary: true}
      body: {type: Utf8}
      embedding: {type: String}
    indexes:
      nearest:
        type: vector_kmeans_tree
        fields: [embedding]
        distance: cosine
        vector_type: float
        vector_dimension: 384
        levels: 2
        clusters: 64
      words:
        type: fulltext_relevance
        fields: [body]
        tokenizer: standard
        use_filter_lowercase: true
