-- +goose Up
ALTER TABLE books ADD COLUMN pages Int32;
ALTER TABLE books ADD INDEX by_title GLOBAL ON (title);
UPDATE books SET pages = 100;

-- +goose Down
ALTER TABLE books DROP INDEX by_title;
ALTER TABLE books DROP COLUMN pages;
