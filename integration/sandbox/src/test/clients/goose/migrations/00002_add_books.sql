-- +goose Up
-- +goose StatementBegin
INSERT INTO books (id, title) VALUES (1, 'First; of two');
INSERT INTO books (id, title) VALUES (2, 'Second');
-- +goose StatementEnd

-- +goose Down
DELETE FROM books WHERE id = 2;
