INSERT INTO books (id, title, published)
VALUES (1, 'First; of two', Date('2020-01-31')), (2, 'Second', Date('2021-06-01'));
