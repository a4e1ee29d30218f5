CREATE TABLE books (
    id Uint64 NOT NULL,
    title Utf8,
    published Date,
    PRIMARY KEY (id),
    INDEX by_name GLOBAL ON (title)
);
CREATE TABLE drafts (id Uint64, PRIMARY KEY (id));
