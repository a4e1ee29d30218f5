UPDATE books SET pages = 100;
UPDATE books SET pages = pages + 20 WHERE published > Date('2021-01-01');
