ALTER TABLE accounts DROP INDEX by_email;
