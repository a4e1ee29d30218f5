ALTER TABLE books ADD COLUMN pages Int32;
ALTER TABLE books RENAME INDEX by_name TO by_title;
DROP TABLE drafts;
