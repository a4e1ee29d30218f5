DROP TABLE notes;
SELECT 'never closed;
