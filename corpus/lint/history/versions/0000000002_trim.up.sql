ALTER TABLE created_elsewhere DROP COLUMN isbn;
ALTER TABLE books DROP COLUMN isbn;
ALTER TABLE books RENAME TO volumes;
ALTER TABLE loans DROP COLUMN due;
