streaming_queries:
  copy_events: {text: INSERT INTO sink SELECT * FROM source;}
