record: IndexOptions
about: What a vector, a full-text or a local index is built with.
noun: index options
placement: part
owner: index
settings:
  # Native paths start at the index's KMeansTreeSettings. The bounds are those of YDB 25.3 and later.
  distance:
    type: choice
    record: Distance
    values: {cosine: DISTANCE_COSINE, manhattan: DISTANCE_MANHATTAN, euclidean: DISTANCE_EUCLIDEAN}
    group: vector
    native: settings.metric
  similarity:
    type: choice
    record: Similarity
    values: {inner_product: SIMILARITY_INNER_PRODUCT, cosine: SIMILARITY_COSINE}
    group: vector
    native: settings.metric
  vector_type:
    type: choice
    record: VectorType
    values:
      float: VECTOR_TYPE_FLOAT
      uint8: VECTOR_TYPE_UINT8
      int8: VECTOR_TYPE_INT8
      bit: VECTOR_TYPE_BIT
    group: vector
    native: settings.vector_type
  vector_dimension: {type: count, min: 1, max: 16384, group: vector, native: settings.vector_dimension}
  levels: {type: count, min: 1, max: 16, group: vector, native: levels}
  clusters: {type: count, min: 2, max: 2048, group: vector, native: clusters}
  # Native paths start at the Analyzers of the index's one column.
  filter_length_max: {type: count, max: 2147483647, group: fulltext, native: filter_length_max}
  filter_length_min: {type: count, max: 2147483647, group: fulltext, native: filter_length_min}
  filter_ngram_max_length: {type: count, max: 2147483647, group: fulltext, native: filter_ngram_max_length}
  filter_ngram_min_length: {type: count, max: 2147483647, group: fulltext, native: filter_ngram_min_length}
  language: {type: text, group: fulltext, native: language}
  tokenizer:
    type: choice
    record: Tokenizer
    values: {whitespace: WHITESPACE, standard: STANDARD, keyword: KEYWORD}
    group: fulltext
    native: tokenizer
  use_filter_edge_ngram: {type: boolean, default: false, group: fulltext, native: use_filter_edge_ngram}
  use_filter_length: {type: boolean, default: false, group: fulltext, native: use_filter_length}
  use_filter_lowercase: {type: boolean, default: false, group: fulltext, native: use_filter_lowercase}
  use_filter_ngram: {type: boolean, default: false, group: fulltext, native: use_filter_ngram}
  use_filter_snowball: {type: boolean, default: false, group: fulltext, native: use_filter_snowball}
  use_filter_stopwords: {type: boolean, default: false, group: fulltext, native: use_filter_stopwords}
  # Native paths are members of the monitoring page.
  case_sensitive: {type: boolean, default: true, group: ngram, native: CaseSensitive}
  false_positive_probability: {type: probability, default: "0.1", group: bloom, native: FalsePositiveProbability}
  ngram_size: {type: count, min: 3, max: 8, default: 3, group: ngram, native: NGrammSize}
