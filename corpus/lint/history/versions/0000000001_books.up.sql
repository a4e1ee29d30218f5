CREATE TABLE books (id Uint64 NOT NULL, isbn Utf8, PRIMARY KEY (id), INDEX by_isbn GLOBAL ON (isbn));
ALTER TABLE books ADD CHANGEFEED feed WITH (MODE = 'UPDATES', FORMAT = 'JSON');
CREATE VIEW shelf WITH (security_invoker = TRUE) AS SELECT id FROM books;
CREATE TABLE loans (id Uint64 NOT NULL, due Timestamp, PRIMARY KEY (id))
  WITH (TTL = Interval('P30D') TO EXTERNAL DATA SOURCE archive, Interval('P365D') DELETE ON due);
