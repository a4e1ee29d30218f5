# A full-text index needs a key of one Uint64 column. Neither kind of index goes with a TTL.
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
        levels: 1
        clusters: 64
      words:
        type: fulltext_relevance
        fields: [body]
        tokenizer: standard
        use_filter_lowercase: true
