DROP VIEW shelf;
DROP TABLE books;
DROP TABLE loans;
