about: A vector index is added where the release line has them, and refused with its flag where not.
answers:
  written_from:
    - Vector and full-text indexes
    - Feature flags
steps:
  - run: schema diff --dev-url ydb://localhost/local --server-version 26.2 --from plain.yaml --to indexed.yaml
    statements: |
      ALTER TABLE `case_dir/points` ADD INDEX `near` GLOBAL USING vector_kmeans_tree ON (`place`) WITH (similarity=inner_product, vector_type=int8, vector_dimension=8, levels=2, clusters=16);
  - run: schema diff --dev-url ydb://localhost/local --server-version 25.1 --from plain.yaml --to indexed.yaml
    refused: [vector_indexes, EnableVectorIndex]
