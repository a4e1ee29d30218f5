ALTER TABLE books ADD COLUMN stock Int32 NOT NULL DEFAULT 0;
ALTER TABLE books ADD INDEX similar GLOBAL USING vector_kmeans_tree ON (embedding)
  WITH (distance = cosine, vector_type = float, vector_dimension = 8, levels = 1, clusters = 2);
UPSERT INTO books SELECT * FROM arrivals;
