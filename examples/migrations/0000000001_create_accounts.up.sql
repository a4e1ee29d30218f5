CREATE TABLE accounts (
    id Uint64 NOT NULL,
    email Utf8 NOT NULL,
    PRIMARY KEY (id)
);

INSERT INTO accounts (id, email) VALUES (1, 'first@example.com'), (2, 'second@example.com');
