-- +goose Up
CREATE TABLE books (id Uint64 NOT NULL, title Utf8, PRIMARY KEY (id));

-- +goose Down
DROP TABLE books;
